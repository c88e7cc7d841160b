"""What would go wrong in playing a map that loads, in one mode."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tuxarena.formats.xtux.events import CompleteObjective, EndLevel, MapTarget, Teleport, Trigger
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.maps import Arena, Goal, Mode, Placement
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.placing import place
from tuxarena.rules.xtux.reach import reach_of_any
from tuxarena.rules.xtux.terrain import Terrain
from tuxarena.text import quoted


class Doubt(NamedTuple):
    line: int
    message: str


def doubts(arena: Arena, playable: Sequence[Kind]) -> Iterator[Doubt]:
    terrain, character = Terrain(arena.clips), playable[0]
    yield from _spawn_points(arena, terrain, character)
    yield from _placements(arena, terrain, character)
    yield from _targets(arena, terrain, character)
    yield from _exits(arena, playable)


def _spawn_points(arena: Arena, terrain: Terrain, character: Kind) -> Iterator[Doubt]:
    if not arena.spawn_points:
        yield Doubt(1, "there is no spawn point; under ENTITY, add a line like 'SPAWN 64 64 0 0'")
    for spawn in arena.spawn_points:
        if terrain.blocks(character, spawn.x, spawn.y):
            yield Doubt(
                spawn.line,
                f"the spawn point is blocked: {quoted(character.name)} cannot stand at "
                f"{spawn.x}, {spawn.y}; move it to open floor",
            )


def _placements(arena: Arena, terrain: Terrain, character: Kind) -> Iterator[Doubt]:
    created, dropped = place(arena)
    everything = (*arena.spawn_points, *arena.placements)
    stuck = [*dropped, *(s for s in arena.spawn_points if terrain.blocks(character, s.x, s.y))]
    if _look_like_tiles(everything, len(stuck), arena):
        first = next(each for each in everything if each.x or each.y)
        yield Doubt(
            first.line,
            "the ENTITY positions look like tile numbers, but they are in pixels; multiply them "
            f"by {TILE_PX}, so that {first.x} {first.y} is {first.x * TILE_PX} {first.y * TILE_PX}",
        )
    for each in dropped:
        yield Doubt(
            each.line,
            f"{quoted(each.kind)} is dropped, because its place at {each.x}, {each.y} is blocked "
            "or off the map; move it to open floor",
        )
    objective = arena.objective
    hunting = arena.mode is Mode.SAVETHEWORLD and objective.goal is Goal.ELIMINATE_CLASS
    if hunting and all(arena.kinds[each.kind].class_ is not objective.class_ for each in created):
        yield Doubt(
            objective.goal_line,
            f"the objective is to eliminate {objective.class_}, but none is placed; "
            "add one under ENTITY",
        )


def _look_like_tiles(placements: tuple[Placement, ...], stuck: int, arena: Arena) -> bool:
    """As pixels they are all in the first tile or mostly blocked, and as tiles all on the map."""
    if not all(0 <= each.x <= arena.width and 0 <= each.y <= arena.height for each in placements):
        return False
    farthest = max((max(each.x, each.y) for each in placements), default=0)
    return farthest > 0 and (farthest < TILE_PX or 2 * stuck > len(placements))


def _targets(arena: Arena, terrain: Terrain, character: Kind) -> Iterator[Doubt]:
    by_symbol = {event.symbol: event for event in arena.events}
    for event in arena.events:
        match event.effect:
            case Teleport(to=cell) | MapTarget(on=True, cell=cell) if not _on_map(cell, arena):
                yield Doubt(
                    event.line,
                    f"the {event.type} target {cell[0]}, {cell[1]} is off the map; "
                    "give a column and a row in tiles, counting from 0",
                )
            case Teleport(to=(x, y)) if terrain.blocks(character, x * TILE_PX, y * TILE_PX):
                yield Doubt(
                    event.line,
                    f"the teleport target is blocked: {quoted(character.name)} cannot stand on "
                    f"tile {x}, {y}; choose an open tile, counting from 0",
                )
            case Trigger(target=target) if target not in by_symbol:
                yield Doubt(
                    event.line,
                    f"the trigger has no target: no event has the symbol {quoted(target)}",
                )
            case Trigger(target=target) if by_symbol[target].lock is None:
                yield Doubt(
                    event.line,
                    f"the trigger's target {quoted(target)} has no lock, so nothing will change; "
                    f"add KEY=1 after the flags on line {by_symbol[target].line}",
                )


def _on_map(cell: Cell, arena: Arena) -> bool:
    return 0 <= cell[0] < arena.width and 0 <= cell[1] < arena.height


def _exits(arena: Arena, playable: Sequence[Kind]) -> Iterator[Doubt]:
    exits = [
        e for e in arena.events if e.cells and isinstance(e.effect, EndLevel | CompleteObjective)
    ]
    if not exits or not arena.spawn_points:
        return
    touched, armed = reach_of_any(arena, playable)
    for event in exits:
        if event.symbol not in touched:
            reason = "no floor that is wide enough, door that can open or teleport leads there"
        elif event.symbol not in armed:
            reason = "it is not active, and no triggers within reach can make it so"
        else:
            continue
        yield Doubt(event.line, f"no player can reach the exit {quoted(event.symbol)}: {reason}")
