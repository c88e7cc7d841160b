"""Where one body can stand, and what it would cost to stand there.

A spot is the fewest tiles that the body's ground box fits in, named by the top-left one. For most
bodies that is one tile. A body can walk between two places just when a chain of spots joins them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import floor, sqrt
from typing import Final

from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.protocol.xtux import EventInfo, KindInfo
from tuxarena.rules.xtux.geometry import Point, ground_box, ground_top
from tuxarena.rules.xtux.terrain import Terrain, cells_under

Spot = Cell

PENALTIES = {
    events.LookAt.TYPE: 2,
    events.Damage.TYPE: 12,
    events.Trigger.TYPE: 30,
    events.LoseWeapons.TYPE: 60,
    events.EndLevel.TYPE: 1000,
    events.CompleteObjective.TYPE: 1000,
}
"""The detour, in tiles, that is worth making so as not to set an event off in passing."""
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
COLUMN_STEP: Final = 100_003
"""Between the numbers of two spots side by side. It is far more than any map has rows."""
_ROW_ZERO: Final = COLUMN_STEP // 2


def number_of(spot: Spot) -> int:
    """Numbers sort as spots do, and a search is much quicker with them."""
    x, y = spot
    return x * COLUMN_STEP + _ROW_ZERO + (y if -_ROW_ZERO < y < _ROW_ZERO else _ROW_ZERO)


def spot_of(number: int) -> Spot:
    return number // COLUMN_STEP, number % COLUMN_STEP - _ROW_ZERO


class WalkGrid:
    def __init__(self, tiles: Terrain, kind: KindInfo, obstacles: Iterable[EventInfo]) -> None:
        """`tiles` has no doors. The obstacles are the shut doors and the other armed events."""
        self.kind = kind
        self._tiles = tiles
        self._cliplevel = int(kind.cliplevel)
        self._columns = kind.width // TILE_PX + 1
        self._rows = (kind.height - ground_top(kind.height)) // TILE_PX + 1
        self._shut: set[Spot] = set()
        self._penalties: dict[Spot, int] = {}
        self.teleports: set[Spot] = set()
        self._teleports_to: dict[Spot, list[Spot]] = defaultdict(list)
        self._ways_in: dict[int, list[tuple[int, float]]] = {}
        self._avoided: set[Cell] = set()
        for event in obstacles:
            self._add_obstacle(event)

    def spot_at(self, feet: Point) -> Spot:
        return (
            floor(feet[0] / TILE_PX - (self._columns - 1) / 2),
            floor(feet[1] / TILE_PX - (self._rows - 1) / 2),
        )

    def middle_of(self, spot: Spot) -> Point:
        return (spot[0] + self._columns / 2) * TILE_PX, (spot[1] + self._rows / 2) * TILE_PX

    def spots_on(self, cells: Iterable[Cell]) -> list[Spot]:
        """Those that cover any of the cells, whether or not the body fits there."""
        columns, rows = range(self._columns), range(self._rows)
        return [(x - left, y - up) for x, y in cells for left in columns for up in rows]

    def fits(self, spot: Spot) -> bool:
        x, y = spot
        return spot not in self._shut and not self._tiles.stops(
            self._cliplevel, True, x, y, x + self._columns - 1, y + self._rows - 1
        )

    def is_plain(self, spot: Spot) -> bool:
        """Whether the body fits there, and sets off nothing that matters."""
        return spot not in self._penalties and spot not in self.teleports and self.fits(spot)

    def avoided_under(self, x: float, y: float) -> set[Cell]:
        """The penalised cells and teleports that the body would touch with its corner at (x, y)."""
        if not self._avoided:
            return set()
        left, top, right, bottom = cells_under(ground_box(self.kind, x, y))
        return self._avoided.intersection(product(range(left, right + 1), range(top, bottom + 1)))

    def ways_in(self, number: int) -> list[tuple[int, float]]:
        """By number, the spots from which one step leads to one, and each step's cost in tiles."""
        ways = self._ways_in.get(number)
        if ways is None:
            ways = self._ways_in[number] = [
                (number_of(source), length + self._penalties.get(source, 0))
                for source, length in self._steps_to(spot_of(number))
            ]
        return ways

    def _steps_to(self, spot: Spot) -> Iterator[tuple[Spot, float]]:
        x, y = spot
        plain = set()
        for dx, dy in SIDES:
            side = x + dx, y + dy
            if side not in self.teleports and self.fits(side):
                yield side, 1.0
                if side not in self._penalties:
                    plain.add((dx, dy))
        for dx, dy in CORNERS if self.fits(spot) else ():
            if (dx, 0) in plain and (0, dy) in plain and self.is_plain((x + dx, y + dy)):
                yield (x + dx, y + dy), sqrt(2)
        for teleport in self._teleports_to.get(spot, ()):
            yield teleport, 1.0

    def _add_obstacle(self, event: EventInfo) -> None:
        spots = self.spots_on(event.cells)
        if event.type == events.Door.TYPE:
            self._shut.update(spots)
            return
        self._avoided.update(event.cells)
        if event.to is None:
            self._penalties.update(dict.fromkeys(spots, PENALTIES[event.type]))
            return
        self.teleports.update(spots)
        if corner := self._tiles.free_spot(self.kind, event.to[0] * TILE_PX, event.to[1] * TILE_PX):
            left, top, right, bottom = ground_box(self.kind, *corner)
            self._teleports_to[self.spot_at(((left + right) / 2, (top + bottom) / 2))] += spots


def is_obstacle(event: EventInfo, active: bool) -> bool:
    if event.type == events.Door.TYPE:
        return not active
    if event.type == events.Damage.TYPE:
        return active and (event.amount or 0) > 0
    return active and (event.type in PENALTIES or event.to is not None)
