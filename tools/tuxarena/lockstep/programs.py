"""Bots in processes of their own, which are ended if they overrun their time."""

import os
import weakref
from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import monotonic

import msgspec

from tuxarena.bots.json_lines import question_of, read_answer
from tuxarena.bots.loading import BotSpec, player_name
from tuxarena.bots.program import Answer, Log, Program, ProgramError, python_command
from tuxarena.bots.runner import Step
from tuxarena.defaults import START_SECONDS
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.lockstep.seated import Contestant
from tuxarena.protocol.codec import dialect_of

ENTRY = "{entry}"
"""Stands for the bot's file or folder in a wrapping command."""
PYTHON_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Or the order of a set of strings would differ from game to game.
    "PYTHONDONTWRITEBYTECODE": "1",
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
        entry = str((spec.folder or spec.file or Path()).resolve())
        # Its own files go by their short names, since its log may be published.
        home = self._home = (
            f"{spec.folder or Path(entry).parent}{os.sep}" if spec.folder or spec.file else ""
        )
        self._program = Program(
            [*(word.replace(ENTRY, entry) for word in limits.wrap), *command],
            lambda line: log(line.replace(home, "")),
            folder=spec.folder,
            env={**PYTHON_ENVIRONMENT, "TUXARENA_SEED": str(local.match.setup.seed)},
            megabytes=limits.megabytes,
        )
        weakref.finalize(self, self._program.close, 0)
        self._limits, self._log = limits, log
        self._bank_seconds = limits.bank_seconds
        self._steps = 0
        self._asked: tuple[Future[Answer], float] | None = None
        self._loaded = False

    @abstractmethod
    def _question(self, messages: list[bytes]) -> bytes: ...

    @abstractmethod
    def _read(self, line: bytes) -> Step:
        """Raises ProgramError."""

    def ask(self) -> None:
        if self._is_due:
            messages = self.seat.messages()
            if not self.failed:
                self._asked = self._program.ask(self._question(messages)), monotonic()

    def answer(self) -> None:
        asked, self._asked = self._asked, None
        if asked is None:
            return
        try:
            self._carry_out(self._read(self._await_step(*asked)))
        except ProgramError as error:
            self._fail(str(error))
            self._local.draw(self.seat, ())
            if idle := dialect_of(self.seat.welcome.game).idle:
                self.seat.send(idle)
        self._loaded = True

    def close(self) -> None:
        self._program.close()

    def _await_step(self, coming: Future[Answer], asked_at: float) -> bytes:
        limits = self._limits
        self._steps += 1
        if self._steps == 1:
            late = f"gave no answer to its first step in {limits.start_seconds:g} s"
            return _within(coming, asked_at, limits.start_seconds, late).line
        if limits.step_seconds <= self._bank_seconds:
            seconds, late = limits.step_seconds, "took more than {:g} s over one step"
            answer = _within(coming, asked_at, seconds, late.format(seconds))
        else:
            late = f"used up its time bank of {limits.bank_seconds:g} s"
            answer = _within(coming, asked_at, self._bank_seconds, late)
        self._bank_seconds -= answer.seconds
        return answer.line

    def _fail(self, reason: str) -> None:
        reason = reason.replace(self._home, "")
        self._note_failure(self._local.match.tick if self._loaded else 0, reason)
        self._program.close(0)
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
        late = f"took more than {limits.start_seconds:g} s to load"
        try:
            ready = self._read(
                _within(self._program.ask(b""), monotonic(), limits.start_seconds, late).line
            )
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
            raise ProgramError(f"gave an answer that makes no sense: {error}") from error


def _within(coming: Future[Answer], asked_at: float, seconds: float, late: str) -> Answer:
    """A bot is charged its own time alone, however long we have waited for the others."""
    try:
        answer = coming.result(None if seconds == inf else asked_at + seconds - monotonic())
    except TimeoutError:
        raise ProgramError(late) from None
    if answer.seconds > seconds:
        raise ProgramError(late)
    return answer
