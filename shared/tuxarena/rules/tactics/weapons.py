"""What each type of weapon may be aimed at, and what it does."""

import dataclasses
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tuxarena.formats.tactics.boards import GAP, TILE, Cell
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.position import (
    LARGEST_SIZE,
    IllegalError,
    Position,
    distance,
    neighbours,
    spelled,
    with_unit,
)
from tuxarena.text import counted

NO_ACTION = Weapon("No action", WeaponType.NO_ACTION)

Effect = Callable[[Position, Unit, int], Unit]
"""From the position, the target and the weapon's power to the target afterwards."""


def _damaged(_: Position, unit: Unit, power: int) -> Unit:
    return replace(unit, sectors=unit.sectors[: max(0, unit.size - power)])


def _sped(_: Position, unit: Unit, power: int) -> Unit:
    return replace(unit, speed=max(0, unit.speed + power))


def _sighted(_: Position, unit: Unit, power: int) -> Unit:
    weapons = (dataclasses.replace(each, range=max(1, each.range + power)) for each in unit.weapons)
    return replace(unit, weapons=tuple(weapons))


def _resized(_: Position, unit: Unit, power: int) -> Unit:
    max_size = max(1, unit.max_size + power)
    return replace(unit, max_size=max_size, sectors=unit.sectors[:max_size])


def _healed(position: Position, unit: Unit, power: int) -> Unit:
    taken = {cell for each in position.units for cell in each.sectors}
    sectors, budding = list(unit.sectors), list(unit.sectors)
    wanted = min(unit.max_size, unit.size + power, LARGEST_SIZE)
    while budding and len(sectors) < wanted:
        for cell in neighbours(budding[-1]):
            if position.is_tile(cell) and cell not in taken and cell not in position.credits:
                taken.add(cell)
                sectors.append(cell)
                budding.append(cell)
                break
        else:
            budding.pop()  # A sector that is hemmed in stays so.
    return replace(unit, sectors=tuple(sectors))


def _reversed(effect: Effect) -> Effect:
    return lambda position, unit, power: effect(position, unit, -power)


ON_ENEMIES: Mapping[WeaponType, Effect] = {
    WeaponType.HIT: _damaged,
    WeaponType.SELF_DESTRUCT: _damaged,
    WeaponType.SLOW: _reversed(_sped),
    WeaponType.DECREASE_RANGE: _reversed(_sighted),
    WeaponType.DECREASE_SIZE: _reversed(_resized),
}
ON_FRIENDS: Mapping[WeaponType, Effect] = {
    WeaponType.BOOST: _sped,
    WeaponType.ADD_RANGE: _sighted,
    WeaponType.ADD_SIZE: _resized,
    WeaponType.HEAL: _healed,
}
ON_UNITS = {**ON_ENEMIES, **ON_FRIENDS}
ON_CELLS = {WeaponType.MAP_ON: TILE, WeaponType.MAP_OFF: GAP}


def fire(position: Position, unit: Unit, weapon: Weapon, at: Cell | None) -> Position:
    """Apply a weapon's effect, make its user pay, and finish the user's turn."""
    if unit.size < weapon.min_size:
        raise IllegalError(f"{weapon.name} needs a size of {weapon.min_size}")
    if (at is None) != (weapon.type is WeaponType.NO_ACTION):
        raise IllegalError(f"{weapon.name} {'takes no' if at else 'needs a'} cell to aim at")
    if at is not None:
        if objection := _objection(position, unit, weapon, at):
            raise IllegalError(objection)
        position = _struck(position, weapon, at)
    user = position.unit(unit.id)
    assert user is not None, "no weapon destroys a friend"
    cost = user.size if weapon.type is WeaponType.SELF_DESTRUCT else weapon.health_cost
    spent = replace(_damaged(position, user, cost), finished=True)
    return replace(position, units=with_unit(position.units, spent), run=None)


def targets(position: Position, unit: Unit, weapon: Weapon) -> list[Cell]:
    """The cells at which a unit can fire a weapon from where it stands. `noAction` has none."""
    if unit.size < weapon.min_size:
        return []
    if weapon.type in ON_CELLS:
        near = position.cells_near(unit.head, weapon.range)
        return [cell for cell in near if not _objection(position, unit, weapon, cell)]
    return [
        cell
        for other in position.units
        if weapon.type in (ON_FRIENDS if other.side == unit.side else ON_ENEMIES)
        for cell in other.sectors
        if distance(unit.head, cell) <= weapon.range
    ]


def _objection(position: Position, unit: Unit, weapon: Weapon, at: Cell) -> str | None:
    if not position.on_board(at):
        return f"{spelled(at)} is off the board"
    if (away := distance(unit.head, at)) > weapon.range:
        return f"{spelled(at)} is {counted(away, 'cell')} away; the range is {weapon.range}"
    if weapon.type is WeaponType.MAP_ON:
        return f"{weapon.name} must be aimed at a gap" if position.is_tile(at) else None
    target = position.unit_at(at)
    if weapon.type is WeaponType.MAP_OFF:
        bare = position.is_tile(at) and target is None and at not in position.credits
        return None if bare else f"{weapon.name} must be aimed at a tile with nothing on it"
    friendly = weapon.type in ON_FRIENDS
    if target is None or (target.side == unit.side) != friendly:
        return f"{weapon.name} must be aimed at {'a friend' if friendly else 'an enemy'}"
    return None


def _struck(position: Position, weapon: Weapon, at: Cell) -> Position:
    if weapon.type in ON_CELLS:
        (x, y), rows = at, list(position.rows)
        rows[y - 1] = rows[y - 1][: x - 1] + ON_CELLS[weapon.type] + rows[y - 1][x:]
        return replace(position, rows=tuple(rows))
    target = position.unit_at(at)
    assert target is not None
    changed = ON_UNITS[weapon.type](position, target, weapon.power)
    return replace(position, units=with_unit(position.units, changed))
