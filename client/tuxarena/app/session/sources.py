"""Where a session's messages come from: a server, or a recording."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple

from tuxarena.app.keys import Keymap
from tuxarena.formats.levels import Level, unpack_level
from tuxarena.link import RoomConnection, fetch_pack
from tuxarena.link.web import Progress
from tuxarena.protocol.messages import LevelStart, Message
from tuxarena.scene.things import Thing
from tuxarena.views.feed import Feed


class Source(ABC):
    """A session's link to its game: messages come in through `feed`, and go out by `send`."""

    feed: Feed
    """Has had its `welcome`. To jump in time, give it the `level` again, or replace it."""
    live = True
    """One can chat, vote and roam. Otherwise all that is sent is a Watch for a player."""
    keymap = Keymap({}, {})
    """Actions of its own, whose keys win over a spectator's."""
    invitation = ""
    """How others can join, if this player is their host."""

    @abstractmethod
    def advance(self) -> float:
        """Bring the feed up to date, and give the game's time in seconds. Called every frame.

        A TuxarenaError ends the session.
        """

    @abstractmethod
    async def load(self, start: LevelStart, progress: Progress) -> Level[Any]: ...

    @abstractmethod
    def send(self, message: Message) -> None: ...

    @abstractmethod
    def footnote(self) -> str:
        """A few words for the corner of the status bar."""

    def banner(self) -> str:
        """Words to show across the picture, such as why it stands still."""
        return ""

    def overlay(self) -> Sequence[Thing]:
        """To draw over the world."""
        return ()

    def press(self, action: str) -> None:  # noqa: B027
        """One of the keymap's actions."""

    def suspend(self, suspended: bool) -> None:  # noqa: B027
        """Stop the game or let it go on, if nobody else can be in it."""


class PrivateServer(NamedTuple):
    """A server of the player's own."""

    url: str
    invitation: str
    """How others can join it, if they can."""
    set_paused: Callable[[bool], None]


class LiveSource(Source):
    """A room on a server, whose levels are fetched as packs."""

    def __init__(self, connection: RoomConnection, own: PrivateServer | None = None) -> None:
        self.feed = connection.feed
        self.invitation = own.invitation if own else ""
        self._connection = connection
        self._own = own

    def advance(self) -> float:
        if self._connection.ended:
            raise self._connection.ended
        return monotonic()

    async def load(self, start: LevelStart, progress: Progress) -> Level[Any]:
        assert self.feed.game
        pack = await fetch_pack(self._connection.address, start.pack, progress)
        return await asyncio.to_thread(unpack_level, pack, self.feed.game, start.entry, start.mode)

    def send(self, message: Message) -> None:
        self._connection.send(message)

    def suspend(self, suspended: bool) -> None:
        if self._own and not self.invitation:
            self._own.set_paused(suspended)

    def footnote(self) -> str:
        ping = self._connection.ping_seconds
        return "" if ping is None else f"{ping * 1000:.0f} ms"

    def banner(self) -> str:
        return "Reconnecting..." if self._connection.reconnecting else ""
