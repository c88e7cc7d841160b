"""What a position is worth to one side, counting the damage that it is about to take."""

from collections import deque
from collections.abc import Iterable

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import WeaponType
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.movement import Routes
from tuxarena.rules.tactics.position import Position, neighbours

WON = 1000.0
GAP_COST = 4
DAMAGING = (WeaponType.HIT, WeaponType.SELF_DESTRUCT)

# Worth is counted in sectors.
LIFE = 3.0
FIREPOWER = 1.0
SPEED = 0.3
RANGE = 0.9
ROOM_TO_GROW = 0.2
CREDIT = 0.004
ENOUGH_SPEED, ENOUGH_RANGE, ENOUGH_SIZE = 6, 5, 8
"""More than this is worth nothing, so a unit does not stand and improve itself for ever."""


def worth(unit: Unit) -> float:
    hits = [weapon for weapon in unit.weapons if weapon.type is WeaponType.HIT]
    power = max([weapon.power for weapon in hits if weapon.min_size <= unit.max_size], default=0)
    reach = max([weapon.range for weapon in hits], default=0)
    return (
        LIFE
        + unit.size
        + FIREPOWER * power
        + SPEED * min(unit.speed, ENOUGH_SPEED)
        + RANGE * min(reach, ENOUGH_RANGE)
        + ROOM_TO_GROW * min(unit.max_size, ENOUGH_SIZE)
    )


def balance(position: Position, side: int) -> float:
    """A side's units and credits, less those of the average opponent."""
    if position.over:
        return 0 if position.winner is None else WON if position.winner == side else -WON
    share = 1 / (len(position.scores) - 1)
    units = sum([worth(unit) * (1 if unit.side == side else -share) for unit in position.units])
    own = position.scores[side]
    return units + CREDIT * (own - (sum(position.scores) - own) * share)


class Threats:
    """Where each enemy of a side could strike in its next turn, and how hard."""

    def __init__(self, position: Position, side: int) -> None:
        self._position = position
        self._side = side
        self._known: dict[tuple[Unit, tuple[str, ...]], dict[Cell, int]] = {}

    def expected_loss(self, position: Position) -> float:
        """The worth that the side loses if each enemy in turn does its worst."""
        own = position.units_of(self._side)
        sizes = {unit.id: unit.size for unit in own}
        owners = {cell: unit for unit in own for cell in unit.sectors}
        loss = 0.0
        for enemy in position.enemies_of(self._side):
            damages = self._damage_by_cell(enemy, position.rows)
            worst, victim, damage = 0.0, 0, 0
            struck = {owners[cell].id: owners[cell] for cell in damages.keys() & owners.keys()}
            for unit in struck.values():
                power, size = max([damages.get(cell, 0) for cell in unit.sectors]), sizes[unit.id]
                if power and size:
                    harm = power if power < size else worth(unit) - (unit.size - size)
                    worst, victim, damage = max((worst, victim, damage), (harm, unit.id, power))
            if damage:
                sizes[victim] = max(0, sizes[victim] - damage)
                loss += worst
        return loss

    def _damage_by_cell(self, enemy: Unit, rows: tuple[str, ...]) -> dict[Cell, int]:
        damages = self._known.get((enemy, rows))
        if damages is None:
            # Only its own side is sure to be in its way: ours has yet to move.
            ground = Position(rows, tuple(self._position.enemies_of(self._side)), {}, ())
            damages = self._known[enemy, rows] = _damage_by_cell(ground, enemy)
        return damages


def _damage_by_cell(ground: Position, enemy: Unit) -> dict[Cell, int]:
    stands = set(Routes(ground, enemy, min(enemy.speed, ground.width + ground.height)))
    size = min(enemy.max_size, enemy.size + enemy.speed)
    damages: dict[Cell, int] = {}
    for weapon in sorted(enemy.weapons, key=lambda weapon: weapon.power):
        if weapon.type in DAMAGING and weapon.min_size <= size:
            covered, edge = set(stands), stands
            for _ in range(min(weapon.range, ground.width + ground.height)):
                edge = {near for cell in edge for near in neighbours(cell)} - covered
                edge = set(filter(ground.on_board, edge))
                covered |= edge
            damages.update(dict.fromkeys(covered, weapon.power))
    return damages


def walking_distances(position: Position, goals: Iterable[Cell]) -> dict[Cell, int]:
    """How far each cell is from the nearest goal on foot, where a gap counts as several steps."""
    distances = dict.fromkeys(goals, 0)
    queue = deque(distances)
    while queue:
        cell = queue.popleft()
        steps = distances[cell] + (1 if position.is_tile(cell) else GAP_COST)
        for near in neighbours(cell):
            if steps < distances.get(near, steps + 1) and position.on_board(near):
                distances[near] = steps
                queue.append(near)
    return distances
