"""Writing frames no faster than the terminal takes them."""

from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic
from typing import BinaryIO

MOST_UNANSWERED = 4
ANSWER_SECONDS = 2
WHERE_IS_THE_CURSOR = b"\x1b[m\x1b[2;1H\x1b[6n"
"""Asked from the second row, since an answer from the first would read as a function key."""


class FrameWriter:
    """A write never holds the game up: while the terminal is behind, `ready` is false.

    Over SSH a write succeeds long before it is shown. So each frame ends in a question, if the
    terminal answers those, and only a few may be unanswered.
    """

    def __init__(
        self, stream: BinaryIO, frame_seconds: float, bytes_per_second: float, *, asks: bool
    ) -> None:
        self.unanswered = 0
        self._stream = stream
        self._frame_seconds = frame_seconds
        self._bytes_per_second = bytes_per_second
        self._asks = asks
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._next_at = 0.0

    @property
    def ready(self) -> bool:
        if self._writing and not self._writing.done():
            return False
        waited = monotonic() - self._next_at
        return waited >= (ANSWER_SECONDS if self.unanswered >= MOST_UNANSWERED else 0)

    def send(self, frame: bytes) -> None:
        """Raises the OSError of the frame before, if it had one."""
        self.drain()
        if frame and self._asks:
            frame += WHERE_IS_THE_CURSOR
            self.unanswered = min(self.unanswered + 1, MOST_UNANSWERED)
        self._next_at = monotonic() + max(self._frame_seconds, len(frame) / self._bytes_per_second)
        if frame:
            self._writing = self._writer.submit(self._write, frame)

    def answered(self) -> None:
        self.unanswered = max(self.unanswered - 1, 0)

    def drain(self) -> None:
        """Wait until all has been written."""
        writing, self._writing = self._writing, None
        if writing:
            writing.result()

    def _write(self, frame: bytes) -> None:
        self._stream.write(frame)
        self._stream.flush()
