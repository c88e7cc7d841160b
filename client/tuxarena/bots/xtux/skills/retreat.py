"""Getting about near a stronger enemy: ways on which it can shoot least, and where to hide."""

from heapq import heappop, heappush
from math import dist, inf

from tuxarena.bots.xtux.skills.matchup import Matchup
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.sight import in_line_of_fire
from tuxarena.views.xtux.aiming import pivot_of
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View
from tuxarena.views.xtux.walk_grid import number_of, spot_of

MOST_TILES = 150
"""The search ends after so many, which bounds its cost on any map."""
PX_PER_HEALTH = 20
"""The detour that is worth making to save a point of health."""
PURSUIT = 0.6
"""For each px that I walk, the enemy is expected to come so much nearer."""
CAUGHT_PX = 100
"""No wall is counted on when the enemy may be as near as this."""
HOPELESS_ODDS = 0.4
"""With worse than these, even a run that looks fatal is a better chance than a fight."""
TILES_AHEAD = 2


class SafeWays:
    """Dijkstra's search outwards from me, in which a tile costs its length and its wounds."""

    def __init__(self, view: View, matchup: Matchup) -> None:
        self._view, self._matchup = view, matchup
        self._grid = view.board.paths_for(view.me.kind).grid
        self._leads_to = {
            cell: teleport.info.to
            for teleport in view.teleports
            for cell in teleport.cells
            if teleport.info.to and teleport.may_be_active
        }
        self._costs: dict[Cell, float] = {}
        self._wounds: dict[Cell, float] = {}
        self._came_from: dict[Cell, Cell] = {}
        self._search(self._grid.spot_at(view.me.feet))

    def cost_to(self, item: Entity) -> float:
        """In px. Infinite if it is far off, or if I would not get there alive."""
        spot = self._grid.spot_at(item.feet)
        return self._costs[spot] if self._survives(spot) else inf

    def refuge(self) -> Point | None:
        """The place that is farthest from the enemy for its wounds, or None if I am cornered."""
        enemy = self._matchup.enemy.feet

        def merit(spot: Cell) -> float:
            return dist(self._grid.middle_of(spot), enemy) - PX_PER_HEALTH * self._wounds[spot]

        wounds = self._wounds
        hidden = (s for s, before in self._came_from.items() if wounds[s] == wounds[before])
        spot = max(hidden, key=merit, default=None)
        if spot and (self._survives(spot) or self._matchup.odds < HOPELESS_ODDS):
            return self._grid.middle_of(spot)
        return None

    def next_stop(self, end: Point) -> Point:
        """A point a little way along the safest way to another."""
        way = [self._grid.spot_at(end)]
        while way[-1] in self._came_from:
            way.append(self._came_from[way[-1]])
        return self._grid.middle_of(way[-1 - TILES_AHEAD]) if len(way) > TILES_AHEAD + 1 else end

    def _survives(self, spot: Cell) -> bool:
        return self._wounds.get(spot, inf) < self._matchup.my_health

    def _search(self, start: Cell) -> None:
        frontier = [(0.0, 0.0, start, start)]
        while frontier and len(self._costs) < MOST_TILES:
            cost, walked, spot, before = heappop(frontier)
            if spot in self._costs:
                continue
            wounds = 0.0
            if spot != start:
                self._came_from[spot] = before
                wounds = self._wounds_on(spot, walked)
            self._wounds[spot] = self._wounds.get(before, 0) + wounds
            cost = self._costs[spot] = cost + wounds * PX_PER_HEALTH
            for beside, px in self._steps_from(spot):
                if beside not in self._costs:
                    heappush(frontier, (cost + px, walked + px, beside, spot))

    def _steps_from(self, spot: Cell) -> list[tuple[Cell, float]]:
        if spot in self._leads_to:
            return [(self._leads_to[spot], 0)]
        x, y = spot
        sides = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        steps = [(side, float(TILE_PX)) for side in sides if side in self._leads_to]
        ways = [(spot_of(each), tiles) for each, tiles in self._grid.ways_in(number_of(spot))]
        return steps + [(s, tiles * TILE_PX) for s, tiles in ways if s not in self._leads_to]

    def _wounds_on(self, spot: Cell, walked: float) -> float:
        """From crossing one tile, when I have walked so far to get there."""
        view, enemy = self._view, self._matchup.enemy
        x, y = self._grid.middle_of(spot)
        centre = x, y + view.me.centre[1] - view.me.feet[1]
        px = dist(centre, enemy.centre) - walked * PURSUIT
        rate = self._matchup.their_rate(max(px, CAUGHT_PX))
        if rate and (
            px < CAUGHT_PX or in_line_of_fire(view.board.terrain, pivot_of(enemy), centre)
        ):
            return rate * TILE_PX / max(view.me.speed, 1)
        return 0
