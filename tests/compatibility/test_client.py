"""What release 0.1's terminal client sent to its own server, sent again to this one.

A fixture lists the client's connections in order, each with its HTTP request and its WebSocket
messages in hex. A player moves and chats, a spectator looks around, and `rooms` lists the rooms.

They were captured by a logging TCP proxy between 0.1's `play --terminal`, run in tmux, and 0.1's
`serve --mode MODE`. The player's messages after the line of chat, all idle inputs, are left out.
"""

import asyncio
import json
import re
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import msgpack
import pytest
from websockets.frames import Frame, Opcode
from websockets.protocol import CLIENT, Protocol

from tests.host.harness import BRISK, address_of, frame
from tests.waiting import PATIENCE_SECONDS
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.server import Server

RELEASE = Path(__file__).parent / "release-0.1"
MODES = {"xtux": "HOLYWAR", "tactics": "TACTICS", "mice": "MICE"}


class Replayed:
    """One of the fixture's WebSockets."""

    def __init__(self, connection):
        self.request = connection["request"].encode()
        self.hello, *self.later = map(bytes.fromhex, connection["messages"])
        self.heard = []
        self._protocol = Protocol(CLIENT, max_size=None)

    async def join(self, server):
        self._reader, self.writer = await asyncio.open_connection(*address_of(server))
        self.writer.write(self.request)
        assert (await self._reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
        self.writer.write(frame(self.hello))
        await self.hear("state")

    async def send_the_rest(self):
        """The pong comes after the refusal of any message that could not be read."""
        ping = msgpack.packb({"type": "ping", "id": 0})
        self.writer.write(b"".join(map(frame, [*self.later, ping])))
        await self.hear("pong")

    async def hear(self, type, **fields):
        wanted = {"type": type, **fields}.items()
        while not (found := [each for each in self.heard if wanted <= each.items()]):
            data = await asyncio.wait_for(self._reader.read(2**16), PATIENCE_SECONDS)
            assert data, f"closed after {self.heard[-1]}"
            self._protocol.receive_data(data)
            for event in self._protocol.events_received():
                if isinstance(event, Frame) and event.opcode is Opcode.BINARY:
                    self.heard.append(msgpack.unpackb(event.data, strict_map_key=False))
        return found[0]


async def fetch(server, request):
    reader, writer = await asyncio.open_connection(*address_of(server))
    with closing(writer):
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200")
        return await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))


@pytest.mark.parametrize("game", MODES)
async def test_it_joins_fetches_the_level_plays_and_chats(game):
    if game == "mice":
        pytest.importorskip("pyb2d3")
    connections = json.loads((RELEASE / f"{game}-client.json").read_text(encoding="utf-8"))
    player, spectator = (Replayed(each) for each in connections if each["messages"])
    get_pack, get_rooms = (each["request"] for each in connections if not each["messages"])
    config = Config(port=0, rooms={"main": RoomConfig(mode=MODES[game])})
    async with Server(config, timings=BRISK) as server:
        for client in (player, spectator):
            await client.join(server)
        assert (await player.hear("welcome"))["name"] == "Zoë"
        assert (await spectator.hear("welcome"))["spectator"]
        pack = (await player.hear("level", mode=MODES[game]))["pack"]
        fetched = await fetch(server, re.sub("[0-9a-f]{64}", pack, get_pack))
        assert sha256(fetched).hexdigest() == pack
        assert json.loads(await fetch(server, get_rooms))[0]["players"] == 1

        for client in (player, spectator):
            await client.send_the_rest()
        await spectator.hear("chat", name="Zoë", text="good game")
        if numbers := [each["seq"] for each in map(msgpack.unpackb, player.later) if "seq" in each]:
            await player.hear("state", ack=numbers[-1])
        if game == "tactics":
            await spectator.hear("played")
        for client in (player, spectator):
            assert {each["code"] for each in client.heard if each["type"] == "error"} <= {"refused"}
            client.writer.close()
