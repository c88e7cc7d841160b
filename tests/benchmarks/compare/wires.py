"""How the load generator speaks to each server: what that server's own client would send."""

import json
import socket
from http.client import HTTPConnection
from struct import Struct

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tuxarena.protocol.messages import PROTOCOL, Hello
from tuxarena.protocol.xtux import MOVE_STEPS, Input

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 20


class Head(msgspec.Struct):
    tick: int = 0
    ack: int | None = None


class Tuxarena:
    SHOWN_TICKS_LATE = 2.25
    """A client draws the others a little in the past, and says so in each input."""
    opcode = Opcode.BINARY
    _encode = msgspec.msgpack.Encoder().encode
    _decode = msgspec.msgpack.Decoder(Head).decode

    def connect(self, port, number):
        """An open socket, and the first message to send on it."""
        return _websocket(port, "/"), self._encode(Hello(PROTOCOL, f"player {number}"))

    def input(self, seq, held, changed, tick):
        seen = tick - self.SHOWN_TICKS_LATE
        return self._encode(Input(seq, held.move, held.heading, held.fire, seen))

    def head(self, message):
        """A frame's tick and the last input applied, or None if the message is no frame."""
        head = self._decode(message)
        return None if head.ack is None else (head.tick, head.ack)


class Json(Tuxarena):
    opcode = Opcode.TEXT
    _encode = msgspec.json.Encoder().encode
    _decode = msgspec.json.Decoder(Head).decode


class Floor(Tuxarena):
    def connect(self, port, number):
        return socket.create_connection((HOST, port), TIMEOUT_SECONDS), b""


class Colyseus:
    """Inputs are numbered by their order, and hold only the fields that changed."""

    JOIN_ROOM, TIMED_PATCH, INPUT = 10, 0x8F, 19
    SET_FIELD = 0x80
    opcode = Opcode.BINARY
    _whole_input = Struct("<BBbBbBB").pack
    _ack = Struct("<5xI").unpack_from

    def connect(self, port, number):
        web = HTTPConnection(HOST, port, timeout=TIMEOUT_SECONDS)
        options = json.dumps({"name": f"player {number}"})
        web.request(
            "POST", "/matchmake/joinOrCreate/field", options, {"Content-Type": "application/json"}
        )
        seat = json.load(web.getresponse())
        web.close()
        connection = _websocket(port, "/{processId}/{roomId}?sessionId={sessionId}".format(**seat))
        connection.recv(1, socket.MSG_PEEK)  # Its greeting has to come before our answer.
        return connection, bytes([self.JOIN_ROOM])

    def input(self, seq, held, changed, tick):
        if not changed:
            return bytes([self.INPUT])
        x, y = (round(each * MOVE_STEPS) for each in held.move)
        first = self.SET_FIELD
        return self._whole_input(self.INPUT, first, x, first + 1, y, first + 2, int(held.heading))

    def head(self, message):
        return (0, *self._ack(message)) if message[0] == self.TIMED_PATCH else None


def _websocket(port, path):
    connection = socket.create_connection((HOST, port), TIMEOUT_SECONDS)
    protocol = ClientProtocol(parse_uri(f"ws://{HOST}:{port}{path}"))
    protocol.send_request(protocol.connect())
    connection.sendall(b"".join(protocol.data_to_send()))
    # A byte at a time, so that no message is taken along with the response.
    with connection.makefile("rb", buffering=0) as response:
        while not protocol.events_received():
            protocol.receive_data(response.readline() or _closed())
    if protocol.handshake_exc:
        raise protocol.handshake_exc
    return connection


def _closed():
    raise ConnectionError("the server hung up during the handshake")
