"""Bots in processes of their own, which are ended if they overrun their time."""

import os
import weakref
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path

import msgspec

from tuxarena.bots.json_lines import question_of, read_answer
from tuxarena.bots.loading import BotSpec, player_name
from tuxarena.bots.program import Log, Program, ProgramError, python_command
from tuxarena.bots.runner import Step
from tuxarena.defaults import START_SECONDS
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.lockstep.questions import Question, ask_all
from tuxarena.lockstep.seated import Contestant
from tuxarena.protocol.codec import dialect_of

ENTRY = "{entry}"
"""Stands for the bot's file or folder in a wrapping command."""
PYTHON_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Or the order of a set of strings would differ from game to game.
    "PYTHONIOENCODING": "utf-8",
}


@dataclass(frozen=True, slots=True)
class Limits:
    """What a bot in a process of its own may use."""

    step_seconds: float = inf
    bank_seconds: float = inf
    """For all the steps of a game together."""
    start_seconds: float = START_SECONDS
    """To load, and again for its first step."""
    megabytes: int = 0
    wrap: tuple[str, ...] = ()
    """A command to put before its own, such as a sandbox's."""


class ProgramBot(Contestant):
    """One that fails is ended, and idles for the rest of the game. This is not a sandbox."""

    def __init__(
        self, local: LocalMatch, spec: BotSpec, command: Sequence[str], limits: Limits, log: Log
    ) -> None:
        super().__init__(local)
        entry = (spec.folder or spec.file or Path()).resolve()
        # Its own files go by their short names, since its log may be published.
        home = self._home = f"{entry if entry.is_dir() else entry.parent}{os.sep}"
        self._program = Program(
            [*(word.replace(ENTRY, str(entry)) for word in limits.wrap), *command],
            lambda line: log(line.replace(home, "")),
            folder=spec.folder,
            env={**PYTHON_ENVIRONMENT, "TUXARENA_SEED": str(local.match.setup.seed)},
            megabytes=limits.megabytes,
        )
        weakref.finalize(self, self._program.close, 0)
        self._limits, self._log = limits, log
        self._bank_seconds = limits.bank_seconds
        self._seconds = limits.start_seconds
        """For its next step."""
        self._stepped = False
        self._asked: Question | None = None
        self._loaded = False

    @abstractmethod
    def _question(self, messages: list[bytes]) -> bytes: ...

    @abstractmethod
    def _read(self, line: bytes) -> Step:
        """Raises ProgramError."""

    def ask(self) -> Question | None:
        self._asked = None
        if self._is_due:
            messages = self.seat.messages()
            if self.failure is None:
                self._asked = Question(self._program, self._question(messages), self._seconds)
        return self._asked

    def answer(self) -> None:
        if self._asked is None:
            return
        try:
            line = self._asked.answer()
            if line is None:
                raise ProgramError(self._overrun())
            if self._stepped:
                self._bank_seconds -= self._asked.seconds
            self._seconds = min(self._limits.step_seconds, self._bank_seconds)
            self._carry_out(self._read(line))
        except ProgramError as error:
            self._fail(str(error))
            self._local.draw(self.seat, ())
            if idle := dialect_of(self.seat.welcome.game).idle:
                self.seat.send(idle)
        self._loaded = self._stepped = True

    def close(self) -> None:
        self._program.close()

    def _overrun(self) -> str:
        if not self._stepped:
            return f"gave no answer to its first step in {self._seconds:g} s"
        if self._seconds == self._limits.step_seconds:
            return f"took more than {self._seconds:g} s over one step"
        return f"used up its time bank of {self._limits.bank_seconds:g} s"

    def _fail(self, reason: str) -> None:
        reason = reason.replace(self._home, "")
        self._note_failure(self._local.match.tick if self._loaded else 0, reason)
        self._program.close(0)
        if self._local.match.result is None:  # It may well exit as soon as it hears the result.
            self._log(f"The bot {reason}")


class ExecBot(ProgramBot):
    """A program in any language."""

    def __init__(self, local: LocalMatch, spec: BotSpec, limits: Limits, log: Log) -> None:
        super().__init__(local, spec, spec.command, limits, log)
        self.seat = local.join(player_name(spec.name), spec.character)

    def _question(self, messages: list[bytes]) -> bytes:
        return question_of(messages)

    def _read(self, line: bytes) -> Step:
        return Step(*read_answer(line))


class IsolatedBot(ProgramBot):
    """A Python file, which `bots.isolated` runs."""

    def __init__(self, local: LocalMatch, spec: BotSpec, limits: Limits, log: Log) -> None:
        game, seed = local.match.level.game, str(local.match.setup.seed)
        file = str(Path(spec.file or "").resolve())
        command = python_command("tuxarena.bots.isolated", game, seed, file, spec.class_name or "")
        super().__init__(local, spec, command, limits, log)
        loading = Question(self._program, b"", limits.start_seconds)
        ask_all([loading])
        try:
            line = loading.answer()
            late = f"took more than {limits.start_seconds:g} s to load"
            ready = self._read(line) if line else Step(failure=late)
        except ProgramError as error:
            ready = Step(failure=str(error))
        if ready.failure:
            self._fail(ready.failure)
        self._loaded = True
        self.seat = local.join(player_name(spec.name), ready.character)

    def _question(self, messages: list[bytes]) -> bytes:
        return msgspec.json.encode(messages) + b"\n"

    def _read(self, line: bytes) -> Step:
        try:
            return msgspec.json.decode(line, type=Step)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ProgramError(f"gave an answer that cannot be read: {error}") from error
