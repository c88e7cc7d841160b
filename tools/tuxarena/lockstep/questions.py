"""Asks several programs at once, and times each one alone."""

import os
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from tuxarena.bots.program import Answer, Program, ProgramError

LONGEST_WAIT = 10**6
"""In seconds. The system takes no endless timeout."""
READ_BYTES = 2**14


@dataclass(slots=True)
class Question:
    program: Program
    text: bytes
    seconds: float
    late: str
    """What is said of a program that takes longer."""
    reply: Answer | ProgramError | None = None

    def answer(self) -> Answer:
        """Once it has been asked. Raises ProgramError."""
        if isinstance(self.reply, ProgramError):
            raise self.reply
        if self.reply and not self.reply.line.endswith(b"\n"):
            # Only now, since finding out why takes time that would be charged to the others.
            raise self.program.error_for(self.reply.line)
        if self.reply is None or self.reply.seconds > self.seconds:
            raise ProgramError(self.late)
        return self.reply


def ask_in_threads(questions: Sequence[Question]) -> None:
    began = monotonic()
    coming = [each.program.ask(each.text) for each in questions]
    for question, reply in zip(questions, coming, strict=True):
        left = min(began + question.seconds - monotonic(), LONGEST_WAIT)
        with suppress(TimeoutError):
            error = reply.exception(left)
            question.reply = error if isinstance(error, ProgramError) else reply.result()


if sys.platform == "win32":  # It cannot poll a pipe.
    ask_all = ask_in_threads
else:

    def ask_all(questions: Sequence[Question]) -> None:
        """In this thread, since waking another for each question costs as much as a tick."""
        began, poll = monotonic(), select.poll()
        waiting: dict[int, tuple[Iterator[tuple[int, int]], float]] = {}

        def advance(exchange: Iterator[tuple[int, int]], deadline: float) -> None:
            if wanted := next(exchange, None):
                poll.register(*wanted)
                waiting[wanted[0]] = exchange, deadline

        for question in questions:
            advance(_exchange(question), began + question.seconds)
        while waiting and (left := max([end for _, end in waiting.values()]) - monotonic()) > 0:
            for pipe, _ in poll.poll(min(left, LONGEST_WAIT) * 1000):
                poll.unregister(pipe)
                advance(*waiting.pop(pipe))

    def _exchange(question: Question) -> Iterator[tuple[int, int]]:
        """Yields each pipe and event that it has to wait for."""
        program, unsent, began = question.program, question.text, monotonic()
        stdin, stdout = program.pipes
        while unsent:
            try:
                unsent = unsent[os.write(stdin, unsent) :]
            except BlockingIOError:
                yield stdin, select.POLLOUT
            except BrokenPipeError:
                break  # If it has ended, reading says so.
        unread, longest = program.unread, program.longest_answer
        while b"\n" not in unread and len(unread) < longest:
            yield stdout, select.POLLIN
            if not (more := os.read(stdout, READ_BYTES)):
                break
            unread += more
        end = unread.find(b"\n", 0, longest) + 1 or longest
        question.reply, program.unread = Answer(unread[:end], monotonic() - began), unread[end:]
