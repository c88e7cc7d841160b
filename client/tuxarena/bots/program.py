"""A child process that answers each question with one line, and leaves nothing running."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO, NamedTuple, cast

from tuxarena.errors import TuxarenaError
from tuxarena.processes import OWN_GROUP, UTF8_STREAMS, take_standard_input
from tuxarena.text import printable, quoted

SUPERVISOR = Path(__file__).with_name("supervisor.py")
LONGEST_ANSWER = 2**20
LONGEST_LOG_LINE = 2000
EXIT_SECONDS = 1.0
"""How long a program has to end by itself, once its input has ended."""
STOP_SECONDS = 5
COMPLAINT = re.compile("error|exception|panic|fatal", re.IGNORECASE)

Log = Callable[[str], None]
"""Takes one line, without its end."""


class ProgramError(TuxarenaError):
    """What a program did wrong, in words that follow its name."""


class Answer(NamedTuple):
    line: bytes
    seconds: float


def split_command(text: str) -> tuple[str, ...]:
    """A command's words, as a shell finds them, but with nothing expanded."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\N{NO-BREAK SPACE}"  # As pasted from a web page.
    lexer.escape = "" if sys.platform == "win32" else "\\"
    try:
        words = list(lexer)
    except ValueError as error:
        raise TuxarenaError(f"the command {quoted(text)} has a quote that is not closed") from error
    if not words or "\0" in text:
        raise TuxarenaError(f"{quoted(text)} is not a command; write one such as 'node bot.js'")
    return tuple(words)


def python_command(module: str, *arguments: str) -> tuple[str, ...]:
    """-P keeps files in the current folder from being imported in place of real modules."""
    return sys.executable, "-P", "-m", module, *arguments


def labelled_log(label: str) -> Log:
    """Writes to standard error, each line at once, so that those of several bots do not mix."""

    stream = sys.stderr  # A bot in this process may have its own `sys.stderr` lead here.

    def log(line: str) -> None:
        stream.write(printable(f"[{label}] {line}") + "\n")

    return log


class Program:
    """What it writes to standard error goes to `log`. This is not a sandbox."""

    def __init__(
        self,
        command: Sequence[str],
        log: Log,
        *,
        folder: Path | None = None,
        env: Mapping[str, str] | None = None,
        megabytes: int = 0,
        longest_answer: int = LONGEST_ANSWER,
    ) -> None:
        # Ours may hold a server's secrets.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TUXARENA_")}
        self._process = process = Popen(
            [sys.executable, "-P", SUPERVISOR, str(os.getpid()), str(megabytes), *command],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=folder,
            env={**inherited, **UTF8_STREAMS, **(env or {})},
            **OWN_GROUP,
        )
        self._stdin, self._stdout = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        self.longest_answer = longest_answer
        self.unread = b""
        """What was read from `pipes` beyond the last answer."""
        self._complaint = ""
        self._questions: SimpleQueue[tuple[bytes, Future[Answer]] | None] = SimpleQueue()
        self._logging = Thread(target=self._pass_on, args=(process.stderr, log), daemon=True)
        self._logging.start()
        Thread(target=self._converse, daemon=True).start()

    def ask(self, question: bytes) -> Future[Answer]:
        """Never waits, even if the program reads nothing. The future may raise ProgramError."""
        answer: Future[Answer] = Future()
        self._questions.put((question, answer))
        return answer

    @cached_property
    def pipes(self) -> tuple[int, int]:
        """Its input, which never blocks, and its output: for one who polls, and does not `ask`."""
        if sys.platform != "win32":
            os.set_blocking(self._stdin.fileno(), False)
        return self._stdin.fileno(), self._stdout.fileno()

    def error_for(self, unfinished_line: bytes) -> ProgramError:
        """Why a line has no end: it is too long, or the program has gone."""
        if len(unfinished_line) >= self.longest_answer:
            return ProgramError(f"wrote a line of over {self.longest_answer:,} bytes")
        self._logging.join(STOP_SECONDS)
        with suppress(TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        why = self._complaint and f": {self._complaint}"
        return ProgramError(f"ended its process, with status {self._process.returncode}{why}")

    def close(self, exit_seconds: float = EXIT_SECONDS) -> None:
        from tuxarena.bots.supervisor import kill_descendants

        self._questions.put(None)
        give_up_at = monotonic() + exit_seconds + STOP_SECONDS
        self._logging.join(exit_seconds)  # Its standard error ends when the supervisor does.
        while self._logging.is_alive() and self._process.poll() is None:
            kill_descendants(self._process.pid)
            if monotonic() > give_up_at:
                self._process.kill()
            self._logging.join(0.05)
        self._process.wait()

    def _converse(self) -> None:
        with self._stdout as stdout, suppress(OSError), self._stdin as stdin:
            while turn := self._questions.get():
                question, answer = turn
                if answer.set_running_or_notify_cancel():
                    try:
                        answer.set_result(self._exchange(question))
                    except ProgramError as error:
                        answer.set_exception(error)
            stdin.close()
            while stdout.read(LONGEST_ANSWER):  # Or its last words would break the pipe.
                pass

    def _exchange(self, question: bytes) -> Answer:
        began = monotonic()
        with suppress(OSError):  # If it has ended, reading says so.
            self._stdin.write(question)
            self._stdin.flush()
        line = self._stdout.readline(self.longest_answer)
        if not line.endswith(b"\n"):
            raise self.error_for(line)
        return Answer(line, monotonic() - began)

    def _pass_on(self, stderr: IO[bytes], log: Log) -> None:
        with stderr:
            while content := stderr.readline(LONGEST_LOG_LINE):
                line = content.decode(errors="replace").rstrip()
                if COMPLAINT.search(line):
                    self._complaint = line.strip()
                log(line)


class Parent:
    """The other end of a Program that is one of our modules. All else that it prints is its log."""

    def __init__(self) -> None:
        self._questions = os.fdopen(take_standard_input(), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def questions(self) -> Iterator[bytes]:
        return iter(self._questions)

    def answer(self, line: bytes) -> None:
        sys.stderr.flush()
        self._answers.write(line + b"\n")
        self._answers.flush()
