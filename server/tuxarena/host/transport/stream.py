"""The sending side of a socket: it never waits, and it knows when the other end has stalled."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from tuxarena.host.limits import Timings

CHUNK_BYTES = 64 * 2**10


@dataclass(slots=True)
class Traffic:
    """Totals over all sockets, as plain numbers because they change with every message."""

    bytes_received: int = 0
    bytes_sent: int = 0
    frames_dropped: int = 0


class Stream(asyncio.Protocol):
    def __init__(self, timings: Timings, traffic: Traffic) -> None:
        self.congested = False
        """Whether something written earlier is still waiting for room in the kernel."""
        self.closing = False
        self._timings = timings
        self._traffic = traffic
        self._written = 0
        self._passed_on = 0
        self._stalled_seconds = 0.0
        self._lingered_seconds = 0.0
        self._last_words: memoryview | None = None

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=1, low=0)

    def pause_writing(self) -> None:
        self.congested = True

    def resume_writing(self) -> None:
        self.congested = False
        if self._last_words is not None:
            # A transport may not be closed from inside its own write.
            asyncio.get_running_loop().call_soon(self._say_last_words)

    def abort(self) -> None:
        self._transport.abort()

    def patrol(self, seconds: float) -> None:
        """Act on the deadlines, given that `seconds` have passed."""
        passed_on = self._written - self.unsent_bytes
        stalled = self.congested and passed_on == self._passed_on
        self._stalled_seconds = self._stalled_seconds + seconds if stalled else 0
        self._passed_on = passed_on
        if self.closing and not self.congested:
            self._lingered_seconds += seconds
        if self.closing and (
            self._stalled or self._lingered_seconds > self._timings.linger_seconds
        ):
            self.abort()

    @property
    def _stalled(self) -> bool:
        return self._stalled_seconds > self._timings.stall_seconds

    def _write(self, data: bytes | memoryview) -> None:
        if not self._transport.is_closing():
            self._written += len(data)
            self._traffic.bytes_sent += len(data)
            self._transport.write(data)

    def _hang_up(self, last_words: bytes = b"") -> None:
        """Send the last words, however long, without copying them, and then close."""
        if not self.closing:
            self.closing = True
            self._last_words = memoryview(last_words)
            self._say_last_words()

    def _say_last_words(self) -> None:
        while self._last_words and not self.congested:
            chunk, self._last_words = self._last_words[:CHUNK_BYTES], self._last_words[CHUNK_BYTES:]
            self._write(chunk)
        if self._last_words is None or self.congested or self._transport.is_closing():
            return
        self._last_words = None
        # Closing outright with input still coming would reset the connection, and lose the words.
        if self._transport.can_write_eof():
            with suppress(OSError):
                self._transport.write_eof()
        else:
            self._transport.close()
