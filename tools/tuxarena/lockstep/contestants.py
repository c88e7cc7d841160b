"""A bot's place at a table: in this process, or in one of its own with a limit on its time."""

import os
import sys
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from typing import Protocol

import msgspec

from tuxarena.bots.driver import Driver
from tuxarena.bots.loading import BotClass, BotSpec, player_name
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.lifeline import hang_on
from tuxarena.lockstep.table import Seat, Table
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import dialect_of, encode
from tuxarena.protocol.messages import Welcome
from tuxarena.text import printable
from tuxarena.views.feed import Feed

START_SECONDS = 30


class Contestant(Protocol):
    seat: Seat

    @property
    def failed(self) -> bool: ...
    def play(self) -> None:
        """Look, decide and send, once, unless it holds its keys through this tick."""

    def close(self) -> None: ...


class LocalBot:
    """A bot in this process."""

    def __init__(self, table: Table, name: str, bot: BotClass) -> None:
        self.seat = table.sit(name, bot.character)
        self._match = table.match
        self._driver = Driver(bot, self.seat.welcome, table.match.setup.seed)

    @property
    def failed(self) -> bool:
        return self._driver.failed

    def play(self) -> None:
        if not _is_due(self._match, self._driver.due_tick):
            return
        feed = self.seat.look()
        for data in self._driver.turn(feed.take_news(), feed.view()):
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

    def __init__(self, table: Table, spec: BotSpec, step_seconds: float) -> None:
        context = get_context("spawn")
        self.failed = False
        self._name = spec.name
        self._match = table.match
        self._due_tick = 0
        self._step_seconds = step_seconds
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, spec, table.match.level.game, table.match.setup.seed)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        self.seat = table.sit(player_name(spec.name), self._answer(START_SECONDS).character)
        self._allowance: float = START_SECONDS

    def play(self) -> None:
        if not _is_due(self._match, self._due_tick):
            return
        messages = self.seat.messages()
        if self.failed or not messages:
            return
        answer = self._answer(self._allowance, encode(messages))
        self._allowance, self._due_tick = self._step_seconds, answer.due_tick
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


def _is_due(match: Match, due_tick: int) -> bool:
    """Every bot hears of the result, whenever it comes."""
    return match.tick >= due_tick or match.result is not None


def _serve(pipe: Connection, spec: BotSpec, game: str, seed: int) -> None:
    """The bot's own process."""
    parent = parent_process()
    assert parent
    hang_on(parent.sentinel)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    try:
        bot = spec.load(game)
    except TuxarenaError as error:
        print(printable(f"The bot {spec.name} idles: {error}"), file=sys.stderr)
        pipe.send_bytes(encode(_Answer(failed=True)))
        return
    pipe.send_bytes(encode(_Answer(character=bot.character)))
    feed, driver = Feed(), None
    while True:
        try:
            messages = msgspec.msgpack.decode(pipe.recv_bytes(), type=list[bytes])
        except EOFError:
            return
        for data in messages:
            if isinstance(message := feed.receive(data), Welcome):
                driver = Driver(bot, message, seed)
        assert driver
        sent = driver.turn(feed.take_news(), feed.view())
        pipe.send_bytes(encode(_Answer(sent, driver.failed, driver.due_tick)))
