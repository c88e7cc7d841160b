"""Recordings on their way to the disk. Whatever happens to one, the game goes on."""

import errno
import queue
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock, Thread
from time import monotonic
from typing import BinaryIO

from tuxarena.host.logs import RoomLog
from tuxarena.host.stored import require_writable
from tuxarena.matches.match import Match
from tuxarena.matches.recording import SUFFIX, Recorder

MAX_WAITING_BLOCKS = 120
OUR_FILES = re.compile(rf".+-\d{{8}}-\d{{6}}-[0-9a-f]{{4}}{re.escape(SUFFIX)}")

CreateFile = Callable[[Path], BinaryIO]


def _create(path: Path) -> BinaryIO:
    return path.open("xb")


class Archive:
    """A folder of recordings. To stay under its limit, it deletes the oldest that are finished."""

    def __init__(self, folder: Path, limit_bytes: int | None, create: CreateFile = _create) -> None:
        require_writable(folder)
        self.create = create
        self._folder = folder
        self._limit_bytes = limit_bytes
        self._tapes: list[Tape] = []
        self._lock = Lock()
        found = [path for path in folder.iterdir() if OUR_FILES.fullmatch(path.name)]
        found.sort(key=lambda path: path.stat().st_mtime)
        self._finished = {path: path.stat().st_size for path in found}
        self._used_bytes = sum(self._finished.values())

    def record(self, room: str, match: Match, log: RoomLog) -> "Tape":
        name = f"{room}-{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}{SUFFIX}"
        tape = Tape(self, self._folder / name, match, log)
        self._tapes = [*(other for other in self._tapes if other.writer.is_alive()), tape]
        return tape

    def wait(self, seconds: float) -> None:
        """Block until every recording that was closed is on the disk, or time is up."""
        deadline = monotonic() + seconds
        for tape in self._tapes:
            tape.writer.join(max(0, deadline - monotonic()))

    def reserve(self, size: int) -> None:
        """Make room for more bytes. Raises OSError."""
        with self._lock:
            while self._limit_bytes and self._used_bytes + size > self._limit_bytes:
                if not self._finished:
                    raise OSError(errno.ENOSPC, "the limit on space for recordings is reached")
                self._delete(next(iter(self._finished)))
            self._used_bytes += size

    def shelve(self, path: Path, size: int) -> None:
        with self._lock:
            self._finished[path] = size

    def discard(self, path: Path) -> None:
        with self._lock, suppress(OSError):
            self._delete(path)

    def _delete(self, path: Path) -> None:
        self._used_bytes -= self._finished.pop(path, 0)
        path.unlink(missing_ok=True)


class Tape:
    """One recording, with a thread of its own so that one slow file holds up no other."""

    def __init__(self, archive: Archive, path: Path, match: Match, log: RoomLog) -> None:
        self.stopped = False
        """It ended early. What was written before can still be played."""
        self._archive = archive
        self._path = path
        self._log = log
        self._keep = True
        self._blocks: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._recorder = Recorder(match, self._enqueue)
        self.writer = Thread(target=self._write, name="recording", daemon=True)
        self.writer.start()
        log.info("recording to %s", path)

    def close(self, keep: bool = True) -> None:
        self._keep = keep
        try:
            self._recorder.close()
        finally:
            self._blocks.put(None)

    def _enqueue(self, block: bytes) -> None:
        if self._blocks.qsize() >= MAX_WAITING_BLOCKS:
            self._stop("the disk cannot keep up")
        if not self.stopped:
            self._blocks.put(block)

    def _stop(self, reason: str) -> None:
        if not self.stopped:
            self.stopped = True
            self._log.error(
                "the recording %s has stopped, and play goes on: %s", self._path, reason
            )

    def _write(self) -> None:
        size = 0
        try:
            with self._archive.create(self._path) as file:
                while (block := self._blocks.get()) is not None:
                    self._archive.reserve(len(block))
                    size += len(block)
                    file.write(block)
                    file.flush()
        except OSError as error:
            self._stop(error.strerror or str(error))
            with suppress(queue.Empty):
                while True:
                    self._blocks.get_nowait()
        self._archive.shelve(self._path, size)
        if not self._keep:
            self._archive.discard(self._path)
