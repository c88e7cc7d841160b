"""What the host needs of the browser client, which it may not import."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, Protocol

from tuxarena.formats.levels import PackedLevel

Product = Literal["digest", "preview"]
"""What is built from a level: all that a page needs to show it, or a picture of it."""


class Replay(Protocol):
    """A recording, as the files that the page's viewer fetches."""

    def __getitem__(self, path: str) -> bytes: ...
    def levels(self) -> list[PackedLevel]: ...


class BrowserClient(Protocol):
    """Its methods are slow, and are called in threads."""

    @property
    def folder(self) -> Path:
        """Holds index.html, main.js and all that they load."""

    def version(self) -> str:
        """Changes whenever a file in the folder does, or what `build` would give."""

    def build(self, product: Product, level: PackedLevel, seconds: float) -> bytes:
        """Gives up after that long. Raises a TuxarenaError or OSError."""

    def open_replay(self, file: Path) -> AbstractContextManager[Replay]:
        """Raises a TuxarenaError or OSError."""
