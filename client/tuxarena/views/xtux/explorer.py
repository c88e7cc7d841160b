"""A walk round the whole level, always to the district that was left longest ago."""

from itertools import product
from math import dist, inf

from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.geometry import Point
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.paths import Paths

DISTRICT_TILES = 6
MOST_TRIES = 4
"""Districts considered in one call, so that a level of sealed rooms holds up no tick."""


class Explorer:
    def __init__(self, columns: int, rows: int) -> None:
        self._columns, self._rows = columns, rows
        self._left_at: dict[Cell, int] = {}
        """The last tick in each district, which is named by its top-left tile."""
        self._stop: Cell | None = None

    def push(self, walker: Entity, paths: Paths, tick: int) -> Point:
        """The `move` towards the next stop."""
        here = paths.grid.spot_at(walker.feet)
        self._left_at[_district_of(here)] = tick
        for _ in range(MOST_TRIES):
            stop = self._stop
            if stop is not None and TILE_PX < paths.length(walker, (stop,)) < inf:
                return paths.push(walker, (stop,), paths.grid.middle_of(stop))
            self._stop = self._next_stop(here, paths, tick)
        return 0.0, 0.0

    def _next_stop(self, here: Cell, paths: Paths, tick: int) -> Cell | None:
        columns, rows = self._columns, self._rows
        districts = product(range(0, columns, DISTRICT_TILES), range(0, rows, DISTRICT_TILES))
        x, y = min(districts, key=lambda each: (self._left_at.get(each, -1), dist(each, here)))
        self._left_at[x, y] = tick
        spots = product(range(x, x + DISTRICT_TILES), range(y, y + DISTRICT_TILES))
        middle = x + DISTRICT_TILES // 2, y + DISTRICT_TILES // 2
        plain = (spot for spot in spots if paths.grid.is_plain(spot) and dist(spot, here) > 1)
        return min(plain, key=lambda spot: dist(spot, middle), default=None)


def _district_of(cell: Cell) -> Cell:
    return cell[0] - cell[0] % DISTRICT_TILES, cell[1] - cell[1] % DISTRICT_TILES
