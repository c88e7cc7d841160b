"""Runs one bot's code, the same way on a live server, in lockstep and in training."""

import sys
from collections.abc import Generator, Iterable
from random import Random
from traceback import format_exception_only
from typing import Any

import msgspec
from msgspec.structs import astuple

from tuxarena.bots.base import BaseBot, Decision
from tuxarena.bots.drawing import drawing_of
from tuxarena.bots.loading import NEIGHBOURS, BotClass, own_traceback
from tuxarena.protocol.codec import dialect_of, encode
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import (
    Chat,
    Error,
    HeldInput,
    Kill,
    LevelStart,
    Message,
    Notice,
    Result,
    Welcome,
)
from tuxarena.text import printable


class Step(msgspec.Struct, array_like=True):
    """How a bot in another process answered."""

    sent: list[bytes] = []
    drawing: Drawing = ()
    due_tick: int = 0
    failure: str | None = None
    character: str | None = None


_MANY = (list, Iterable)
"""A list is much the quicker to recognise."""
_PLAIN = frozenset((type(None), bool, int, float, tuple))
"""Fields of these types are not NumPy's."""


def _merged(message: HeldInput, held: HeldInput) -> HeldInput:
    plain = message
    if not _PLAIN.issuperset(map(type, astuple(message))):
        fields = [each.tolist() if hasattr(each, "tolist") else each for each in astuple(message)]
        plain = type(message)(*fields)
    try:
        return plain.after(held)
    except (TypeError, ValueError, IndexError, OverflowError):
        raise ValueError(f"act returned {message}, in which a field has the wrong form") from None


class BotRunner:
    """Gives a bot its news and views. One that raises or exits is reported, and idles for good."""

    def __init__(self, bot: BotClass, welcome: Welcome, seed: int | None = None) -> None:
        self.failure: str | None = None
        """What went wrong, in words that follow the bot's name."""
        self.drawing: Drawing = ()
        self.due_tick = 0
        """Before this, the bot has no use for a view."""
        self._class = bot
        self._bot: BaseBot[Any] | None = None
        self._welcome = welcome
        self._seed = None if seed is None else f"{seed}/{welcome.you}"
        self._idle = dialect_of(welcome.game).idle
        self._held: bytes | None = None
        self._acted_on: object = None
        self._warned = False

    @property
    def failed(self) -> bool:
        return self.failure is not None

    def turn(self, news: Iterable[Message], view: Any) -> list[bytes]:
        """The messages that the bot sends in answer."""
        if self.failure is not None:
            return []
        if neighbours := NEIGHBOURS.get(self._class):
            neighbours.activate()
        try:
            return self._turn(news, view)
        except (Exception, SystemExit) as error:
            self.failure = printable(f"raised {format_exception_only(error)[-1].strip()}")
            self.drawing = ()
            self._report(f"failed, and idles:\n{own_traceback(error)}")
            return self._encoded(None)

    def _turn(self, news: Iterable[Message], view: Any) -> list[bytes]:
        if self._bot is None:
            self._bot = self._new_bot()
        bot = self._bot
        for message in news:
            self._tell(bot, message)
        sent = []
        if view is not None and view is not self._acted_on and view.tick >= self.due_tick:
            self._acted_on = view
            self.due_tick = view.tick + int(bot.ticks_per_act) if bot.ticks_per_act > 1 else 0
            sent = self._encoded(bot.act(view))
            if self.drawing or bot._shapes_to_draw:
                self.drawing = drawing_of(bot._shapes_to_draw)
                bot._shapes_to_draw.clear()
        sent += map(encode, bot._unsent)
        bot._unsent.clear()
        return sent

    def _new_bot(self) -> BaseBot[Any]:
        """Its `rng` is seeded before its `__init__` can draw from it."""
        bot = self._class.__new__(self._class)
        bot.rng = Random(self._seed)
        self._class.__init__(bot)
        return bot

    def _report(self, news: str) -> None:
        print(f"The bot {printable(self._welcome.name)} {news}", file=sys.stderr)

    def _tell(self, bot: BaseBot[Any], message: Message) -> None:
        match message:
            case Welcome():
                self._welcome, self.due_tick = message, 0
            case LevelStart():
                self._held = None
                bot.on_level(message)
            case Notice():
                bot.on_notice(message.text)
            case Chat():
                bot.on_chat(message.name, message.text)
            case Kill():
                bot.on_kill(message)
                if message.victim_id == self._welcome.you:
                    bot.on_death(message)
            case Result():
                bot.on_result(message)
            case Error():
                # In a game of turns no new view may come, so it decides again on the same one.
                self._acted_on = None
                if message.code == "bad_message" and not self._warned:
                    self._warned = True
                    self._report(f"sent an order that was ignored: {printable(message.message)}")
                bot.on_refusal(message.message)

    def _encoded(self, decision: Decision) -> list[bytes]:
        held, sent = self._idle, []
        for message in decision if isinstance(decision, _MANY) else [decision]:
            if isinstance(message, HeldInput) and held is not None:
                held = _merged(message, held)
            elif isinstance(message, Message):
                sent.append(encode(message))
            elif message is not None:
                wrong = message if isinstance(decision, Generator) else decision
                raise TypeError(f"act must return an input, a command or None, not {wrong!r}")
        if held is not None and (keys := encode(held)) != self._held:
            self._held = keys
            sent.append(keys)
        return sent
