"""From an address to a socket that has been welcomed."""

import asyncio
import logging
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from tuxarena.errors import TuxarenaError
from tuxarena.link.address import Address, LinkError
from tuxarena.link.failures import unreachable
from tuxarena.protocol.codec import ProtocolError, decode_from_server, encode
from tuxarena.protocol.messages import LONGEST_NAME, PROTOCOL, Error, Hello, Redirect, Welcome
from tuxarena.text import printable, quoted

JOIN_SECONDS = 15
CLOSE_SECONDS = 1
MAX_REDIRECTS = 5
MAX_SERVER_MESSAGE_BYTES = 64 * 2**20
LONGEST_REASON = 300

# Whatever goes wrong reaches the caller as an error, and a log would spoil a terminal's picture.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class JoinedSocket(NamedTuple):
    socket: ClientConnection
    address: Address
    """Of the node and the room that gave the seat."""
    welcome: Welcome


def make_hello(
    name: str,
    character: str | None = None,
    password: str | None = None,
    spectate: bool = False,
    bot_token: str | None = None,
    bot: bool = False,
) -> Hello:
    """A `hello` that no server will find malformed. Raises TuxarenaError."""
    if len(name) > LONGEST_NAME:
        raise TuxarenaError(f"the name {quoted(name)} is over {LONGEST_NAME} characters long")
    try:
        hello = Hello(PROTOCOL, name, character, password, spectate, bot_token=bot_token, bot=bot)
        return msgspec.msgpack.decode(encode(hello), type=Hello)
    except (ValueError, msgspec.ValidationError) as error:
        raise TuxarenaError(f"cannot join as {quoted(name)}: {error}") from error


def refusal(error: Error) -> LinkError:
    return LinkError(printable(error.message[:LONGEST_REASON]), error.code)


async def next_message(socket: ClientConnection) -> bytes:
    data = await socket.recv()
    if isinstance(data, str):
        raise ProtocolError("the server sent text, so it is not a tuxarena server")
    return data


async def take_seat(address: Address, hello: Hello, takes_keys: bool = False) -> JoinedSocket:
    """Ask for a seat, following redirects. Raises LinkError or ProtocolError.

    With `takes_keys`, a key that a redirect gives is sent to the next node.
    """
    for _ in range(MAX_REDIRECTS + 1):
        try:
            async with asyncio.timeout(JOIN_SECONDS):
                socket, answer = await _ask(address, hello)
        except InvalidStatus as error:
            reply = error.response
            raise LinkError(
                f"{address.server} refused the connection "
                f"(HTTP {reply.status_code} {printable(reply.reason_phrase)})"
            ) from error
        except (OSError, WebSocketException) as error:
            raise unreachable(address, error) from error
        if isinstance(answer, Welcome):
            return JoinedSocket(socket, address.of_room(answer.room), answer)
        await socket.close()
        if isinstance(answer, Error):
            raise refusal(answer)
        address = _redirected(address, answer)
        if takes_keys and answer.key:
            hello = replace(hello, key=answer.key)
    raise LinkError(f"you were redirected more than {MAX_REDIRECTS} times; tell the host")


async def _ask(
    address: Address, hello: Hello
) -> tuple[ClientConnection, Welcome | Error | Redirect]:
    socket = await connect(
        address.url,
        compression=None,
        proxy=None,
        open_timeout=None,
        # The library's own pings end in a close frame, which would give up the seat.
        ping_interval=None,
        close_timeout=CLOSE_SECONDS,
        max_size=MAX_SERVER_MESSAGE_BYTES,
        logger=_SILENT,
    )
    try:
        await socket.send(encode(hello))
        while True:
            answer = decode_from_server(await next_message(socket), None)
            if isinstance(answer, Welcome | Error | Redirect):
                return socket, answer
    except BaseException:
        socket.transport.abort()
        raise


def _redirected(asked: Address, redirect: Redirect) -> Address:
    address = Address.parse(redirect.url)
    if asked.secure and not address.secure:
        raise LinkError(f"{asked.server} redirected you to {address.url}, which is not encrypted")
    return address
