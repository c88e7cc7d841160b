"""Xtux as numbers. docs/training.md gives the layout."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.protocol.messages import Message
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, Input, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_WIDTH, Point
from tuxarena.training.senses import Senses
from tuxarena.views.xtux.board import Board
from tuxarena.views.xtux.view import View

MOVES = ((0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
AIMS = 32
REACH_PX = VIEW_WIDTH / 2
FAST_PX_A_SECOND = 500
PLENTY_ROUNDS = 50
OWN_NUMBERS, ENTITY_NUMBERS, EXIT_NUMBERS = 9, 6, 3
ENEMIES, PROJECTILES, ITEMS = 4, 2, 2
TILES_AROUND = 3
SIDE = 2 * TILES_AROUND + 1
NUMBERS = OWN_NUMBERS + ENTITY_NUMBERS * (ENEMIES + PROJECTILES + ITEMS) + EXIT_NUMBERS
DYING = int(Stance.DYING)
DEATH_REWARD, LEVEL_REWARD = -1, 10


Neighbour = tuple[float, int, float, float, Row]
"""Its distance squared, its id, its offset and its row, which sort the nearest first."""


class XtuxSenses(Senses[View]):
    def __init__(self) -> None:
        self.observation_space = Box(-1, 1, (NUMBERS + SIDE**2,), np.float32)
        self.action_space = MultiDiscrete([len(MOVES), AIMS, 2, 2])
        self._survey: Survey | None = None

    def observe(self, view: View) -> NDArray[np.float32]:
        if self._survey is None or self._survey.board is not view.board:
            self._survey = Survey(view.board)
        enemies, projectiles, items = self._survey.neighbours(view)
        numbers = (
            *_own(view),
            *_nearest(enemies, ENEMIES),
            *_nearest(projectiles, PROJECTILES),
            *_nearest(items, ITEMS),
            *_way_out(view),
        )
        ground = self._survey.ground_around(view.me.feet)
        observation = np.concatenate((np.array(numbers, np.float32), ground), axis=None)
        return np.minimum(np.maximum(observation, -1), 1, dtype=np.float32)

    def orders(self, action: Any, view: View) -> Sequence[Message]:
        move, aim, fire, switch = map(int, action)
        held = Input(move=MOVES[move], heading=aim * HEADINGS / AIMS, fire=bool(fire))
        return (held, ChooseWeapon(NEXT)) if switch and len(view.me.weapons) > 1 else (held,)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return LEVEL_REWARD if after.level.mode == Mode.SAVETHEWORLD else 0
        died = before.me.alive and not after.me.alive
        return after.me.frags - before.me.frags + DEATH_REWARD * died


class Survey:
    """One level, laid out for observing. It reads the rows, as a view's entities cost far more."""

    def __init__(self, board: Board) -> None:
        self.board, level = board, board.level
        digits = np.frombuffer("".join(level.clips).encode(), np.uint8) - ord("0")
        clips = digits.reshape(level.height, level.width) / np.float32(Clip.ALLCLIP)
        self._ground = np.pad(clips, TILES_AROUND, constant_values=1)
        groups = dict.fromkeys(board.enemy_classes, 0)
        groups |= {EntityClass.PROJECTILE: 1, EntityClass.ITEM: 2}
        self._kinds = [(groups.get(k.class_), k.width / 2, k.height / 2) for k in level.kinds]

    def neighbours(self, view: View) -> tuple[list[Neighbour], ...]:
        """The living enemies, others' projectiles, and items."""
        groups: tuple[list[Neighbour], ...] = ([], [], [])
        (x, y), me = view.me.centre, view.me.id
        for row in view.state.entities:
            group, half_width, half_height = self._kinds[row.kind]
            if group is not None and row.state != DYING and row.owner != me:
                dx, dy = row.x + half_width - x, row.y + half_height - y
                groups[group].append((dx * dx + dy * dy, row.id, dx, dy, row))
        return groups

    def ground_around(self, point: Point) -> NDArray[np.float32]:
        level = self.board.level
        column = min(max(int(point[0] // TILE_PX), 0), level.width - 1)
        row = min(max(int(point[1] // TILE_PX), 0), level.height - 1)
        return self._ground[row : row + SIDE, column : column + SIDE]


def _own(view: View) -> Sequence[float]:
    me = view.me
    angle = me.heading / HEADINGS * tau
    rounds = me.rounds_for(me.weapon) if me.weapon else 0
    x, y = me.feet
    return (
        me.health / (me.kind.health or 1),
        me.vx / FAST_PX_A_SECOND,
        me.vy / FAST_PX_A_SECOND,
        sin(angle),
        -cos(angle),
        me.stuck,
        1 if rounds is None else rounds / PLENTY_ROUNDS,
        x % TILE_PX / TILE_PX,
        y % TILE_PX / TILE_PX,
    )


def _nearest(neighbours: list[Neighbour], count: int) -> list[float]:
    numbers: list[float] = []
    for _, _, dx, dy, row in sorted(neighbours)[:count]:
        vx, vy = row.vx / FAST_PX_A_SECOND, row.vy / FAST_PX_A_SECOND
        numbers += (1, dx / REACH_PX, dy / REACH_PX, vx, vy, row.health_percent / 100)
    return numbers + [0] * (count * ENTITY_NUMBERS - len(numbers))


def _way_out(view: View) -> Sequence[float]:
    way_out = view.exits.nearest() if view.level.mode == Mode.SAVETHEWORLD else None
    return (0, 0, 0) if way_out is None else (1, *view.towards(way_out))


SENSES = XtuxSenses
