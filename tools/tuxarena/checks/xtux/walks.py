"""How far each team of a game type has to walk to the places that matter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from tuxarena.formats.xtux.kinds import ItemAction
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.gametypes import GameType, GameWorld
from tuxarena.gametypes.built_in.hill import KingOfTheHill
from tuxarena.gametypes.places import FEET_PX
from tuxarena.rules.xtux.geometry import Point

MOST_SPAWN_POINTS = 16
"""Of each team, to walk from."""
MOST_HILLS = 16
SUPPLIES = {
    "weapon": (ItemAction.GIVEWEAPON,),
    "health": (ItemAction.HEAL, ItemAction.FULLHEAL),
    "power-up": (ItemAction.POWERUP,),
}
SIDES = ((-TILE_PX, 0), (TILE_PX, 0), (0, -TILE_PX), (0, TILE_PX))

Floor = dict[Point, int]
"""The tiles to which one can walk from somewhere, each with its distance in px."""


@dataclass(frozen=True, slots=True)
class Walk:
    route: str
    tiles: dict[str, float | None]
    """Its length for each team, or None for one that has no way."""

    @property
    def lengths(self) -> list[float]:
        return [length for length in self.tiles.values() if length is not None]

    @property
    def cut_off(self) -> list[str]:
        return [team for team, length in self.tiles.items() if length is None]

    @property
    def evenness(self) -> float:
        """The shortest as a share of the longest."""
        if self.cut_off:
            return 0.0
        return min(self.lengths) / max(self.lengths) if any(self.lengths) else 1.0


def measure_walks(rules: GameType) -> list[Walk]:
    """The first is that between the bases. Supplies that no team can get to are left out."""
    world, teams = rules.world, rules.world.teams
    bases = {team: [world.walking_distances(team.base)] for team in teams}
    spawns = {
        team: [world.walking_distances(point) for point in team.spawn_points[:MOST_SPAWN_POINTS]]
        for team in teams
    }
    enemies = {team: [other.base for other in teams if other is not team] for team in teams}

    def from_spawns(goal: str, places: Sequence[Point]) -> Walk:
        return Walk(f"spawn to {goal}", {t.name: _mean_walk(spawns[t], places) for t in teams})

    hills = rules.hills[:MOST_HILLS] if isinstance(rules, KingOfTheHill) else []
    supplies = (from_spawns(f"nearest {name}", places) for name, places in _supplies(world))
    return [
        Walk("base to enemy base", {t.name: _mean_walk(bases[t], enemies[t]) for t in teams}),
        Walk("spawn to enemy base", {t.name: _mean_walk(spawns[t], enemies[t]) for t in teams}),
        Walk("spawn to own base", {t.name: _mean_walk(spawns[t], [t.base]) for t in teams}),
        *(from_spawns(f"hill {number}", [hill]) for number, hill in enumerate(hills, 1)),
        *(walk for walk in supplies if walk.lengths),
    ]


def _supplies(world: GameWorld) -> Iterator[tuple[str, list[Point]]]:
    action_of = {kind.name: kind.item_action for kind in world.kinds("ITEM")}
    items = world.entities("ITEM")
    for name, actions in SUPPLIES.items():
        yield name, [item.position for item in items if action_of[item.kind] in actions]


def _mean_walk(starts: Iterable[Floor], places: Sequence[Point]) -> float | None:
    """In tiles, from each start that has a way to the nearest of the places."""
    nearest = (min(_distances(floor, places), default=None) for floor in starts)
    found = [distance for distance in nearest if distance is not None]
    return round(fmean(found) / TILE_PX, 1) if found else None


def _distances(floor: Floor, places: Iterable[Point]) -> Iterator[int]:
    """A place in a fire or a teleport is on no floor, and is reached from a tile beside it."""
    for left, top in places:
        x, y = ((each // TILE_PX + 0.5) * TILE_PX for each in (left, top + FEET_PX))
        if (x, y) in floor:
            yield floor[x, y]
        else:
            beside = ((x + dx, y + dy) for dx, dy in SIDES)
            yield from (floor[tile] + TILE_PX for tile in beside if tile in floor)
