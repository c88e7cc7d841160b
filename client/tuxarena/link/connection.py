"""A seat in a room, kept through breaks in the network."""

import asyncio
import random
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from itertools import cycle
from time import monotonic

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tuxarena.errors import TuxarenaError
from tuxarena.link.address import Address, LinkError
from tuxarena.link.identity import Identity
from tuxarena.link.joining import JoinedSocket, next_message, refusal
from tuxarena.link.keyring import Keyring
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Error, Hello, Message, Notice
from tuxarena.text import printable
from tuxarena.views.feed import Feed

RECONNECT_SECONDS = 30
PING_SECONDS = 1
SILENCE_SECONDS = 8
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 5
TRANSIENT_REFUSALS = (None, "too_many_connections", "server_full", "unavailable")
HARMLESS_ERRORS = ("refused", "bad_message")
RESTART_ERRORS = ("shutdown", "draining")


class Break(Enum):
    """Why a connection has ended, when it is worth coming back."""

    LOST = auto()
    SHUTDOWN = auto()
    NEW_IDENTITY = auto()


BREAKS_BY_ERROR = {"room_failed": Break.LOST, "rejoin": Break.NEW_IDENTITY}


@asynccontextmanager
async def join(
    url: str,
    hello: Hello,
    reconnect_seconds: float = RECONNECT_SECONDS,
    *,
    through_restarts: bool = False,
    keyring: Keyring | None = None,
    slot: str = "",
) -> AsyncIterator["RoomConnection"]:
    """Take a seat, and give it up on the way out. Raises a TuxarenaError if there is none.

    After a break, the connection tries for `reconnect_seconds` to get the seat back, and with
    `through_restarts` it does so after a shutdown too. The server's key is taken from `slot` of
    the keyring, and kept there.
    """
    identity = Identity(Address.parse(url), hello, keyring, slot)
    await identity.load_key()
    seat = await identity.take_seat(identity.server)
    connection = RoomConnection(identity, seat, reconnect_seconds, through_restarts)
    try:
        await connection.keep_key()
        yield connection
    finally:
        await connection.close()


