"""The shortest way from anywhere to a goal, and the push that follows it."""

from collections.abc import Container, Iterable
from heapq import heapify, heappop, heappush
from math import inf, sqrt
from typing import Final

from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.geometry import Point, feet_of
from tuxarena.views.xtux.aiming import unit_vector
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.walk_grid import COLUMN_STEP, SIDES, Spot, WalkGrid, number_of, spot_of

MAX_REMEMBERED_SPOTS = 100_000
"""Over all goals. Past this, those asked about longest ago are forgotten."""
NEGLIGIBLE_TILES: Final = 1e-6
"""The same steps in another order add up to this much more or less."""
LOOKAHEAD_PX: Final = 16
"""How far ahead a walker feels for ground that it should avoid."""

Goal = tuple[Cell, ...]
"""It is reached by touching any one of the cells."""


class PathSearch:
    """An A* search outwards from a goal, which resumes for each start that it has not yet met.

    It knows spots by their numbers.
    """

    def __init__(self, grid: WalkGrid, ends: Iterable[int]) -> None:
        self._grid = grid
        self.costs = dict.fromkeys(ends, 0.0)
        self.onwards: dict[int, int] = {}
        self._unsettled = set(self.costs)
        """The spots whose cost may yet fall."""

    def reaches(self, start: int) -> bool:
        if self._unsettled and (start in self._unsettled or start not in self.costs):
            self._spread_to(start)
        return start in self.costs

    def _spread_to(self, start: int) -> None:
        costs, onwards, unsettled = self.costs, self.onwards, self._unsettled
        x, y = start // COLUMN_STEP, start % COLUMN_STEP
        # Any spot may be no farther from the start than the nearest teleport is.
        farthest = inf
        for teleport in self._grid.teleports:
            farthest = _apart(number_of(teleport), x, y, farthest)
        frontier = [(costs[each] + _apart(each, x, y, farthest), each) for each in unsettled]
        heapify(frontier)
        while frontier:
            _, spot = heappop(frontier)
            if spot not in unsettled:
                continue
            unsettled.remove(spot)
            so_far = costs[spot]
            for source, step in self._grid.ways_in(spot):
                cost, known = so_far + step, costs.get(source)
                if known is None or cost < known - NEGLIGIBLE_TILES:
                    costs[source], onwards[source] = cost, spot
                    unsettled.add(source)
                    heappush(frontier, (cost + _apart(source, x, y, farthest), source))
            if spot == start:
                return


def _apart(number: int, x: int, y: int, most: float) -> float:
    dx, dy = number // COLUMN_STEP - x, number % COLUMN_STEP - y
    tiles = sqrt(dx * dx + dy * dy)
    return tiles if tiles < most else most


class Paths:
    """For one body, for as long as no door, teleport or hazard changes."""

    def __init__(self, grid: WalkGrid) -> None:
        self.grid = grid
        self._searches: dict[Goal, PathSearch] = {}
        self._remembered = 0
        self._cut_off: Container[int] = ()
        """All the spots from which some goal can be reached, that once could not be."""

    def length(self, walker: Entity, goal: Goal) -> float:
        """In px, penalties included. Infinite if there is no way."""
        start = number_of(self._start_of(feet_of(walker.kind, walker.x, walker.y)))
        search = self._search(start, goal)
        return inf if search is None else search.costs[start] * TILE_PX

    def push(self, walker: Entity, goal: Goal, end: Point) -> Point:
        """The `move` along the way, which finishes at a point in the goal."""
        grid, feet = self.grid, feet_of(walker.kind, walker.x, walker.y)
        start = self._start_of(feet)
        number = number_of(start)
        search = self._search(number, goal)
        if search is None:
            return 0.0, 0.0
        if number not in search.onwards:
            return unit_vector(feet, end)
        onward = spot_of(search.onwards[number])
        if start in grid.teleports:
            # It is resting, and will fire only for somebody who moves.
            return unit_vector(feet, grid.middle_of(start))
        push = unit_vector(feet, grid.middle_of(onward))
        if self._would_touch_avoided(walker, push, onward):
            # Drawing in to the middle of its own spot takes a body onto no new tile.
            return unit_vector(feet, grid.middle_of(start))
        return push

    def _would_touch_avoided(self, walker: Entity, push: Point, onward: Spot) -> bool:
        grid, x, y = self.grid, walker.x, walker.y
        ahead = grid.avoided_under(x + push[0] * LOOKAHEAD_PX, y + push[1] * LOOKAHEAD_PX)
        return bool(ahead) and any(
            onward not in grid.spots_on([cell]) for cell in ahead - grid.avoided_under(x, y)
        )

    def _start_of(self, feet: Point) -> Spot:
        """A walker's own spot or, if a door has shut on it, one beside."""
        spot = self.grid.spot_at(feet)
        if not self.grid.fits(spot):
            for dx, dy in SIDES:
                if self.grid.fits(beside := (spot[0] + dx, spot[1] + dy)):
                    return beside
        return spot

    def _search(self, start: int, goal: Goal) -> PathSearch | None:
        """A search from the goal that has got to the start, if any can."""
        search = self._searches.pop(goal, None)
        if search is None:
            ends = self._ends_of(goal)
            # This spares a search of the whole map for each step of a target beyond a wall.
            if start not in self._cut_off and all(end in self._cut_off for end in ends):
                return None
            search = PathSearch(self.grid, ends)
        else:
            self._remembered -= len(search.costs)
        reached = search.reaches(start)
        if not reached:
            self._cut_off = search.costs
        self._remember(goal, search)
        return search if reached else None

    def _ends_of(self, goal: Goal) -> list[int]:
        """A cell that cannot be stood on, like a switch on a wall, is bumped into."""
        ends: list[Spot] = []
        for cell in goal:
            spots = self.grid.spots_on([cell])
            ends += [spot for spot in spots if self.grid.fits(spot)] or spots
        return [number_of(end) for end in ends]

    def _remember(self, goal: Goal, search: PathSearch) -> None:
        while self._remembered > MAX_REMEMBERED_SPOTS:
            self._remembered -= len(self._searches.pop(next(iter(self._searches))).costs)
        self._searches[goal] = search
        self._remembered += len(search.costs)
