"""A folder of recordings, and the limit on the space that they take."""

import errno
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from os import stat_result
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import BinaryIO

from tuxarena.host.logs import log
from tuxarena.host.storage.files import require_writable
from tuxarena.matches.recording import SUFFIX

OUR_FILES = re.compile(rf".+-\d{{8}}-\d{{6}}-[0-9a-f]{{4}}{re.escape(SUFFIX)}")
RECOUNT_SECONDS = 5


class Archive:
    """Deletes the oldest finished recordings, when that makes the space that a new one needs.

    Other servers may share the folder, so a recording's file is locked until it is finished.
    Its methods wait for the disk, and can be called from any thread.
    """

    def __init__(self, folder: Path, limit_bytes: int | None) -> None:
        require_writable(folder)
        self.withdrawn: set[str] = set()
        """Those that are no longer published, which the database may have yet to learn."""
        self._folder = folder
        self._limit_bytes = limit_bytes
        self._lock = Lock()
        self._used_bytes = 0
        self._recount_at = 0.0
        self._reserved_bytes = 0

    def new_path(self, room: str) -> Path:
        stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
        return self.path_of(f"{room}-{stamp}")

    def path_of(self, name: str) -> Path:
        return self._folder / f"{name}{SUFFIX}"

    def create(self, path: Path) -> BinaryIO:
        file = path.open("xb")
        if sys.platform != "win32":  # There a lock would keep readers out.
            with suppress(OSError):  # Some network drives have no locks.
                _lock(file, blocking=True)
        return file

    @contextmanager
    def space_for(self, size: int) -> Iterator[None]:
        """Surrounds the writing of more bytes. Raises OSError if they cannot fit."""
        with self._lock:
            limit = self._limit_bytes
            if limit and (self._used_bytes + size > limit or monotonic() > self._recount_at):
                self._make_space(limit - size)
            self._used_bytes += size
            self._reserved_bytes += size
        try:
            yield
        finally:
            with self._lock:
                self._reserved_bytes -= size

    def _make_space(self, allowed_bytes: int) -> None:
        """Count afresh, since the host and other servers also add, rename and remove files."""
        sizes = {path: status.st_size for path, status in self._oldest_first()}
        self._used_bytes = sum(sizes.values()) + self._reserved_bytes
        self._recount_at = monotonic() + RECOUNT_SECONDS
        excess, doomed = self._used_bytes - allowed_bytes, []
        for path, size in sizes.items():
            if excess > 0 and size and _is_finished(path):
                excess -= size
                doomed.append(path)
        if excess > 0:
            raise OSError(errno.ENOSPC, "the limit on space for recordings is reached")
        for path in doomed:
            path.unlink(missing_ok=True)
            self._used_bytes -= sizes[path]
            log.info("deleted %s, to stay under the limit on space for recordings", path)

    def _oldest_first(self) -> list[tuple[Path, stat_result]]:
        found = []
        for path in self._folder.iterdir():
            if OUR_FILES.fullmatch(path.name):
                with suppress(FileNotFoundError):
                    found.append((path, path.stat()))
        return sorted(found, key=lambda each: each[1].st_mtime_ns)


def _is_finished(path: Path) -> bool:
    with suppress(OSError):
        if sys.platform == "win32":
            path.rename(path)  # Refused, as deleting would be, while anybody has it open.
            return True
        with path.open("r+b") as file:
            return _lock(file, blocking=False)
    return False


def _lock(file: BinaryIO, blocking: bool) -> bool:
    from filelock import lock_descriptor  # It is slow to import, and most servers do not record.

    return lock_descriptor(file.fileno(), blocking=blocking)
