"""One client's socket: an HTTP request, and then either its answer or WebSocket messages."""

import asyncio
import socket
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Protocol

from websockets import frames, http11
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from tuxarena.host.limits import (
    MAX_MESSAGES_IN_WINDOW,
    MAX_REQUEST_BYTES,
    MAX_UNSENT_BYTES,
    Timings,
)
from tuxarena.host.transport.framing import LONGEST_HEADER_BYTES, frame_end, framed, short_message
from tuxarena.host.transport.stream import Stream, Traffic
from tuxarena.protocol.codec import MAX_MESSAGE_BYTES, encode
from tuxarena.protocol.messages import Error

LOST = ("dropped", "silent")
"""The reasons for an end that nobody chose."""
SEND_BUFFER_BYTES = 16 * 2**10
"""Any larger, and the kernel would hide seconds of stale frames."""


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    target: str
    host: str
    forwarded_for: str
    wants_websocket: bool


class Listener(Protocol):
    """Takes a WebSocket's messages."""

    def received(self, data: bytes) -> None: ...
    def ended(self, reason: str) -> None: ...


class Reception(Protocol):
    """Is told of each stage in a connection's life."""

    def arrived(self, connection: "Connection") -> None: ...
    def requested(self, connection: "Connection", request: Request) -> None: ...
    def ended(self, connection: "Connection", reason: str) -> None: ...
    def departed(self, connection: "Connection") -> None: ...


