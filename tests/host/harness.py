"""Clients that use only websockets and msgpack, and the small maps that they play on."""

import asyncio
import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import msgpack
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.formats.xtux.samples import map_text, written
from tests.waiting import PATIENCE_SECONDS, until
from tuxarena.host.limits import Timings

BRISK = Timings(
    check_seconds=0.02,
    watch_seconds=0.02,
    retry_seconds=0.02,
    linger_seconds=0.2,
    directory_timeout_seconds=PATIENCE_SECONDS,
)
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def write_map(data, name, exit_to=None, width=6, items=""):
    wall, floor, blank = "#" * width, f"#{'.' * (width - 2)}#", "-" * width
    sections = {"entity": ["SPAWN 68 64 64 0", items]}
    if exit_to:
        event = [blank, *[f"---e{blank[4:]}"] * 2, blank]
        sections = {"event": event, "eventmeta": [f"ENDLEVEL e y y n y {exit_to}"], **sections}
    text = map_text([wall, floor, floor, wall], title=name, **sections)
    return written(data, text, f"maps/{name}.map")


def pack(type, **fields):
    return msgpack.packb({"type": type, **fields})


def frame(data, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class Client:
    """Keeps all that it is sent. With `text`, it speaks JSON."""

    def __init__(self, websocket, text=False):
        self.socket = websocket
        self._text = text
        self.messages = []
        self.answer = None
        self._taken = set()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, text=False, **options):
        return cls(
            await connect(url, max_size=None, proxy=None, ping_interval=None, **options), text
        )

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                assert isinstance(data, str) == self._text
                self.messages.append(json.loads(data) if self._text else msgpack.unpackb(data))

    @property
    def connected(self):
        return not self._reading.done()

    def all(self, type):
        return [message for message in self.messages if message["type"] == type]

    async def send(self, type, **fields):
        text = self._text and json.dumps({"type": type, **fields})
        await self.socket.send(text or pack(type, **fields))

    async def next(self, *types, where=lambda message: True):
        """The first such message that has not been given before."""

        def find():
            for index, message in enumerate(self.messages):
                if index not in self._taken and message["type"] in types and where(message):
                    self._taken.add(index)
                    return message
            assert self.connected, f"closed before any {types}: {self.messages[-2:]}"
            return None

        return await until(find)

    def forget(self):
        """Have `next` give only what comes from now on."""
        self._taken = set(range(len(self.messages)))

    async def notice(self, words):
        return (await self.next("notice", where=lambda notice: words in notice["text"]))["text"]

    async def state(self, where=lambda state: True):
        """A frame that comes from now on."""
        self._taken.update(i for i, each in enumerate(self.messages) if each["type"] == "state")
        return await self.next("state", where=where)

    async def ending(self):
        """The code of the error with which the server ends the connection."""
        await self.closed()
        assert self.messages[-1]["type"] == "error", self.messages[-1]
        return self.messages[-1]["code"]

    async def closed(self):
        await until(lambda: not self.connected)
        return self.socket.close_code

    async def leave(self):
        await self.socket.close()

    async def drop(self):
        """End as a broken network does, with no close frame."""
        self.socket.transport.abort()
        await self._reading


def match_of(server, room="main"):
    """For a test that sets up, or looks at, what no message can."""
    return server.lobby.rooms[room]._match


class Launcher:
    """Notes the requests for bots, so that a test can play their part."""

    def __init__(self):
        self.counts = []

    def send(self, url, token, count, spec, log):
        self.url, _, self.room = url.rpartition("/")
        self.token = token
        self.counts.append(count)

    def tidy(self):
        pass


def address_of(server):
    parts = urlsplit(server.url)
    return parts.hostname, parts.port


def deaf_client(server, name, room=""):
    """A plain socket that has said hello, and reads only if a test does so."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(address_of(server))
    request = HANDSHAKE.replace(b"/", f"/{room}".encode(), 1)
    raw.sendall(request + frame(pack("hello", protocol=1, name=name)))
    return raw


async def exchange(server, request):
    """Send bytes, and give all that comes back before the server closes."""
    reader, writer = await asyncio.open_connection(*address_of(server))
    try:
        writer.write(request)
        return await asyncio.wait_for(reader.read(), PATIENCE_SECONDS)
    finally:
        writer.close()


async def get(server, path, method="GET"):
    """An HTTP status and body."""
    host = server.url.partition("://")[2]
    request = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
    answer = await exchange(server, request.encode())
    head, _, body = answer.partition(b"\r\n\r\n")
    return int(head.split()[1]), body


async def rooms(server, query=""):
    return {room["name"]: room for room in json.loads((await get(server, f"/rooms{query}"))[1])}


async def players(server, room="main"):
    return (await rooms(server))[room]["players"]


async def until_players(server, count, room="main"):
    async def reached():
        return await players(server, room) == count

    await until(reached)


async def metric(server, name, **labels):
    families = text_string_to_metric_families((await get(server, "/metrics"))[1].decode())
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == f"tuxarena_{name}" and s.labels == labels)


async def order(server, *words, token="sesame", room="", **options):
    """Give an admin command, and return the answer or the error."""
    client = await Client.open(f"{server.url}/_admin", **options)
    await client.send("admin", token=token, words=words, room=room)
    await client.closed()
    return client.messages[-1]
