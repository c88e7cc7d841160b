"""What lies at a point of a map, found as quickly among thousands as among a few."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, product
from operator import xor

from tuxarena.formats.mice.model import AREA_TYPES, Ground, GroundType, Point
from tuxarena.games.mice.engine import Body
from tuxarena.rules.mice.stride import PICKUP_PX

CELL_PX = 2 * PICKUP_PX
GRAIN_PX = 5
"""Cheeses or holes in one square of this size count as one."""


class Pickups:
    """Cheeses or holes."""

    def __init__(self, points: Iterable[Point]) -> None:
        self._cells: dict[tuple[float, float], list[Point]] = defaultdict(list)
        for point in {(p.x // GRAIN_PX, p.y // GRAIN_PX): p for p in points}.values():
            for dx, dy in product((-PICKUP_PX, PICKUP_PX), repeat=2):
                self._cells[(point.x + dx) // CELL_PX, (point.y + dy) // CELL_PX].append(point)

    def reached_by(self, body: Body) -> Sequence[Point]:
        x, y = body.x, body.y
        near = self._cells.get((x // CELL_PX, y // CELL_PX))
        if near is None:
            return ()
        return [each for each in near if (each.x - x) ** 2 + (each.y - y) ** 2 <= PICKUP_PX**2]


class Spans:
    """Stretches of one axis, each given as its bit, its middle and its length."""

    def __init__(self, spans: Iterable[tuple[int, float, float]]) -> None:
        edges = sorted(
            (middle + side * length / 2, bit) for bit, middle, length in spans for side in (-1, 1)
        )
        self._edges = [edge for edge, _ in edges]
        self._between = list(accumulate((bit for _, bit in edges), xor, initial=0))

    def over(self, place: float) -> int:
        return self._between[bisect_right(self._edges, place)]


class Areas:
    """The water and the cobwebs, whose angles are only for show.

    A set of them is a number, in which bit n stands for ground n of the map.
    """

    def __init__(self, grounds: Sequence[Ground]) -> None:
        areas = [(1 << n, each) for n, each in enumerate(grounds) if each.type in AREA_TYPES]
        self.water = sum(bit for bit, each in areas if each.type is GroundType.WATER)
        self.webs = sum(bit for bit, each in areas if each.type is GroundType.COBWEB)
        self._across = Spans((bit, each.x, each.width) for bit, each in areas)
        self._down = Spans((bit, each.y, each.height) for bit, each in areas)
        self.exist = bool(areas)
        """Whether the map began with any."""

    def around(self, body: Body) -> int:
        return self._across.over(body.x) & self._down.over(body.y)

    def remove(self, ground_index: int) -> None:
        self.water &= ~(1 << ground_index)
        self.webs &= ~(1 << ground_index)
