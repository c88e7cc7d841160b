"""Telling whether files have changed."""

from collections.abc import Iterable
from pathlib import Path

Mtimes = dict[Path, tuple[int, int, int] | None]


def mtimes_of(paths: Iterable[Path]) -> Mtimes:
    mtimes: Mtimes = {}
    for path in paths:
        try:
            status = path.stat()
            mtimes[path] = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError:
            mtimes[path] = None
    return mtimes
