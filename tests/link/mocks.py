"""A server that says whatever a test wants, and a network that can be cut."""

import asyncio
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import msgpack
from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.http11 import Response

from tuxarena.link import Address
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Welcome


def welcome_with(key):
    return encode(Welcome(1, 1, "Ann", "hall", "xtux", 30, "token", key=key))


WELCOME = welcome_with(None)


@asynccontextmanager
async def mock_server(talk=None, pages=None):
    """`talk(socket, hello)` has each client. `pages` maps a path to bytes or to a Response."""
    mock = SimpleNamespace(hellos=[], requests=[])

    def answer(connection, request):
        mock.requests.append(request.path)
        page = (pages or {}).get(request.path)
        page = page.pop(0) if isinstance(page, list) else page
        if isinstance(page, bytes):
            return Response(200, "OK", Headers({"Content-Length": str(len(page))}), page)
        if page is None and "Upgrade" not in request.headers:
            return connection.respond(404, "")
        return page

    async def greet(socket):
        mock.hellos.append(msgpack.unpackb(await socket.recv()))
        await talk(socket, mock.hellos[-1])

    async with serve(greet, "127.0.0.1", 0, process_request=answer) as server:
        mock.address = Address("127.0.0.1", server.sockets[0].getsockname()[1])
        mock.url = mock.address.url
        yield mock


@asynccontextmanager
async def tcp_proxy(url):
    """Relays to a server until it is `cut()`, and again for each new connection."""
    target, writers = Address.parse(url), []

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(target.host, target.port)
        writers.extend((writer, far_writer))
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    def cut():
        while writers:
            writers.pop().transport.abort()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield SimpleNamespace(url=f"127.0.0.1:{server.sockets[0].getsockname()[1]}", cut=cut)
        cut()
