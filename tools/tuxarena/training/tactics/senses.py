"""Tactics as numbers, seen from the unit whose move it is, so that one policy suits every map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tuxarena.formats.tactics import Cell, WeaponType
from tuxarena.formats.tactics.units import CLASSIC_MAXIMA, MAX_WEAPONS
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Step, Unit
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.position import OFFSETS, IllegalError, Position, distance
from tuxarena.rules.tactics.turns import LAST_ROUND, rest
from tuxarena.training.senses import Senses
from tuxarena.views.tactics import View

SIGHT = CLASSIC_MAXIMA["range"]
SIDE = 2 * SIGHT + 1
TILES, CREDITS, ITSELF, FRIENDS, ENEMIES, HEADS, FARNESS = PLANES = range(7)
OWN_NUMBERS = 6
WEAPON_NUMBERS = len(WeaponType) + 4
NUMBERS = len(PLANES) * SIDE**2 + OWN_NUMBERS + MAX_WEAPONS * WEAPON_NUMBERS
PLENTY_CREDITS = 1000

KINDS = 16
END_TURN, REST, FIRST_STEP = 0, 1, 2
FIRST_DEPLOY = FIRST_STEP + len(OFFSETS)
FIRST_SHOT = FIRST_DEPLOY + KINDS
ACTIONS = FIRST_SHOT + MAX_WEAPONS * SIDE**2


class TacticsSenses(Senses[View]):
    def __init__(self) -> None:
        self.action_space = spaces.Discrete(ACTIONS)
        self.observation_space = spaces.Dict(
            observation=spaces.Box(-1, 1, (NUMBERS,), np.float32),
            action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
        )

    def observe(self, view: View) -> dict[str, NDArray[Any]]:
        position = view.position
        side = position.turn if view.my_turn or not view.sides else view.sides[0]
        unit = next(iter(position.ready if view.my_turn else position.units_of(side)), None)
        centre = unit.head if unit else next(iter(free_starts(position)), (1, 1))
        planes = _planes(position, side, unit, centre).ravel()
        numbers = np.concatenate([planes, _numbers(position, side, unit)], dtype=np.float32)
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(_choices(view))] = 1
        return {"observation": numbers.clip(-1, 1), "action_mask": mask}

    def orders(self, action: Any, view: View) -> Sequence[Command]:
        choices = _choices(view)
        if int(action) not in choices:
            raise IllegalError(f"action {action} is not allowed now; heed the action mask")
        return [choices[int(action)]] if view.my_turn else []

    def reward(self, before: View, after: View) -> float:
        winner = after.position.winner
        return 0 if winner is None else 1 if winner in after.sides else -1


def _choices(view: View) -> dict[int, Command]:
    """The legal commands that have a number. Out of turn there is one, which does nothing."""
    if not view.my_turn:
        return {END_TURN: EndTurn()}
    numbered = ((_number(view.position, command), command) for command in view.legal)
    return {number: command for number, command in numbered if number is not None}


def _number(position: Position, command: Command) -> int | None:
    unit = next(iter(position.ready), None)
    match command:
        case EndTurn():
            return END_TURN
        case Deploy(kind, at) if at == free_starts(position)[0] and kind in position.offer[:KINDS]:
            return FIRST_DEPLOY + position.offer.index(kind)
        case Step(id, direction) if unit and id == unit.id:
            return FIRST_STEP + list(OFFSETS).index(direction)
        case Fire() if unit and command == rest(unit):
            return REST
        case Fire(id, weapon, (x, y)) if unit and id == unit.id:
            if place := _place((x, y), unit.head):
                return FIRST_SHOT + (weapon * SIDE + place[0]) * SIDE + place[1]
    return None


def _place(cell: Cell, centre: Cell) -> tuple[int, int] | None:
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
        if place := _place(cell, centre):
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
