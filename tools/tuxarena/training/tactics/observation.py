"""A position as numbers, seen from one unit, so that one policy suits every map."""

import numpy as np
from numpy.typing import NDArray

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import CLASSIC_MAXIMA, MAX_WEAPONS, WeaponType
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.position import Position, distance
from tuxarena.rules.tactics.turns import LAST_ROUND

SIGHT = CLASSIC_MAXIMA["range"]
SIDE = 2 * SIGHT + 1
TILES, CREDITS, ITSELF, FRIENDS, ENEMIES, HEADS, FARNESS = PLANES = range(7)
OWN_NUMBERS = 6
WEAPON_NUMBERS = len(WeaponType) + 4
NUMBERS = len(PLANES) * SIDE**2 + OWN_NUMBERS + MAX_WEAPONS * WEAPON_NUMBERS
PLENTY_CREDITS = 1000


def observation(position: Position, side: int, centre: Cell) -> NDArray[np.float32]:
    """Around the head of one of a side's units, or around an empty cell."""
    unit = position.unit_at(centre)
    planes = _planes(position, side, unit, centre).ravel()
    return np.concatenate([planes, _numbers(position, side, unit)], dtype=np.float32).clip(-1, 1)


def place_of(cell: Cell, centre: Cell) -> tuple[int, int] | None:
    """A cell's row and column in the square around another, if it lies inside."""
    row, column = cell[1] - centre[1] + SIGHT, cell[0] - centre[0] + SIGHT
    return (row, column) if 0 <= row < SIDE and 0 <= column < SIDE else None


def _planes(position: Position, side: int, unit: Unit | None, centre: Cell) -> NDArray[np.float32]:
    planes = np.zeros((len(PLANES), SIDE, SIDE), np.float32)
    xs, ys = (range(middle - SIGHT, middle + SIGHT + 1) for middle in centre)
    planes[TILES] = [[position.is_tile((x, y)) for x in xs] for y in ys]
    marks = [(CREDITS, cell, value / PLENTY_CREDITS) for cell, value in position.credits.items()]
    for other in position.units:
        plane = ITSELF if other is unit else FRIENDS if other.side == side else ENEMIES
        marks += [(plane, cell, 1) for cell in other.sectors]
        marks.append((HEADS, other.head, other.size / CLASSIC_MAXIMA["maxSize"]))
    for plane, cell, value in marks:
        if place := place_of(cell, centre):
            planes[plane][place] = value
    if heads := [enemy.head for enemy in position.enemies_of(side)]:
        x, y = min(heads, key=lambda head: distance(head, centre))
        farness = np.add.outer(abs(np.array(ys) - y), abs(np.array(xs) - x))
        planes[FARNESS] = farness / (position.width + position.height)
    return planes


def _numbers(position: Position, side: int, unit: Unit | None) -> NDArray[np.float32]:
    own = np.zeros(OWN_NUMBERS, np.float32)
    weapons = np.zeros((MAX_WEAPONS, WEAPON_NUMBERS), np.float32)
    best_rival = max(score for other, score in enumerate(position.scores) if other != side)
    lead = (position.scores[side] - best_rival) / PLENTY_CREDITS
    own[:3] = position.deploying, position.round / LAST_ROUND, lead
    if unit:
        speed, size = CLASSIC_MAXIMA["speed"], CLASSIC_MAXIMA["maxSize"]
        own[3:] = unit.steps_left / speed, unit.size / size, unit.max_size / size
        for row, weapon in zip(weapons, unit.weapons[:-1], strict=False):
            row[list(WeaponType).index(weapon.type)] = 1
            row[-4:-2] = weapon.range / SIGHT, weapon.power / CLASSIC_MAXIMA["power"]
            row[-2:] = weapon.min_size / size, weapon.health_cost / size
    return np.concatenate([own, weapons.ravel()])
