"""A bot's place in a match: in this process, or in one of its own with a limit on its time."""

import os
import sys
from collections.abc import Callable
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from typing import Protocol

import msgspec

from tuxarena.bots.loading import BotClass, BotSpec, Entrant, player_name, require_game
from tuxarena.bots.runner import BotRunner
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.local_match import LocalMatch, LocalSeat
from tuxarena.lockstep.parent_watch import exit_on_close
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import dialect_of, encode
from tuxarena.protocol.messages import Welcome
from tuxarena.text import printable
from tuxarena.views.feed import Feed

START_SECONDS = 30


class Contestant(Protocol):
    seat: LocalSeat

    @property
    def failed(self) -> bool: ...
    def play(self) -> None:
        """Look, decide and send, once, unless it holds its keys through this tick."""

    def close(self) -> None: ...


class LocalBot:
    """A bot in this process."""

    def __init__(self, local: LocalMatch, name: str, bot: BotClass) -> None:
        self.seat = local.join(name, bot.character)
        self._match = local.match
        self._runner = BotRunner(bot, self.seat.welcome, local.match.setup.seed)

    @property
    def failed(self) -> bool:
        return self._runner.failed

    def play(self) -> None:
        if not _is_due(self._match, self._runner.due_tick):
            return
        feed = self.seat.updated_feed()
        for data in self._runner.turn(feed.take_news(), feed.view()):
            self.seat.send(data)

    def close(self) -> None:
        """It holds nothing."""


class _Answer(msgspec.Struct, array_like=True):
    sent: list[bytes] = []
    failed: bool = False
    due_tick: int = 0
    character: str | None = None


class IsolatedBot:
    """A bot in its own process, which is ended if it overruns a step. This is not a sandbox."""

    def __init__(self, local: LocalMatch, spec: BotSpec, step_seconds: float) -> None:
        context = get_context("spawn")
        self.failed = False
        self._name = spec.name
        self._match = local.match
        self._due_tick = 0
        self._step_seconds = step_seconds
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, spec, local.match.level.game, local.match.setup.seed)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        self.seat = local.join(player_name(spec.name), self._answer(START_SECONDS).character)
        self._time_limit: float = START_SECONDS

    def play(self) -> None:
        if not _is_due(self._match, self._due_tick):
            return
        messages = self.seat.messages()
        if self.failed or not messages:
            return
        answer = self._answer(self._time_limit, encode(messages))
        self._time_limit, self._due_tick = self._step_seconds, answer.due_tick
        for data in answer.sent:
            self.seat.send(data)
        if self.failed and (idle := dialect_of(self.seat.welcome.game).idle):
            self.seat.send(idle)

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _answer(self, seconds: float, question: bytes | None = None) -> _Answer:
        try:
            if question is not None:
                self._pipe.send_bytes(question)
            if self._pipe.poll(seconds):
                answer = msgspec.msgpack.decode(self._pipe.recv_bytes(), type=_Answer)
                self.failed = answer.failed
                return answer
            fault = f"took more than {seconds:g} s over one step"
        except (EOFError, OSError):
            fault = "ended its process"
        print(f"The bot {printable(self._name)} {fault}, and idles.", file=sys.stderr)
        self.failed = True
        self._process.kill()
        return _Answer(failed=True)


def load_contestant(
    entrant: Entrant, game: str, step_seconds: float | None = None
) -> Callable[[LocalMatch], Contestant]:
    """Load a bot, and give the way to seat it. Raises BotError."""
    if not isinstance(entrant, BotSpec):
        name, bot = player_name(entrant.__name__), require_game(entrant, game)
    elif step_seconds is not None:
        return lambda local: IsolatedBot(local, entrant, step_seconds)
    else:
        name, bot = entrant.name, entrant.load(game)
    return lambda local: LocalBot(local, name, bot)


def _is_due(match: Match, due_tick: int) -> bool:
    """Every bot hears of the result, whenever it comes."""
    return match.tick >= due_tick or match.result is not None


def _serve(pipe: Connection, spec: BotSpec, game: str, seed: int) -> None:
    """The bot's own process."""
    parent = parent_process()
    assert parent
    exit_on_close(parent.sentinel)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    try:
        bot = spec.load(game)
    except TuxarenaError as error:
        print(printable(f"The bot {spec.name} idles: {error}"), file=sys.stderr)
        pipe.send_bytes(encode(_Answer(failed=True)))
        return
    pipe.send_bytes(encode(_Answer(character=bot.character)))
    feed, runner = Feed(), None
    while True:
        try:
            messages = msgspec.msgpack.decode(pipe.recv_bytes(), type=list[bytes])
        except EOFError:
            return
        for data in messages:
            if isinstance(message := feed.receive(data), Welcome):
                runner = BotRunner(bot, message, seed)
        assert runner
        sent = runner.turn(feed.take_news(), feed.view())
        pipe.send_bytes(encode(_Answer(sent, runner.failed, runner.due_tick)))
