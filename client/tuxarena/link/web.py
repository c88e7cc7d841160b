"""What a server tells over HTTP."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import msgspec

from tuxarena.link.address import Address, LinkError
from tuxarena.link.failures import unreachable
from tuxarena.protocol.rooms import RoomListing

STALL_SECONDS = 10
CHUNK_BYTES = 256 * 2**10
MAX_LISTING_BYTES = 4 * 2**20
BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)

Progress = Callable[[int, int], None]
"""Is told the bytes so far, and the bytes in all."""


class TransientError(LinkError):
    """The server is busy or the network failed, so it is worth asking again."""


async def list_rooms(address: Address, unopened: bool = False) -> list[RoomListing]:
    """The rooms of a server and its cluster, perhaps with those yet to open. Raises LinkError."""
    path = "/rooms?all" if unopened else "/rooms"
    listing = await download(address, path, "the list of rooms", MAX_LISTING_BYTES)
    try:
        return msgspec.json.decode(listing, type=list[RoomListing])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise LinkError(f"{address.server} is not a tuxarena server: it lists no rooms") from error


async def download(
    address: Address, path: str, what: str, limit: int, progress: Progress | None = None
) -> bytes:
    """The answer to a GET, of at most `limit` bytes. Raises LinkError."""
    connect = HTTPSConnection if address.secure else HTTPConnection
    too_large = LinkError(f"{what} is over the limit of {limit >> 20} MiB")
    try:
        with closing(connect(address.host, address.port, timeout=STALL_SECONDS)) as http:
            await asyncio.to_thread(http.request, "GET", path)
            response = await asyncio.to_thread(http.getresponse)
            if response.status != HTTPStatus.OK:
                refusal = TransientError if response.status in BUSY else LinkError
                raise refusal(f"{address.server} refused to send {what} (HTTP {response.status})")
            announced = response.length or 0
            if announced > limit:
                raise too_large
            body = bytearray()
            while chunk := await asyncio.to_thread(response.read1, CHUNK_BYTES):
                body += chunk
                if len(body) > limit:
                    raise too_large
                if progress:
                    progress(len(body), max(announced, len(body)))
    except LinkError:
        # Not on a cancellation: closing would then wait for the thread that is reading.
        response.close()
        raise
    except (OSError, HTTPException) as error:
        raise TransientError(str(unreachable(address, error))) from error
    if len(body) < announced:
        raise TransientError(f"the connection broke while fetching {what}")
    return bytes(body)
