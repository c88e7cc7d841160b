"""One client's socket. Sending never waits, and it knows when the other end has stalled."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol, cast

from tuxarena.host.limits import Timings


@dataclass(slots=True)
class Traffic:
    """Totals over all sockets, as plain numbers because they change with every message."""

    bytes_received: int = 0
    bytes_sent: int = 0
    frames_dropped: int = 0


class StreamHandler(Protocol):
    """What is spoken on a stream: HTTP at first, and perhaps then WebSocket."""

    def data_received(self, data: bytes) -> None: ...
    def congestion_changed(self) -> None: ...
    def check_timeouts(self, seconds: float) -> None: ...
    def stream_ended(self) -> None: ...


class StreamObserver(Protocol):
    def opened(self, stream: "Stream") -> None:
        """Must give the stream its handler."""

    def closed(self, stream: "Stream") -> None: ...


class Stream(asyncio.Protocol):
    """Lasts as long as its socket, and gives what arrives to its present `handler`."""

    handler: StreamHandler
    transport: asyncio.Transport

    def __init__(self, observer: StreamObserver, timings: Timings, traffic: Traffic) -> None:
        self.peer = ""
        self.congested = False
        """Whether something written earlier is still waiting for room in the kernel."""
        self.closing = False
        self.timings = timings
        self._observer = observer
        self._traffic = traffic
        self._written = 0
        self._passed_on = 0
        self._stalled_seconds = 0.0
        self._lingered_seconds = 0.0

    @property
    def unsent_bytes(self) -> int:
        return self.transport.get_write_buffer_size()

    @property
    def stalled(self) -> bool:
        return self._stalled_seconds > self.timings.stall_seconds

    # What its handler does with it

    def write(self, data: bytes) -> None:
        if not self.closing and not self.transport.is_closing():
            self._written += len(data)
            self._traffic.bytes_sent += len(data)
            self.transport.write(data)

    def close(self) -> None:
        """Close once all that was written has been sent."""
        if not self.closing:
            self.closing = True
            self._close_if_sent()

    def abort(self) -> None:
        self.transport.abort()

    def check_timeouts(self, seconds: float) -> None:
        """Act on the deadlines, given that `seconds` have passed."""
        passed_on = self._written - self.unsent_bytes
        stalled = self.congested and passed_on == self._passed_on
        self._stalled_seconds = self._stalled_seconds + seconds if stalled else 0
        self._passed_on = passed_on
        if not self.closing:
            self.handler.check_timeouts(seconds)
            return
        if not self.congested:
            self._lingered_seconds += seconds
        if self.stalled or self._lingered_seconds > self.timings.linger_seconds:
            self.abort()

    def _close_if_sent(self) -> None:
        if self.congested or self.transport.is_closing():
            return
        # Closing outright with input still coming would reset the connection, and lose the output.
        if self.transport.can_write_eof():
            with suppress(OSError):
                self.transport.write_eof()
        else:
            self.transport.close()

    # What the event loop does with it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(high=1, low=0)
        self.peer = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._observer.opened(self)

    def data_received(self, data: bytes) -> None:
        self._traffic.bytes_received += len(data)
        if not self.closing:
            self.handler.data_received(data)

    def pause_writing(self) -> None:
        self.congested = True
        self.handler.congestion_changed()

    def resume_writing(self) -> None:
        self.congested = False
        self.handler.congestion_changed()
        if self.closing:
            # A transport may not be closed from inside its own write.
            asyncio.get_running_loop().call_soon(self._close_if_sent)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closing = True
        self.handler.stream_ended()
        self._observer.closed(self)
