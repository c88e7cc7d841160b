"""The clip grid, with the doors that are shut laid over it."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, floor, inf
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.tiles import TILE_PX, Cell, Clip
from tuxarena.rules.xtux.geometry import Box, Build, Point, ground_box, ground_top

_FROM_DIGITS: Final = bytes.maketrans(b"0123", bytes(Clip))
_TO_DIGITS: Final = bytes.maketrans(bytes(Clip), b"0123")


class Terrain:
    __slots__ = ("clips", "columns", "for_goodies", "for_others", "rows")

    def __init__(self, clips: Sequence[bytes]) -> None:
        self.clips = clips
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
        for row in range(top, bottom + 1):
            for clip in grid[row][left : right + 1]:
                if clip >= level:
                    return True
        return False

    def blocks(self, build: Build, x: float, y: float, level: int | None = None) -> bool:
        """Whether a body cannot stand at (x, y), at its kind's clip level unless one is given."""
        level = build.cliplevel if level is None else level
        goodie = build.class_ is EntityClass.GOODIE
        return self.stops(level, goodie, *cells_under(ground_box(build, x, y)))

    def free_spot(self, build: Build, x: float, y: float, level: int | None = None) -> Point | None:
        """The nearest place to (x, y) where a body can stand, if the map has any."""
        level = build.cliplevel if level is None else level
        if not self.blocks(build, x, y, level):
            return x, y
        x = min(max(x, 0), self.columns * TILE_PX - 1)
        y = min(max(y, 0), self.rows * TILE_PX - 1)
        column, row, _, _ = cells_under(ground_box(build, x, y))
        best, least = None, inf
        for radius in range(max(self.columns, self.rows, row) + 1):
            if (radius - 1) * TILE_PX > least:
                break
            for cell in self._ring(column, row, radius, level):
                for spot in _spots_in(cell, build, x, y):
                    if dist(spot, (x, y)) < least and not self.blocks(build, *spot, level):
                        best, least = spot, dist(spot, (x, y))
        return best

    def _ring(self, column: int, row: int, radius: int, level: int) -> Iterator[Cell]:
        """The open tiles on the edge of a square."""
        for y in range(max(0, row - radius), min(self.rows, row + radius + 1)):
            stride = 1 if abs(y - row) == radius else 2 * radius
            for x in range(column - radius, column + radius + 1, stride):
                if 0 <= x < self.columns and self.clips[y][x] < level:
                    yield x, y


def cells_under(box: Box) -> tuple[int, int, int, int]:
    """The first column and row that a box touches, and the last."""
    left, top, right, bottom = box
    return (
        floor(left) // TILE_PX,
        floor(top) // TILE_PX,
        floor(right) // TILE_PX,
        floor(bottom) // TILE_PX,
    )


def _spots_in(cell: Cell, build: Build, x: float, y: float) -> Iterator[Point]:
    """The places nearest to (x, y) that put the corner of a ground box in a cell."""
    above = ground_top(build.height)
    for left in _places_along(cell[0], x, build.width):
        for top in _places_along(cell[1], y + above, build.height - above):
            if top >= above:
                yield left, top - above


def _places_along(index: int, wanted: float, size: int) -> tuple[float, float]:
    """In one column or row: the nearest start, and the nearest that spans the fewest tiles."""
    first, last = index * TILE_PX, index * TILE_PX + TILE_PX - 1
    nearest = max(wanted, first)
    return min(nearest, last), min(nearest, last - size % TILE_PX)
