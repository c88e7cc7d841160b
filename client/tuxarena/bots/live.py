"""Bots on a live server."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from queue import SimpleQueue
from threading import Thread
from typing import Any

from msgspec.structs import replace

from tuxarena.bots.json_lines import question_of, read_answer
from tuxarena.bots.loading import (
    BotClass,
    BotError,
    BotSpec,
    player_name,
    require_class,
    require_game,
)
from tuxarena.bots.program import Program, ProgramError, labelled_log
from tuxarena.bots.runner import BotRunner
from tuxarena.errors import TuxarenaError
from tuxarena.link import Keyring, LinkError, RoomConnection, join, make_hello
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Hello, Message, Say, Welcome
from tuxarena.views.feed import Feed

MAX_UNREAD_NEWS = 10_000
"""Past this, a program that never asks for its news, or hangs, loses the oldest."""


class Client:
    """A seat on a server, for a program with a loop of its own."""

    def __init__(self, connection: RoomConnection) -> None:
        self._connection = connection
        self._news: deque[Message] = deque(maxlen=MAX_UNREAD_NEWS)

    async def views(self) -> AsyncIterator[Any]:
        """Always the newest view. Raises a TuxarenaError when the connection ends."""
        last = None
        while True:
            await self._connection.changed()
            self._news += self._connection.feed.take_news()
            view = self._connection.feed.view()
            if view is not None and view is not last:
                yield (last := view)

    def news(self) -> list[Message]:
        """Every message but `state` since the last call, in order."""
        news = [*self._news, *self._connection.feed.take_news()]
        self._news.clear()
        return news

    def send(self, message: Message) -> None:
        """Send an input, whose fields stay as they are until changed, or a command."""
        self._connection.send(message)

    def say(self, text: str) -> None:
        self.send(Say(text))


@asynccontextmanager
async def connect(
    url: str, name: str = "bot", *, character: str | None = None, password: str | None = None
) -> AsyncIterator[Client]:
    """Join a room for as long as the block lasts. Raises a TuxarenaError if it cannot."""
    async with _join(url, make_hello(name, character, password), name != "bot") as connection:
        yield Client(connection)


async def run(
    bot: BotClass, url: str, name: str | None = None, *, password: str | None = None
) -> None:
    """Play a bot on a server, until cancelled or until the server sends it away.

    Raises a TuxarenaError if it cannot join, or if the connection is lost for good.
    """
    require_class(bot)
    hello = make_hello(name or player_name(bot.__name__), bot.character, password)
    await play_live(url, hello, lambda welcome: require_game(bot, welcome.game), bool(name))


async def play_live(
    url: str, hello: Hello, bot_for: Callable[[Welcome], BotClass | BotSpec], named: bool = False
) -> TuxarenaError:
    """Play until the server sends the bot away, and give its reason. Any other end is raised.

    `bot_for` gives a class, or the spec of a program.
    """
    async with _join(url, hello, named) as connection:
        feed = connection.feed
        assert feed.welcome
        bot = bot_for(feed.welcome)
        player = _BotProgram(bot, feed) if isinstance(bot, BotSpec) else _BotThread(bot, feed)
        with closing(player):
            while True:
                try:
                    await connection.changed()
                except TuxarenaError as reason:
                    if isinstance(reason, LinkError) and reason.code is not None:
                        return reason
                    raise
                for data in await player.turn():
                    connection.send(data)


def _join(url: str, hello: Hello, named: bool) -> AbstractAsyncContextManager[RoomConnection]:
    """A bot that was `named` keeps a key for that name. A default name is left free for all."""
    keyring = Keyring() if named else None
    return join(url, replace(hello, bot=True), keyring=keyring, slot=f"bot {hello.name}")


class _BotProgram:
    """An `exec:` bot. If it is slow, it skips to the newest frame and still gets all the news."""

    def __init__(self, spec: BotSpec, feed: Feed) -> None:
        assert feed.welcome
        self._name = feed.welcome.name
        self._program = Program(spec.command, labelled_log(self._name), folder=spec.folder)
        self._news = deque([encode(feed.welcome)], MAX_UNREAD_NEWS)
        self._frame: list[bytes] = []
        self._feed = feed
        feed.listener = self._hear

    async def turn(self) -> list[bytes]:
        if self._feed.state() is None:
            return []
        question = question_of([*self._news, *self._frame])
        self._news.clear()
        self._frame = []
        try:
            sent, _ = read_answer((await asyncio.wrap_future(self._program.ask(question))).line)
        except ProgramError as error:
            raise BotError(f"the bot {self._name} {error}") from error
        return sent

    def close(self) -> None:
        self._program.close()

    def _hear(self, kind: str, data: bytes) -> None:
        self._feed.take_news()  # Or they would pile up behind a program that hangs.
        if kind == "state":
            self._frame = [data]
            return
        self._news.append(data)
        if kind == "level":
            self._frame = []


class _BotThread:
    """A bot's own thread, so that the socket is read, and pings answered, while it thinks.

    A pool would hand the bot from thread to thread, and keep Ctrl-C waiting for one that hangs.
    """

    def __init__(self, bot: BotClass, feed: Feed) -> None:
        assert feed.welcome
        self._runner = BotRunner(bot, feed.welcome)
        self._feed = feed
        self._turns: SimpleQueue[tuple[list[Message], Any, Future[list[bytes]]] | None]
        self._turns = SimpleQueue()
        Thread(target=self._run, name="bot", daemon=True).start()

    async def turn(self) -> list[bytes]:
        answer: Future[list[bytes]] = Future()
        self._turns.put((self._feed.take_news(), self._feed.view(), answer))
        return await asyncio.wrap_future(answer)

    def close(self) -> None:
        self._turns.put(None)

    def _run(self) -> None:
        while turn := self._turns.get():
            news, view, answer = turn
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(self._runner.turn(news, view))
                except BaseException as error:
                    answer.set_exception(error)
