"""Readers for the files that people write by hand. Only the names in `__all__` are public."""

import os
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, load_level, locate
from tuxarena.formats.problems import DataError

__all__ = ["DataError", "TuxarenaError", "read_level"]


def read_level(
    map: str | os.PathLike[str], mode: str | None = None, data: str | os.PathLike[str] | None = None
) -> Level[Any]:
    """Read a map of any game as `serve --map MAP --mode MODE --data DIR` would.

    Raises a DataError that lists the problems of a broken file, and a TuxarenaError if there is
    no such map or mode.
    """
    return load_level(locate(os.fspath(map), None if data is None else Path(data)), mode)
