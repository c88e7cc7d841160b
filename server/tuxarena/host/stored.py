"""Small JSON files that outlive the server: versioned, and never half written."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import read_text
from tuxarena.formats.saving import write_atomically


class Stored(msgspec.Struct, frozen=True, kw_only=True):
    version: int


S = TypeVar("S", bound=Stored)


def read_stored(file: Path, shape: type[S], version: int, what: str) -> S | None:
    """The file's content, or None if the file is missing or blank. Raises a TuxarenaError."""
    if not file.exists():
        return None
    text = read_text(file).require()
    if not text.strip():
        return None
    try:
        if msgspec.json.decode(text, type=Stored).version > version:
            raise TuxarenaError(f"{file} was written by a newer tuxarena; upgrade to use it")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise TuxarenaError(
            f"{file} is damaged, or is not {what} ({error}); mend it or move it away"
        ) from error


def write_stored(file: Path, content: Stored) -> None:
    """Replace the file in one step. Raises OSError, and then the old one is intact."""
    write_atomically(file, msgspec.json.format(msgspec.json.encode(content)) + b"\n")


def require_writable(folder: Path) -> None:
    """Make a folder, so as to learn now and not in mid-game that it cannot be written to."""
    if folder.is_file():
        raise TuxarenaError(f"{folder} is a file, where a folder is needed")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise TuxarenaError(f"cannot write to the folder {folder}")
