"""The moves worth weighing for one unit: a walk, and then a weapon."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import WeaponType
from tuxarena.protocol.tactics import Command, Fire, Unit
from tuxarena.rules.tactics.movement import open_steps
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.turns import play, rest
from tuxarena.rules.tactics.weapons import ON_CELLS, targets

MOST_WALKS = 160
MOST_DIGS = 2


class Move(NamedTuple):
    commands: tuple[Command, ...]
    position: Position
    """The one that they lead to."""


def walks(position: Position, unit: Unit) -> list[tuple[Move, Unit]]:
    """For each cell in reach, the walk there that leaves the unit largest and its side richest."""
    best = {unit.head: (Move((), position), unit)}
    edge = list(best.values())
    for _ in range(min(unit.steps_left, MOST_WALKS)):
        improved = {}
        for move, walker in (onward for each in edge for onward in _steps(*each)):
            rival = best.get(walker.head)
            if rival is None or _gain(move, walker) > _gain(*rival):
                best[walker.head] = improved[walker.head] = move, walker
        edge = list(improved.values())
        if len(best) > MOST_WALKS:
            break
    return list(best.values())


def _gain(move: Move, unit: Unit) -> tuple[int, int]:
    return move.position.scores[unit.side], unit.size


def _steps(move: Move, unit: Unit) -> Iterator[tuple[Move, Unit]]:
    for step in open_steps(move.position, unit):
        onward = play(move.position, step)
        walker = onward.unit(unit.id)
        assert walker is not None
        yield Move((*move.commands, step), onward), walker


def shots(position: Position, unit: Unit, distances: Mapping[Cell, int]) -> Iterator[Fire]:
    """No action, each weapon once at each unit in range, and the likeliest changes to the board."""
    yield rest(unit)
    for number, weapon in enumerate(unit.weapons):
        cells = targets(position, unit, weapon)
        if weapon.type in ON_CELLS:
            # Either a bridge towards the enemy or a hole in its way.
            onward = [cell for cell in cells if distances[cell] < distances[unit.head]]
            if weapon.type is WeaponType.MAP_ON:
                cells = sorted(onward, key=lambda cell: -distances[cell])[:1]
            else:
                cells = sorted(onward, key=distances.__getitem__)[:MOST_DIGS]
        else:
            victims = ((position.unit_at(cell), cell) for cell in cells)
            cells = list({victim.id: cell for victim, cell in victims if victim}.values())
        yield from (Fire(unit.id, number, cell) for cell in cells)
