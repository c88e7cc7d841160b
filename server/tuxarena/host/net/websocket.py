"""WebSocket messages on a stream, with the limits on their size and rate."""

import re
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Protocol
from urllib.parse import unquote

from websockets import frames, http11
from websockets.frames import CloseCode, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from tuxarena.host.limits import MAX_MESSAGES_IN_WINDOW, MAX_UNSENT_BYTES
from tuxarena.host.net.framing import (
    LONGEST_HEADER_BYTES,
    WHOLE_BINARY,
    WHOLE_TEXT,
    frame_end,
    framed,
    whole_message,
)
from tuxarena.host.net.stream import Stream
from tuxarena.host.net.transcoding import from_json, to_json
from tuxarena.protocol.codec import MAX_MESSAGE_BYTES, ProtocolError, encode
from tuxarena.protocol.messages import Error

LOST = ("dropped", "silent", "away")
"""The reasons for an end after which the client may well come back."""
SEND_BUFFER_BYTES = 16 * 2**10
"""Any larger, and the kernel would hide seconds of stale frames."""
COOKIES = re.compile(rb"\r\ncookie:[^\r]*", re.IGNORECASE)
"""They belong to other programs on this host, and can be longer than websockets allows."""
FOREIGN_PAGE = "pages of that site may not connect; the server's allowed_origins can let them\n"


@dataclass(frozen=True, slots=True)
class UpgradeRequest:
    path: str
    """With no slashes around it."""
    forwarded_for: str


class Listener(Protocol):
    """Takes a WebSocket's messages."""

    def received(self, data: bytes) -> None: ...
    def ended(self, reason: str) -> None: ...


