"""What the host needs of the browser client, which it may not import."""

from pathlib import Path
from typing import Literal, Protocol

from tuxarena.formats.levels import PackedLevel

Product = Literal["digest", "preview"]
"""What is built from a level: all that a page needs to show it, or a picture of it."""


class BrowserClient(Protocol):
    """Its methods are slow, and are called in threads."""

    @property
    def folder(self) -> Path:
        """Holds index.html, main.js and all that they load."""

    def version(self) -> str:
        """Changes whenever a file in the folder does, or what `build` would give."""

    def build(self, product: Product, level: PackedLevel, seconds: float) -> bytes:
        """Gives up after that long. Raises a TuxarenaError or OSError."""
