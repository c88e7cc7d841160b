"""Bots on a live server."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from tuxarena.bots.driver import Driver
from tuxarena.bots.loading import BotClass, player_name, require_game
from tuxarena.errors import TuxarenaError
from tuxarena.link import Connection, join, make_hello
from tuxarena.protocol.messages import Hello, Message, Say


class Client:
    """A seat on a server, for a program with a loop of its own."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def views(self) -> AsyncIterator[Any]:
        """Always the newest view. Raises a TuxarenaError when the connection ends."""
        last = None
        while True:
            await self._connection.changed()
            view = self._connection.feed.view()
            if view is not None and view is not last:
                yield (last := view)

    def news(self) -> list[Message]:
        """Every message but `state` since the last call, in order."""
        return self._connection.feed.take_news()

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
    async with join(url, make_hello(name, character, password)) as connection:
        yield Client(connection)


async def run(
    bot: BotClass, url: str, name: str | None = None, *, password: str | None = None
) -> None:
    """Play a bot on a server, until cancelled or until the server ends it."""
    hello = make_hello(name or player_name(bot.__name__), bot.character, password)
    await play_live(url, hello, lambda game: require_game(bot, game))


async def play_live(url: str, hello: Hello, bot_for: Callable[[str], BotClass]) -> TuxarenaError:
    """Play until the seat is lost, and give the reason. Raises if there never was one."""
    async with join(url, hello) as connection:
        feed = connection.feed
        assert feed.welcome
        driver = Driver(bot_for(feed.welcome.game), feed.welcome)
        while True:
            try:
                await connection.changed()
            except TuxarenaError as reason:
                return reason
            # In a thread, so that the socket is read, and pings answered, while a slow bot thinks.
            for data in await asyncio.to_thread(driver.turn, feed.take_news(), feed.view()):
                connection.send(data)