class WebSocket:
    """One client's connection, from its upgrade on. It gives each message to its `listener`.

    Its users send and get msgpack. If the client's first message is text, the wire carries JSON.
    """

    def __init__(self, stream: Stream, on_end: Callable[["WebSocket", str], None]) -> None:
        self.stream = stream
        self.listener: Listener | None = None
        self.open = False
        self._on_end = on_end
        self._timings = timings = stream.timings
        self._protocol = ServerProtocol(max_size=MAX_MESSAGE_BYTES)
        self._unread = b""
        self._fragments = b""
        self._mid_message = False
        self._binary = True
        self.json = False
        self._holding = False
        self._awaited_seconds: float | None = 0
        self._quiet_seconds = 0.0
        self.pinged = False
        self._frames = 0
        window = round(timings.message_window_seconds / timings.check_seconds)
        self._frames_at_checks = deque([0], maxlen=window)
        self._frames_allowed = MAX_MESSAGES_IN_WINDOW
        self._bulk_bytes = self._largest_waiting_bytes = 0
        self._overflowed = False

    @property
    def _kind(self) -> int:
        return WHOLE_TEXT if self.json else WHOLE_BINARY

    # What the host does with it

    def accept(self, request: bytes, allows: Callable[[str, str], bool]) -> UpgradeRequest | None:
        """Take over the stream. If the request is no proper handshake, answer so and close.

        `allows` is asked about the Origin and the Host of a request that comes from a web page.
        """
        protocol = self._protocol
        self.stream.handler = self
        protocol.receive_data(COOKIES.sub(b"", request))
        parsed = next(iter(protocol.events_received()), None)
        if isinstance(parsed, http11.Request):
            host = ",".join(parsed.headers.get_all("Host"))
            if all(allows(origin, host) for origin in parsed.headers.get_all("Origin")):
                protocol.send_response(protocol.accept(parsed))
            else:
                protocol.send_response(protocol.reject(HTTPStatus.FORBIDDEN, FOREIGN_PAGE))
        self._flush()
        if protocol.state is not State.OPEN or not isinstance(parsed, http11.Request):
            self.stream.close()
            return None
        self.open = True
        with suppress(OSError):  # The client may be gone already.
            raw = self.stream.transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        path = unquote(parsed.path.partition("?")[0]).strip("/")
        return UpgradeRequest(path, ",".join(parsed.headers.get_all("X-Forwarded-For")))

    def hold(self) -> None:
        """The first message has come. Take no more until `proceed`."""
        self._awaited_seconds, self._holding = None, True
        self.stream.transport.pause_reading()

    def proceed(self) -> None:
        if self._holding and not self.stream.transport.is_closing():
            self._holding = False
            self.stream.transport.resume_reading()
            self.data_received(b"")

    def send(self, messages: list[bytes]) -> None:
        self.send_transcoded(self.transcoded(messages))

    def transcoded(self, messages: list[bytes]) -> list[bytes]:
        """In this client's encoding. A thread may call this."""
        return [to_json(message) for message in messages] if self.json else messages

    def send_transcoded(self, messages: list[bytes]) -> None:
        """Send in one write. A client that falls too far behind is dismissed at the next check."""
        if not self.open or self._overflowed:
            return
        data = framed(messages, self._kind)
        if self.stream.congested:
            self._largest_waiting_bytes = max(self._largest_waiting_bytes, *map(len, messages))
            if self._overflows_with(len(data)):
                return
        else:
            self._bulk_bytes, self._largest_waiting_bytes = len(data), 0
        self.stream.write(data)

    def refuse(self, code: str, message: str) -> None:
        """Say no to one message, and carry on."""
        self.send([encode(Error(code, message))])

    def dismiss(self, code: str, message: str) -> None:
        """Say why the connection ends, and end it."""
        self.close(encode(Error(code, message)), code)

    def close(self, last_message: bytes, reason: str) -> None:
        if self.open:
            self.stream.write(framed(self.transcoded([last_message]), self._kind))
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE, reason)
            self._flush()
            self._end(reason)

    def check_timeouts(self, seconds: float) -> None:
        self._frames_at_checks.append(self._frames)
        self._frames_allowed = self._frames_at_checks[0] + MAX_MESSAGES_IN_WINDOW
        if not self._holding:  # Nothing is read meanwhile, so the silence would be our own.
            self._quiet_seconds += seconds
        if self._awaited_seconds is not None:
            self._awaited_seconds += seconds
            if self._awaited_seconds > self._timings.hello_seconds + seconds:
                self.dismiss("hello_timeout", "no hello came in time")
        if self.open:
            self._check_signs_of_life()

    def ping(self) -> None:
        """`pinged` is true from now until the client next sends anything."""
        if self.open and not self.pinged:
            self.pinged = True
            self._protocol.send_ping(b"")
            self._flush()

    def _overflows_with(self, more_bytes: int) -> bool:
        # Beyond the bound go the write that met the congestion, with its frame, and one level.
        allowed = MAX_UNSENT_BYTES + self._bulk_bytes + self._largest_waiting_bytes
        self._overflowed |= self.stream.unsent_bytes + more_bytes > allowed
        return self._overflowed

    def _check_signs_of_life(self) -> None:
        timings, quiet = self._timings, self._quiet_seconds
        # One who neither reads nor writes has lost the network, and may yet come back.
        if quiet > (timings.stall_seconds / 2 if self.stream.stalled else timings.silence_seconds):
            self._end("silent")
            self.stream.abort()
        elif self.stream.stalled or self._overflows_with(0):
            self.dismiss("too_slow", "you did not read what the server sent; keep reading")
        elif quiet > timings.ping_seconds:
            self.ping()

    # What the stream does with it

    def congestion_changed(self) -> None:
        """The room looks at `stream.congested` before it sends a frame."""

    def stream_ended(self) -> None:
        self._end("dropped")

    def data_received(self, data: bytes) -> None:
        self._quiet_seconds, self.pinged = 0.0, False
        if self._unread:
            data, self._unread = self._unread + data, b""
        self._read_frames(data)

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
            message = whole_message(data, start, end, self._kind)
            if message is None or self._mid_message:
                self._read_unusual_frame(data[start:end])
            elif self.json:
                self._receive_json(message)
            elif self.listener:
                self.listener.received(message)
            start = end

    def _read_unusual_frame(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        self._flush()
        if protocol.close_rcvd:
            # A browser says so when its page is reloaded, or put to sleep.
            away = self.json and protocol.close_rcvd.code == CloseCode.GOING_AWAY
            self._end("away" if away else "left")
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
        if self._awaited_seconds is not None:
            self.json = not self._binary
        if self._binary == self.json:
            wanted = "JSON in text messages" if self.json else "msgpack in binary messages"
            self.refuse("bad_message", f"send {wanted}, like your hello")
        elif self.json:
            self._receive_json(self._fragments)
        else:
            self.listener.received(self._fragments)

    def _receive_json(self, text: bytes) -> None:
        try:
            message = from_json(text)
        except ProtocolError as error:
            answer = self.refuse if self._awaited_seconds is None else self.dismiss
            answer(error.code, str(error))
        else:
            if self.listener:
                self.listener.received(message)

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self.stream.write(data)

    def _end(self, reason: str) -> None:
        if not self.open:
            return
        listener, self.listener, self.open = self.listener, None, False
        self.stream.close()
        self.proceed()
        self._on_end(self, reason)
        if listener:
            listener.ended(reason)
