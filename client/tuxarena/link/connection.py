"""A seat in a room, kept through breaks in the network."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from time import monotonic

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tuxarena.errors import TuxarenaError
from tuxarena.link.address import Address, LinkError
from tuxarena.link.joining import JoinedSocket, next_message, refusal, take_seat
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Error, Hello, Message, Notice
from tuxarena.text import printable
from tuxarena.views.feed import Feed

RECONNECT_SECONDS = 30
PING_SECONDS = 1
SILENCE_SECONDS = 8
RETRY_SECONDS = 0.5
TRANSIENT_REFUSALS = (None, "too_many_connections", "server_full", "unavailable")
HARMLESS_ERRORS = ("refused", "bad_message")
REJOIN_AFTER = ("room_failed",)


@asynccontextmanager
async def join(
    url: str, hello: Hello, reconnect_seconds: float = RECONNECT_SECONDS
) -> AsyncIterator["RoomConnection"]:
    """Take a seat, and give it up on the way out. Raises a TuxarenaError if there is none.

    After a break, the connection tries for `reconnect_seconds` to get the seat back.
    """
    address = Address.parse(url)
    connection = RoomConnection(address, hello, await take_seat(address, hello), reconnect_seconds)
    try:
        yield connection
    finally:
        await connection.close()


class RoomConnection:
    """The client's socket to a room: sends messages, fills `feed`, and reconnects after a break.

    A resumed seat brings a new `welcome` and `level`.
    """

    def __init__(
        self, first_address: Address, hello: Hello, seat: JoinedSocket, reconnect_seconds: float
    ) -> None:
        self.feed = Feed()
        self.ping_seconds: float | None = None
        self.reconnecting = False
        self.ended: TuxarenaError | None = None
        """Why nothing more will come."""
        self._first_address = first_address
        self._hello = hello
        self._reconnect_seconds = reconnect_seconds
        self._fresh = asyncio.Event()
        self._use_seat(seat)
        self._task = asyncio.create_task(self._run())

    @property
    def address(self) -> Address:
        """The node and room that hold the seat, after any redirect."""
        return self._seat.address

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
        self._receive(encode(seat.welcome))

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
                await self._listen(self._seat.socket)
                await self._reconnect()
        except TuxarenaError as reason:
            self._end(reason)

    async def _listen(self, socket: ClientConnection) -> None:
        """Returns if it is worth coming back, and raises if the server has sent us away."""
        pinging = asyncio.create_task(self._keep_pinging(socket))
        last: Message | None = None
        try:
            while True:
                last = self._receive(await next_message(socket))
        except ConnectionClosed as closed:
            if isinstance(last, Error) and last.code in REJOIN_AFTER:
                return
            if isinstance(last, Error) and last.code not in HARMLESS_ERRORS:
                raise refusal(last) from closed
            # A server that gave up waiting for our pong holds the seat.
            if closed.rcvd and closed.rcvd.code != CloseCode.INTERNAL_ERROR:
                reason = printable(closed.rcvd.reason) or f"code {closed.rcvd.code}"
                raise LinkError(f"the server closed the connection ({reason})") from closed
            if closed.sent and not closed.rcvd_then_sent:
                reason = printable(closed.sent.reason)
                raise LinkError(f"the server broke the protocol ({reason})") from closed
        finally:
            pinging.cancel()

    async def _keep_pinging(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                while True:
                    async with asyncio.timeout(SILENCE_SECONDS):
                        self.ping_seconds = await (await socket.ping())
                    await asyncio.sleep(PING_SECONDS)
            except TimeoutError:
                socket.transport.abort()

    async def _reconnect(self) -> None:
        self.reconnecting, self.ping_seconds = True, None
        self._notify("Connection lost. Reconnecting...")
        deadline = monotonic() + self._reconnect_seconds
        # If the room's node is gone for good, the one that we first asked can open it elsewhere.
        for address in cycle((self.address, self._first_address.of_room(self.address.room))):
            try:
                await self._rejoin(address)
                break
            except LinkError as error:
                if error.code not in TRANSIENT_REFUSALS:
                    raise
                if monotonic() >= deadline:
                    raise LinkError(f"the connection was lost; {error}") from error
            await asyncio.sleep(RETRY_SECONDS)
        self.reconnecting = False

    async def _rejoin(self, address: Address) -> None:
        resuming = replace(self._hello, resume=self._seat.welcome.resume)
        try:
            self._use_seat(await take_seat(address, resuming))
            self._notify("Reconnected.")
        except LinkError as error:
            if error.code != "bad_resume":
                raise
            self._use_seat(await take_seat(address, self._hello))
            self._notify("Reconnected, as a new player: your seat was no longer held.")
