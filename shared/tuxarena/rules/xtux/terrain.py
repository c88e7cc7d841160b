"""The clip grid, with the doors that are shut laid over it."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.tiles import TILE_PX, Cell, Clip
from tuxarena.rules.xtux.geometry import Box, Build, Point, ground_box
from tuxarena.rules.xtux.spots import SpotSearch

_GOODIE: Final = EntityClass.GOODIE
_FROM_DIGITS: Final = bytes.maketrans(b"0123", bytes(Clip))
_TO_DIGITS: Final = bytes.maketrans(bytes(Clip), b"0123")


class Terrain:
    __slots__ = ("clips", "columns", "for_goodies", "for_others", "rows")

    def __init__(self, clips: Sequence[bytes]) -> None:
        self.clips = tuple(clips)
        """The tiles alone, as `clips[row][column]`."""
        self.rows = len(clips)
        self.columns = len(clips[0]) if clips else 0
        self.for_goodies = [bytearray(row) for row in clips]
        """The same, with ALLCLIP for each door that is shut."""
        self.for_others = [bytearray(row) for row in clips]
        """Exclusive doors are left out of this one."""

    @staticmethod
    def from_digits(clips: Iterable[str]) -> "Terrain":
        """From `level.clips`, with every door open."""
        return Terrain([row.encode().translate(_FROM_DIGITS) for row in clips])

    def digits(self) -> tuple[str, ...]:
        return tuple(row.translate(_TO_DIGITS).decode() for row in self.clips)

    def set_door(self, cells: Iterable[Cell], *, exclusive: bool, shut: bool) -> None:
        for column, row in cells:
            level = Clip.ALLCLIP if shut else self.clips[row][column]
            self.for_goodies[row][column] = level
            if not exclusive:
                self.for_others[row][column] = level

    def stops(self, level: int, goodie: bool, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether any of a block of cells, its last column and row included, stops a mover."""
        if left < 0 or top < 0 or right >= self.columns or bottom >= self.rows:
            return True
        grid = self.for_goodies if goodie else self.for_others
        # Most blocks are a cell or two, which take less time to look at than a range to make.
        row = top
        while row <= bottom:
            clips, column = grid[row], left
            while column <= right:
                if clips[column] >= level:
                    return True
                column += 1
            row += 1
        return False

    def stops_in(self, level: int, goodie: bool, box: Box) -> bool:
        left, top, right, bottom = cells_under(box)
        return self.stops(level, goodie, left, top, right, bottom)

    def blocks(self, build: Build, x: float, y: float, level: int | None = None) -> bool:
        """Whether a body cannot stand at (x, y), at its kind's clip level unless one is given."""
        level = build.cliplevel if level is None else level
        goodie = build.class_ is _GOODIE
        return self.stops_in(level, goodie, ground_box(build, x, y))

    def free_spot(self, build: Build, x: float, y: float, level: int | None = None) -> Point | None:
        """The nearest place to (x, y) where a body can stand, if a bounded search finds any."""
        return self.search(build, build.cliplevel if level is None else level).nearest(x, y)

    def search(self, build: Build, level: int) -> SpotSearch:
        return SpotSearch(self.clips, build, level, lambda x, y: self.blocks(build, x, y, level))


def cells_under(box: Box) -> tuple[int, int, int, int]:
    """The first column and row that a box touches, and the last."""
    left, top, right, bottom = box
    return (
        floor(left) // TILE_PX,
        floor(top) // TILE_PX,
        floor(right) // TILE_PX,
        floor(bottom) // TILE_PX,
    )