class Connection(Stream):
    def __init__(self, reception: Reception, timings: Timings, traffic: Traffic) -> None:
        super().__init__(timings, traffic)
        self.peer = ""
        self.listener: Listener | None = None
        self.open = False
        """Whether it is a WebSocket that has not ended."""
        self._reception = reception
        self._protocol = ServerProtocol(max_size=MAX_MESSAGE_BYTES)
        self._request: http11.Request | None = None
        self._unread = b""
        self._fragments = b""
        self._mid_message = False
        self._binary = True
        self._holding = False
        self._awaited_seconds: float | None = 0
        self._quiet_seconds = 0.0
        self._pinged = False
        self._frames = 0
        window = round(timings.message_window_seconds / timings.patrol_seconds)
        self._frames_at_patrols = deque([0], maxlen=window)
        self._frames_allowed = MAX_MESSAGES_IN_WINDOW
        self._bulk_bytes = self._largest_waiting_bytes = 0
        self._overflowed = False

    # What the host does with it

    def respond(self, status: HTTPStatus, body: bytes, headers: Mapping[str, str]) -> None:
        """Answer the request as plain HTTP, and close."""
        if not self.closing:
            fields = Headers({**headers, "Content-Length": str(len(body)), "Connection": "close"})
            self._write(http11.Response(status.value, status.phrase, fields).serialize())
            self._hang_up(b"" if self._request and self._request.method == "HEAD" else body)

    def upgrade(self, listener: Listener) -> None:
        """Answer the request by becoming a WebSocket, if it is a proper handshake."""
        assert self._request is not None
        self._protocol.send_response(self._protocol.accept(self._request))
        self._flush()
        if self._protocol.state is not State.OPEN:
            self._hang_up()
            return
        self.open, self.listener, self._awaited_seconds = True, listener, 0
        with suppress(OSError):  # The client may be gone already.
            raw = self._transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def hold(self) -> None:
        """The first message has come. Take no more until `proceed`."""
        self._awaited_seconds, self._holding = None, True
        self._transport.pause_reading()

    def proceed(self) -> None:
        if self._holding and not self._transport.is_closing():
            self._holding = False
            self._transport.resume_reading()
            self.data_received(b"")

    def send(self, messages: list[bytes]) -> None:
        """Send in one write. A client that falls too far behind is dismissed at the next patrol."""
        if not self.open or self._overflowed:
            return
        data = framed(messages)
        if self.congested:
            self._largest_waiting_bytes = max(self._largest_waiting_bytes, *map(len, messages))
            if self._overflows_with(len(data)):
                return
        else:
            self._bulk_bytes, self._largest_waiting_bytes = len(data), 0
        self._write(data)

    def refuse(self, code: str, message: str) -> None:
        """Say no to one message, and carry on."""
        self.send([encode(Error(code, message))])

    def dismiss(self, code: str, message: str) -> None:
        """Say why the connection ends, and end it."""
        self.close(encode(Error(code, message)), code)

    def close(self, last_message: bytes, reason: str) -> None:
        if self.open:
            self._write(framed([last_message]))
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE, reason)
            self._flush()
            self._end(reason)

    def patrol(self, seconds: float) -> None:
        super().patrol(seconds)
        self._frames_at_patrols.append(self._frames)
        self._frames_allowed = self._frames_at_patrols[0] + MAX_MESSAGES_IN_WINDOW
        self._quiet_seconds += seconds
        if self._awaited_seconds is not None and not self.closing:
            self._awaited_seconds += seconds
            if self._awaited_seconds > self._timings.hello_seconds + seconds:
                self.dismiss("hello_timeout", "no hello came in time")
                self._hang_up()
        if self.open:
            self._check_signs_of_life()

    def _overflows_with(self, more_bytes: int) -> bool:
        # Beyond the bound go the write that met the congestion, with its frame, and one level.
        allowed = MAX_UNSENT_BYTES + self._bulk_bytes + self._largest_waiting_bytes
        self._overflowed |= self.unsent_bytes + more_bytes > allowed
        return self._overflowed

    def _check_signs_of_life(self) -> None:
        timings, quiet = self._timings, self._quiet_seconds
        # One who neither reads nor writes has lost the network, and may yet come back.
        if quiet > (timings.stall_seconds / 2 if self._stalled else timings.silence_seconds):
            self._end("silent")
            self.abort()
        elif self._stalled or self._overflows_with(0):
            self.dismiss("too_slow", "you did not read what the server sent; keep reading")
        elif quiet > timings.ping_seconds and not self._pinged:
            self._pinged = True
            self._protocol.send_ping(b"")
            self._flush()

    # What the socket does with it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.peer = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._reception.arrived(self)

    def eof_received(self) -> None:
        self._end("dropped")

    def connection_lost(self, exc: Exception | None) -> None:
        self._end("dropped")
        self.closing, self._last_words = True, None
        self._reception.departed(self)

    def data_received(self, data: bytes) -> None:
        self._traffic.bytes_received += len(data)
        self._quiet_seconds, self._pinged = 0.0, False
        if self._unread:
            data, self._unread = self._unread + data, b""
        if self.open:
            self._read_frames(data)
        elif self._request is None and not self.closing:
            self._read_request(data)

    def _read_request(self, data: bytes) -> None:
        head, blank_line, rest = data.partition(b"\r\n\r\n")
        if len(head) > MAX_REQUEST_BYTES:
            self.respond(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, b"", {})
            return
        if not blank_line:
            self._unread = data
            return
        self._protocol.receive_data(head + blank_line)
        request = next(iter(self._protocol.events_received()), None)
        if not isinstance(request, http11.Request):
            self.respond(HTTPStatus.BAD_REQUEST, b"", {})
            return
        self._request, self._awaited_seconds = request, None
        host, forwarded_for, upgrade = [
            ",".join(request.headers.get_all(name))
            for name in ("Host", "X-Forwarded-For", "Upgrade")
        ]
        summary = Request(
            request.method, request.path, host, forwarded_for, upgrade.lower() == "websocket"
        )
        self._reception.requested(self, summary)
        self._read_frames(rest)

    def _read_frames(self, data: bytes) -> None:
        start, size = 0, len(data)
        while start < size and self.open:
            end = frame_end(data, start)
            too_big = end - start > MAX_MESSAGE_BYTES + LONGEST_HEADER_BYTES
            # The header alone is enough for websockets to refuse a frame that is too big.
            if self._holding or size < (start + LONGEST_HEADER_BYTES if too_big else end):
                self._unread = data[start:]
                return
            self._frames += 1
            if self._frames > self._frames_allowed:
                limit = f"{MAX_MESSAGES_IN_WINDOW:,} messages"
                window = self._timings.message_window_seconds
                self.dismiss("too_fast", f"you sent over {limit} in {window:g} s")
                return
            message = short_message(data, start, end)
            if message is None or self._mid_message:
                self._read_unusual_frame(data[start:end])
            elif self.listener:
                self.listener.received(message)
            start = end

    def _read_unusual_frame(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        self._flush()
        if protocol.close_rcvd:
            self._end("left")
        elif protocol.close_sent:
            too_big = protocol.close_sent.code == CloseCode.MESSAGE_TOO_BIG
            self._end("too_big" if too_big else "bad_frame")
        for frame in protocol.events_received():
            if isinstance(frame, frames.Frame) and frame.opcode in frames.DATA_OPCODES:
                self._assemble(frame)

    def _assemble(self, frame: frames.Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._fragments, self._binary = b"", frame.opcode is Opcode.BINARY
        self._fragments += frame.data
        self._mid_message = not frame.fin
        if not frame.fin or not self.listener:
            return
        if self._binary:
            self.listener.received(self._fragments)
        else:
            answer = self.refuse if self._awaited_seconds is None else self.dismiss
            answer("bad_message", "send msgpack in binary messages, not text")

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self._write(data)

    def _end(self, reason: str) -> None:
        if not self.open:
            return
        listener, self.listener, self.open = self.listener, None, False
        self._hang_up()
        self.proceed()
        self._reception.ended(self, reason)
        if listener:
            listener.ended(reason)
