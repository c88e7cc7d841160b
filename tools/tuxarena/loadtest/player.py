"""One simulated player. To be cheap, it reads no more of a frame than its `ack`."""

import asyncio
from collections import deque
from random import Random
from time import monotonic

import msgspec
from msgspec.structs import replace
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State

from tuxarena.link.joining import JoinedSocket
from tuxarena.loadtest.inputs import RANDOM_INPUTS
from tuxarena.loadtest.measurements import Measurements
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import HeldInput

TURNS_PER_SECOND = 2
MAX_UNANSWERED_INPUTS = 1000


class _MessageHeader(msgspec.Struct):
    type: str
    ack: int = 0
    code: str | None = None


_decode_header = msgspec.msgpack.Decoder(_MessageHeader).decode


class SimulatedPlayer(asyncio.Protocol):
    """Takes a seat's socket over from websockets' asyncio layer, and so needs no task."""

    def __init__(self, seat: JoinedSocket, measurements: Measurements, rng: Random) -> None:
        self.welcome = seat.welcome
        self.measurements = measurements
        self.random_input = RANDOM_INPUTS.get(seat.welcome.game)
        self.ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        """Why the connection ended: the code of the server's last `error`, or `dropped`."""
        self._rng = rng
        self._websocket = seat.socket.protocol
        self._transport = seat.socket.transport
        self._held = HeldInput()
        self._seq = 0
        self._unanswered: deque[tuple[int, float]] = deque(maxlen=MAX_UNANSWERED_INPUTS)
        self._fragments = b""
        self._framed_at = monotonic()
        self._last_error: str | None = None
        if self._transport.is_closing():
            self.connection_lost(None)
        else:
            self._transport.set_protocol(self)
            self._transport.resume_reading()

    def press(self) -> None:
        """Send this tick's input, unless the server has yet to take the last."""
        if not self.random_input or not self._open or self._transport.get_write_buffer_size():
            return
        if self._seq % max(1, self.welcome.tick_rate // TURNS_PER_SECOND) == 0:
            self._held = self.random_input(self._rng)
        self._seq += 1
        self._unanswered.append((self._seq, monotonic()))
        self._websocket.send_binary(encode(replace(self._held, seq=self._seq)))
        self._flush()

    def count_waiting(self) -> None:
        """At the end, count what is overdue. Otherwise a server that had hung would look prompt."""
        now = monotonic()
        if self.random_input and self._open and now - self._framed_at > 1 / self.welcome.tick_rate:
            self.measurements.gaps.add(now - self._framed_at)
            self._answered(self._seq, now)

    def leave(self) -> None:
        if self._open:
            self._websocket.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()

    def drop(self) -> None:
        """End as a broken network does, with no close frame."""
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self.measurements.bytes_received += len(data)
        self._websocket.receive_data(data)
        for frame in self._websocket.events_received():
            if isinstance(frame, Frame) and frame.opcode in (Opcode.BINARY, Opcode.CONT):
                self._fragments += frame.data
                if frame.fin:
                    self._take_message()
        self._flush()
        if self._websocket.close_rcvd:
            self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set_result(self._last_error or "dropped")

    @property
    def _open(self) -> bool:
        return self._websocket.state is State.OPEN and not self._transport.is_closing()

    def _take_message(self) -> None:
        data, self._fragments = self._fragments, b""
        try:
            message = _decode_header(data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._last_error = "unreadable"
            self.drop()
            return
        self._last_error = message.code if message.type == "error" else None
        if message.type == "state":
            now = monotonic()
            self.measurements.frames[self] += 1
            if self.random_input:
                self.measurements.gaps.add(now - self._framed_at)
            self._framed_at = now
            self._answered(message.ack, now)

    def _answered(self, ack: int, now: float) -> None:
        while self._unanswered and self._unanswered[0][0] <= ack:
            self.measurements.delays.add(now - self._unanswered.popleft()[1])

    def _flush(self) -> None:
        data = b"".join(self._websocket.data_to_send())
        if data and not self._transport.is_closing():
            self.measurements.bytes_sent += len(data)
            self._transport.write(data)
