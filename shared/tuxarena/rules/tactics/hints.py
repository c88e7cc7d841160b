"""What a client without the rules is told: what is legal, and what a command has changed."""

import dataclasses

from msgspec.structs import replace

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import Weapon
from tuxarena.protocol.tactics import Options, Unit
from tuxarena.rules.tactics.computer import strongest_hit
from tuxarena.rules.tactics.movement import Routes
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.weapons import targets

FARTHEST_LISTED = 16
"""In cells from a head: twice what any classic unit can walk or shoot."""
MOST_CELLS_SEARCHED = 4000
"""Past this, no further unit's options are listed."""
MOST_SECTORS_TOLD = 64


def legal_options(position: Position, first: int | None) -> tuple[Options, ...]:
    """The options of the units that can act: the one with that id, and others while it is cheap."""
    sectors = sum(unit.size for unit in position.units)
    listed, searched = [], 0
    for unit in sorted(position.ready, key=lambda unit: unit.id != first):
        reach = max(unit.steps_left, *(weapon.range for weapon in unit.weapons))
        near = set(position.cells_near(unit.head, min(reach, FARTHEST_LISTED)))
        listed.append(_options(_cropped(position, near), unit))
        searched += sectors + len(near) * len(unit.weapons)
        if searched > MOST_CELLS_SEARCHED:
            break
    return tuple(listed)


def changed_chains(
    before: Position, after: Position
) -> tuple[tuple[int, tuple[Cell, ...]], ...] | None:
    """The id and sectors of each unit that has moved, grown, shrunk or gone. None if too long."""
    chains = {unit.id: unit.sectors for unit in after.units}
    changed, told = [], 0
    for unit in before.units:
        sectors = chains.get(unit.id, ())
        if sectors is not unit.sectors and sectors != unit.sectors:
            changed.append((unit.id, sectors))
            told += len(sectors)
    return tuple(changed) if told <= MOST_SECTORS_TOLD else None


def _cropped(position: Position, cells: set[Cell]) -> Position:
    """With only the sectors on some cells, so that long units elsewhere cost nothing more."""
    parts = ((unit, cells.intersection(unit.sectors)) for unit in position.units)
    units = (replace(unit, sectors=tuple(sorted(part))) for unit, part in parts if part)
    return replace(position, units=tuple(units))


def _options(position: Position, unit: Unit) -> Options:
    hit = strongest_hit(unit)
    return Options(
        unit.id,
        tuple(Routes(position, unit, min(unit.steps_left, FARTHEST_LISTED)).last_steps()),
        tuple(_targets(position, unit, weapon) for weapon in unit.weapons),
        None if hit is None else unit.weapons.index(hit),
    )


def _targets(position: Position, unit: Unit, weapon: Weapon) -> tuple[Cell, ...] | None:
    if unit.size < weapon.min_size:
        return None
    if weapon.range > FARTHEST_LISTED:
        weapon = dataclasses.replace(weapon, range=FARTHEST_LISTED)
    return tuple(targets(position, unit, weapon))
