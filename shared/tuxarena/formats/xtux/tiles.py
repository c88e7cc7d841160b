"""Tile tables: what each key of a map's grids looks like, and what it stops."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

TILE_PX: Final = 64
NOTHING = " "
"""An empty cell of an OBJECT, TOPLEVEL or EVENT grid, however the file spelled it."""

Cell = tuple[int, int]
"""A tile's column and row."""


class Clip(IntEnum):
    """A tile blocks every entity whose own level is no higher than the tile's."""

    NOCLIP = 0
    AICLIP = 1
    GROUNDCLIP = 2
    ALLCLIP = 3


@dataclass(frozen=True, slots=True)
class Tile:
    image: str
    clip: Clip
    line: int = 1
    replaces: int | None = None
    """The line of an earlier entry with the same key."""


@dataclass(frozen=True, slots=True)
class Table:
    """Tiles by key. The TOPLEVEL grid uses the keys of `objects`."""

    base: Mapping[str, Tile]
    objects: Mapping[str, Tile]
    comments: tuple[int, ...] = ()
    """The lines that were skipped as comments, though XTux has them replace a tile."""