class RoomConnection:
    """The client's socket to a room: sends messages, fills `feed`, and reconnects after a break.

    A resumed seat brings a new `welcome` and `level`.
    """

    def __init__(
        self,
        identity: Identity,
        seat: JoinedSocket,
        reconnect_seconds: float,
        through_restarts: bool,
    ) -> None:
        self.feed = Feed()
        self.ping_seconds: float | None = None
        self.reconnecting = False
        self.ended: TuxarenaError | None = None
        """Why nothing more will come."""
        self._identity = identity
        self._through_restarts = through_restarts
        self._reconnect_seconds = reconnect_seconds
        self._fresh = asyncio.Event()
        self._use_seat(seat)
        self._task = asyncio.create_task(self._run())

    @property
    def address(self) -> Address:
        """The node and room that hold the seat, after any redirect."""
        return self._seat.address

    @property
    def has_key(self) -> bool:
        """Whether the server knows its players by key, as release 0.1 does not."""
        return self._seat.welcome.key is not None

    def send(self, message: Message | bytes) -> None:
        """Never waits. What is sent while reconnecting is lost."""
        data = message if isinstance(message, bytes) else encode(message)
        broadcast((self._seat.socket,), data)

    async def changed(self) -> None:
        """Wait until the feed has had something since the last call.

        Once the connection has ended and its last messages have been announced, raises `ended`.
        """
        if self.ended and not self._fresh.is_set():
            raise self.ended
        await self._fresh.wait()
        self._fresh.clear()

    async def keep_key(self) -> None:
        """A key that cannot be saved costs no more than a notice."""
        try:
            await self._identity.keep_key(self._seat)
        except TuxarenaError as error:
            self._notify(f"This server may not know you next time: {error}.")

    async def close(self) -> None:
        """Leave the game at once."""
        self._task.cancel()
        await asyncio.wait([self._task])
        self._end(self.ended or LinkError("the connection is closed"))
        socket = self._seat.socket
        # The server's answer to a close lies behind any frames that are still unread.
        closing = asyncio.create_task(socket.close())
        with suppress(ConnectionClosed):
            while True:
                await socket.recv(decode=False)
        await closing

    def _use_seat(self, seat: JoinedSocket) -> None:
        self._seat = seat
        # Bots and displays read the feed, and have no use for the key.
        self._receive(encode(replace(seat.welcome, key=None)))

    def _receive(self, data: bytes) -> Message | None:
        self._fresh.set()
        return self.feed.receive(data)

    def _notify(self, text: str) -> None:
        self._receive(encode(Notice(text, "server")))

    def _end(self, reason: TuxarenaError) -> None:
        self.ended, self.reconnecting = reason, False
        self._fresh.set()

    async def _run(self) -> None:
        try:
            while True:
                await self._reconnect(await self._listen(self._seat.socket))
        except TuxarenaError as reason:
            self._end(reason)

    async def _listen(self, socket: ClientConnection) -> Break:
        """Returns if it is worth coming back, and raises if the server has sent us away."""
        pinging = asyncio.create_task(self._keep_pinging(socket))
        last: Message | None = None
        try:
            while True:
                last = self._receive(await next_message(socket))
        except ConnectionClosed as closed:
            if isinstance(last, Error) and last.code in BREAKS_BY_ERROR:
                return BREAKS_BY_ERROR[last.code]
            if isinstance(last, Error) and self._is_restart(last.code):
                return Break.SHUTDOWN
            if isinstance(last, Error) and last.code not in HARMLESS_ERRORS:
                raise refusal(last) from closed
            # A server that gave up waiting for our pong holds the seat.
            if closed.rcvd and closed.rcvd.code != CloseCode.INTERNAL_ERROR:
                reason = printable(closed.rcvd.reason) or f"code {closed.rcvd.code}"
                raise LinkError(f"the server closed the connection ({reason})") from closed
            if closed.sent and not closed.rcvd_then_sent:
                reason = printable(closed.sent.reason)
                raise LinkError(f"the server broke the protocol ({reason})") from closed
            return Break.LOST
        finally:
            pinging.cancel()

    def _is_restart(self, code: str | None) -> bool:
        return self._through_restarts and code in RESTART_ERRORS

    async def _keep_pinging(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                while True:
                    async with asyncio.timeout(SILENCE_SECONDS):
                        self.ping_seconds = await (await socket.ping())
                    await asyncio.sleep(PING_SECONDS)
            except TimeoutError:
                socket.transport.abort()

    async def _reconnect(self, cause: Break) -> None:
        self.reconnecting, self.ping_seconds = True, None
        if cause is Break.LOST:
            self._notify("Connection lost. Reconnecting...")
        deadline = monotonic() + self._reconnect_seconds
        # If the room's node is gone for good, the one that we first asked can open it elsewhere.
        addresses = cycle((self.address, self._identity.server.of_room(self.address.room)))
        for pause in backoff():
            try:
                self._notify(await self._rejoin(next(addresses), cause))
                break
            except LinkError as error:
                if error.code not in TRANSIENT_REFUSALS and not self._is_restart(error.code):
                    raise
                if monotonic() >= deadline:
                    raise LinkError(f"the connection was lost; {error}") from error
            await asyncio.sleep(min(pause, deadline - monotonic()))
        self.reconnecting = False
        await self.keep_key()

    async def _rejoin(self, address: Address, cause: Break) -> str:
        """Gives what to tell the player."""
        if cause is Break.LOST:
            try:
                self._use_seat(await self._identity.take_seat(address, self._seat.welcome.resume))
                return "Reconnected."
            except LinkError as error:
                if error.code != "bad_resume":
                    raise
        self._use_seat(await self._identity.take_seat(address))
        if cause is Break.NEW_IDENTITY:
            return f"Joined again as {self._seat.welcome.name}."
        return "Reconnected, but your seat was not kept."


def backoff() -> Iterator[float]:
    """Pauses that grow. They vary, so that a restarted server's players do not all come at once."""
    seconds = FIRST_PAUSE_SECONDS
    while True:
        yield seconds * random.uniform(0.5, 1)
        seconds = min(seconds * 1.5, LONGEST_PAUSE_SECONDS)
