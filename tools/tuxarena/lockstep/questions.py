"""Asks several programs at once, and times each one alone."""

import os
import select
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from time import monotonic

from tuxarena.bots.program import Program, ProgramError

LONGEST_WAIT = 10**6
"""In seconds. The system takes no endless timeout."""
READ_BYTES = 2**14


@dataclass(slots=True)
class Question:
    program: Program
    unsent: bytes
    allowed_seconds: float
    asked_at: float = 0
    reply: bytes | ProgramError | None = None
    """A line, which has no end if it was too long or the program has gone."""
    seconds: float = inf

    def answer(self) -> bytes | None:
        """Once it has been asked: its line, or None if that was late. Raises ProgramError."""
        reply = self.reply
        if isinstance(reply, ProgramError):
            raise reply
        if reply is not None and not reply.endswith(b"\n"):
            # Only now, since finding out why takes time that would be charged to the others.
            raise self.program.error_for(reply)
        return reply if self.seconds <= self.allowed_seconds else None


def ask_in_threads(questions: Sequence[Question]) -> None:
    began = monotonic()
    coming = [each.program.ask(each.unsent) for each in questions]
    for question, reply in zip(questions, coming, strict=True):
        left = began + question.allowed_seconds - monotonic()
        try:
            question.reply, question.seconds = reply.result(min(left, LONGEST_WAIT))
        except ProgramError as error:
            question.reply = error
        except TimeoutError:
            pass


if sys.platform == "win32":  # It cannot poll a pipe.
    ask_all = ask_in_threads
else:

    def ask_all(questions: Sequence[Question]) -> None:
        """In this thread, since waking another for each question costs as much as a tick."""
        for question in questions:
            question.asked_at = monotonic()
            _write(question)
        while True:
            poll, waiting, deadline = select.poll(), {}, -inf
            for each in questions:
                if each.reply is None:
                    pipe = each.program.pipes[0 if each.unsent else 1]
                    poll.register(pipe, select.POLLOUT if each.unsent else select.POLLIN)
                    waiting[pipe] = each
                    deadline = max(deadline, each.asked_at + each.allowed_seconds)
            left = deadline - monotonic()
            if left <= 0:
                return
            for pipe, _ in poll.poll(min(left, LONGEST_WAIT) * 1000):
                (_write if waiting[pipe].unsent else _read)(waiting[pipe])


def _write(question: Question) -> None:
    program, unsent = question.program, question.unsent
    try:
        question.unsent = unsent[os.write(program.pipes[0], unsent) :]
    except BlockingIOError:
        return
    except BrokenPipeError:
        question.unsent = b""  # If it has ended, reading says so.
    if program.unread and not question.unsent:
        _take_line(question, ended=False)


def _read(question: Question) -> None:
    more = os.read(question.program.pipes[1], READ_BYTES)
    question.program.unread += more
    _take_line(question, ended=not more)


def _take_line(question: Question, ended: bool) -> None:
    program = question.program
    unread, longest = program.unread, program.longest_answer
    end = unread.find(b"\n", 0, longest) + 1
    if end or ended or len(unread) >= longest:
        question.reply, program.unread = unread[: end or longest], unread[end or longest :]
        question.seconds = monotonic() - question.asked_at
