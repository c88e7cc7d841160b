"""The one way to store a file that people would miss: a save, a ban list or their settings."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import read_text

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_SECONDS = 3
PREVIOUS_SUFFIX = ".bak"

Edit = Callable[[str | None], str]
"""From a file's text, or None if there is no file, to its new text. May raise a TuxarenaError."""


class InUseError(TuxarenaError):
    """Another process holds the file's lock."""


class StoredFile:
    """A text file that is never half written, and that several processes can share.

    A change is an edit of whatever the file holds at that moment, made under a lock, so no process
    undoes another's. An edit that could not be written is kept, and `flush` tries it again.
    All methods but `stage` may wait for the disk, and can be called from any thread.
    """

    def __init__(self, path: Path, keep_previous: bool = False, private: bool = False) -> None:
        """A private file is made readable by its owner alone."""
        self.path = path
        self._new_mode = 0o600 if private else 0o666
        self._keep_previous = keep_previous
        self._edits: list[Edit] = []
        self._claim: BaseFileLock | None = None
        self._one_thread = RLock()

    @property
    def unsaved(self) -> bool:
        return bool(self._edits)

    @property
    def previous(self) -> Path:
        """Where its previous version is kept, if it is."""
        file = self.path.resolve()
        return file.with_name(file.name + PREVIOUS_SUFFIX)

    def read(self) -> str | None:
        """The text, with the edits that are still unsaved. Raises a TuxarenaError."""
        with self._one_thread:
            return self._edited(list(self._edits))

    def stage(self, edit: Edit) -> None:
        """Note an edit for the next `flush`."""
        self._edits.append(edit)

    def flush(self) -> None:
        """Write the staged edits. Raises a TuxarenaError, and then the file is as it was."""
        with self._one_thread:
            if not (edits := list(self._edits)):
                return
            with self._explaining(), self._claim or self._new_lock():
                self._write(self._edited(edits) or "")
            del self._edits[: len(edits)]

    def claim(self) -> None:
        """Keep every other process from writing, until `release`. Raises a TuxarenaError."""
        with self._one_thread, self._explaining():
            if self._claim is None:
                lock = self._new_lock()
                lock.acquire()
                self._claim = lock

    def release(self) -> None:
        with self._one_thread:
            if self._claim:
                self._claim.release()
                self._claim = None

    def _edited(self, edits: list[Edit]) -> str | None:
        with self._explaining("read"):
            text = read_text(self.path).require() if self.path.exists() else None
        for edit in edits:
            text = edit(text)
        return text

    def _new_lock(self) -> "BaseFileLock":
        from filelock import FileLock  # It is slow to import, and most runs store nothing.

        file = self.path.resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        # The lock's file stays and is empty. Whoever runs the server next may be another user.
        lock = file.with_name(f".{file.name}.lock")
        return FileLock(lock, LOCK_SECONDS, mode=0o666, thread_local=False)

    def _write(self, text: str) -> None:
        file = self.path.resolve()
        if self._keep_previous and file.exists():
            _replace(self.previous, file.read_bytes(), file, self._new_mode)
        _replace(file, text.encode(), file, self._new_mode)

    @contextmanager
    def _explaining(self, verb: str = "write") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, TimeoutError) and error.errno is None:  # That is filelock's.
                raise InUseError(f"{self.path} is in use by another process") from error
            file = error.filename if str(error.filename).endswith(".lock") else self.path
            raise TuxarenaError(f"cannot {verb} {file}: {error.strerror}") from error


def _replace(file: Path, content: bytes, like: Path, new_mode: int) -> None:
    """Replace a file in one step, with the owner and the permissions of `like` if that exists."""
    draft = file.with_name(f".{file.name}.new")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=new_mode)) as stream:
            if like.exists():
                _copy_permissions(like, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Not every system can open a folder, or sync one.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_permissions(source: Path, target: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        with suppress(PermissionError):  # Only root can give a file away.
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    shutil.copymode(source, target)
