"""A room's recording on its way to the disk. Whatever happens to it, the game goes on."""

import asyncio
import queue
from contextlib import suppress

from tuxarena.host.logs import RoomLog
from tuxarena.host.storage.archive import Archive
from tuxarena.host.threads import in_thread
from tuxarena.matches.match import Match
from tuxarena.matches.recording import NewBlock, Recorder

MAX_WAITING_BLOCKS = 120


class RecordingFile:
    """Has a thread of its own, so that one slow file holds up no other.

    Nothing is written before `start`, so a room that nobody visits takes no space from others.
    """

    def __init__(self, archive: Archive, room: str, match: Match, log: RoomLog) -> None:
        self.stopped = False
        """It ended early. What was written before can still be played."""
        self.writing: asyncio.Future[None] | None = None
        self._archive = archive
        self._path = archive.new_path(room)
        self._log = log
        self._blocks: queue.SimpleQueue[NewBlock | None] = queue.SimpleQueue()
        self._recorder = Recorder(match, self._enqueue)

    @property
    def name(self) -> str:
        return self._path.stem

    def start(self) -> None:
        if self.writing is None:
            self._log.info("recording to %s", self._path)
            self.writing = in_thread(self._write)

    def close(self) -> None:
        try:
            self._recorder.close()
        finally:
            self._blocks.put(None)

    def _enqueue(self, block: NewBlock) -> None:
        if self._blocks.qsize() >= MAX_WAITING_BLOCKS:
            self._stop("the disk cannot keep up" if self.writing else "its queue is full")
        if not self.stopped:
            self._blocks.put(block)

    def _stop(self, reason: str) -> None:
        if not self.stopped:
            self.stopped = True
            self._log.error(
                "the recording %s has stopped, and play goes on: %s", self._path, reason
            )

    def _write(self) -> None:
        try:
            with self._archive.create(self._path) as file:
                while block := self._blocks.get():
                    chunks = block.chunks()
                    with self._archive.space_for(sum(map(len, chunks))):
                        file.writelines(chunks)
                        file.flush()
        except OSError as error:
            self._stop(error.strerror or str(error))
            with suppress(queue.Empty):
                while True:
                    self._blocks.get_nowait()
