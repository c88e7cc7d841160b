"""Finding the nearest place where a body can stand, at a cost that no map can raise."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, inf
from typing import Final

from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.geometry import Build, Point, ground_top

NEAR_TILES: Final = 24
MAX_WORK: Final = 12_000
"""For trying the places nearby, and as much again for those further off."""


class SpotSearch:
    """One search, for a body at a clip level."""

    def __init__(
        self,
        clips: Sequence[bytes],
        build: Build,
        level: int,
        blocks: Callable[[float, float], bool],
    ) -> None:
        self._clips = clips
        self._blocks = blocks
        self._build = build
        self._level = level
        self._best: Point | None = None
        self._least = inf
        self.work = 0
        """What it has cost, in the units in which a tick counts its work."""

    def nearest(self, x: float, y: float) -> Point | None:
        """It tries every tile nearby, and failing that, the nearest open ones of each row."""
        if not self._blocks(x, y):
            return x, y
        x = min(max(x, 0), len(self._clips[0]) * TILE_PX - 1)
        y = min(max(y, 0), len(self._clips) * TILE_PX - 1)
        column, row = int(x) // TILE_PX, int(y + ground_top(self._build.height)) // TILE_PX
        for radius in range(NEAR_TILES + 1):
            if (radius - 1) * TILE_PX > self._least or self.work >= MAX_WORK:
                break
            self.work += 4 * radius
            self._try(self._ring(column, row, radius), x, y, MAX_WORK)
        if self._best is None:
            cells = sorted(self._open_in_each_row(column), key=lambda at: dist(at, (column, row)))
            self.work += 12 * len(self._clips)
            self._try(cells, x, y, self.work + MAX_WORK)
        return self._best

    def _try(self, cells: Iterable[Cell], x: float, y: float, limit: int) -> None:
        build = self._build
        for cell in cells:
            if self.work >= limit:
                return
            self.work += 16
            for spot in _spots_in(cell, build, x, y):
                if dist(spot, (x, y)) < self._least:
                    self.work += 10 + build.width * build.height // TILE_PX**2 // 16
                    if not self._blocks(*spot):
                        self._best, self._least = spot, dist(spot, (x, y))

    def _ring(self, column: int, row: int, radius: int) -> Iterator[Cell]:
        """The open tiles on the edge of a square."""
        for y in range(max(0, row - radius), min(len(self._clips), row + radius + 1)):
            stride = 1 if abs(y - row) == radius else 2 * radius
            for x in range(column - radius, column + radius + 1, stride):
                if 0 <= x < len(self._clips[0]) and self._clips[y][x] < self._level:
                    yield x, y

    def _open_in_each_row(self, column: int) -> Iterator[Cell]:
        """Where a stretch starts that is wide enough, on each side of a column."""
        is_open = bytes(clip < self._level for clip in range(256))
        stretch = b"\1" * (self._build.width // TILE_PX + 1)
        for y, clips in enumerate(self._clips):
            row = clips.translate(is_open)
            for x in (row.rfind(stretch, 0, column + len(stretch)), row.find(stretch, column)):
                if x >= 0:
                    yield x, y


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
