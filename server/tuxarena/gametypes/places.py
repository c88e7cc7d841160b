"""Finding places on a map: its marks, its floor, and fair homes for teams."""

from collections import deque
from collections.abc import Sequence
from itertools import product
from math import ceil, inf
from typing import NamedTuple

from tuxarena.formats.xtux.events import Damage, Teleport
from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.maps import Placement
from tuxarena.formats.xtux.tiles import TILE_PX, Cell, Clip
from tuxarena.games.xtux.players import spawn_points_of
from tuxarena.games.xtux.world import World
from tuxarena.rules.xtux.geometry import Point

MAX_TILES_WALKED = 10_000
MAX_BASES_TRIED = 16
LEAST_APART_PX = 16 * TILE_PX
FEET_PX = TILE_PX // 4
"""How far below its centre a body meets the ground."""

SpawnPoints = dict[Point, Placement]


class Home(NamedTuple):
    base: Point
    spawn_points: tuple[Point, ...]


def marks(world: World, name: str) -> list[Point]:
    return [_centre(mark) for mark in world.arena.marks if mark.kind == name.upper()]


def spawn_points(world: World) -> SpawnPoints:
    return {_centre(point): point for point in spawn_points_of(world.arena)}


def walking_distances(world: World, start: Point) -> dict[Point, int]:
    """Through the doors that are open now, and the teleports that are active."""
    first = _floor_at(world, start)
    steps, frontier, found = {first: 0}, deque([first]), {}
    while frontier and len(steps) < MAX_TILES_WALKED:
        column, row = cell = frontier.popleft()
        x, y = _middle(cell)
        effects = [live.event.effect for live in world.events.under((x, y, x, y)) if live.active]
        onward = [_floor_at(world, _middle(e.to)) for e in effects if isinstance(e, Teleport)]
        if not (onward or any(isinstance(e, Damage) and e.amount > 0 for e in effects)):
            found[x, y] = steps[cell] * TILE_PX
        beside = (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
        for each in onward or beside:
            if each not in steps and not world.terrain.stops(Clip.GROUNDCLIP, True, *each, *each):
                steps[each] = steps[cell] + 1
                frontier.append(each)
    world.work.done += len(steps)
    return found or {_middle(first): 0}


def homes(world: World, teams: Sequence[str], points: SpawnPoints) -> dict[str, Home]:
    """What the map marks for each team. The rest is chosen so that the teams are alike."""
    own = {team: marks(world, f"{team}_SPAWN") for team in teams}
    marked = [(marks(world, f"{team}_BASE") or own[team])[:1] for team in teams]
    if all(marked):
        bases = [base for (base,) in marked]
    else:
        bases = _far_apart(world, list(points), len(teams))
    if not all(own.values()):
        own = dict(zip(teams, _shared_out(world, list(points), bases), strict=True))
    return {team: Home(base, tuple(own[team])) for team, base in zip(teams, bases, strict=True)}


def _far_apart(world: World, points: list[Point], count: int) -> list[Point]:
    """The spawn points with the longest walk between them, there and back."""
    tiles = dict.fromkeys(_middle(_floor_at(world, point)) for point in _some_of(points))
    walks = {tile: walking_distances(world, tile) for tile in tiles}

    def apart(one: Point, other: Point) -> int:
        return min(walks[one].get(other, 0), walks[other].get(one, 0))

    def farthest_pair() -> list[Point]:
        return list(max(product(walks, walks), key=lambda pair: apart(*pair)))

    if apart(*farthest_pair()) < LEAST_APART_PX:
        # They are huddled or cut off from each other, so other tiles are tried too.
        floor = list(walks[max(walks, key=lambda tile: len(walks[tile]))])
        walks |= {tile: walking_distances(world, tile) for tile in _some_of(floor[::-1])}
    chosen = farthest_pair()
    while len(chosen) < count:
        chosen.append(max(walks, key=lambda tile: min(apart(tile, base) for base in chosen)))
    return chosen[:count]


def _some_of(points: list[Point]) -> list[Point]:
    return points[:: ceil(len(points) / MAX_BASES_TRIED)]


def _shared_out(world: World, points: list[Point], bases: list[Point]) -> list[list[Point]]:
    """As many for each base, from among those that are nearer to it than to any other."""
    walks = [walking_distances(world, base) for base in bases]
    near: list[list[tuple[float, Point]]] = [[] for _ in bases]
    for point in points[:MAX_TILES_WALKED]:
        lengths = [walk.get(_middle(_cell_at(point)), inf) for walk in walks]
        if (least := min(lengths)) < inf and lengths.count(least) == 1:
            near[lengths.index(least)].append((least, point))
    count = min(map(len, near))
    shares = ([point for _, point in sorted(each)[:count]] for each in near)
    return [share or [base] for share, base in zip(shares, bases, strict=True)]


def _floor_at(world: World, point: Point) -> Cell:
    """The tile under a point, or the nearest on which a player can stand."""
    cell = _cell_at(point)
    if not world.tiles.stops(Clip.GROUNDCLIP, True, *cell, *cell):
        return cell
    kind = next(iter(characters(world.arena.kinds).values()))
    spot = world.tiles.free_spot(kind, point[0] - kind.width / 2, point[1] - kind.height / 2)
    return cell if spot is None else _cell_at((spot[0], spot[1] + kind.height - FEET_PX))


def _cell_at(point: Point) -> Cell:
    return int(point[0] // TILE_PX), int((point[1] + FEET_PX) // TILE_PX)


def _middle(cell: Cell) -> Point:
    return (cell[0] + 0.5) * TILE_PX, (cell[1] + 0.5) * TILE_PX


def _centre(placement: Placement) -> Point:
    """A mark or a spawn point is taken to be the size of a tile."""
    return placement.x + TILE_PX / 2, placement.y + TILE_PX / 2
