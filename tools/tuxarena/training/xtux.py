"""Xtux as numbers. docs/training.md gives the layout."""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.protocol.messages import Message
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, Input
from tuxarena.rules.xtux.geometry import VIEW_WIDTH, Point
from tuxarena.training.senses import Senses
from tuxarena.views.xtux.board import Board
from tuxarena.views.xtux.entities import Entity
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
DEATH_REWARD, LEVEL_REWARD = -1, 10


class XtuxSenses(Senses[View]):
    def __init__(self) -> None:
        self.observation_space = Box(-1, 1, (NUMBERS + SIDE**2,), np.float32)
        self.action_space = MultiDiscrete([len(MOVES), AIMS, 2, 2])
        self._board: Board | None = None
        self._ground: NDArray[np.float32] = np.empty((0, 0), np.float32)

    def observe(self, view: View) -> NDArray[np.float32]:
        centre = view.me.centre
        observation = np.empty(NUMBERS + SIDE**2, np.float32)
        observation[:NUMBERS] = [
            *_own(view),
            *_nearest(view.enemies, ENEMIES, centre),
            *_nearest(view.projectiles, PROJECTILES, centre),
            *_nearest(view.items, ITEMS, centre),
            *_way_out(view),
        ]
        observation[NUMBERS:] = self._ground_around(view).ravel()
        return np.clip(observation, -1, 1, out=observation)

    def orders(self, action: Any, view: View) -> Sequence[Message]:
        move, aim, fire, switch = map(int, action)
        held = Input(move=MOVES[move], heading=aim * HEADINGS / AIMS, fire=bool(fire))
        return (held, ChooseWeapon(NEXT)) if switch and len(view.me.weapons) > 1 else (held,)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return LEVEL_REWARD if after.level.mode == Mode.SAVETHEWORLD else 0
        died = before.me.alive and not after.me.alive
        return after.me.frags - before.me.frags + DEATH_REWARD * died

    def _ground_around(self, view: View) -> NDArray[np.float32]:
        level = view.level
        if view.board is not self._board:
            digits = np.frombuffer("".join(level.clips).encode(), np.uint8) - ord("0")
            clips = digits.reshape(level.height, level.width) / np.float32(Clip.ALLCLIP)
            self._board, self._ground = view.board, np.pad(clips, TILES_AROUND, constant_values=1)
        x, y = view.me.feet
        column = min(max(int(x // TILE_PX), 0), level.width - 1)
        row = min(max(int(y // TILE_PX), 0), level.height - 1)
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


def _nearest(entities: Iterable[Entity], count: int, centre: Point) -> Sequence[float]:
    described = []
    for entity in entities:
        x, y = entity.centre
        dx, dy = (x - centre[0]) / REACH_PX, (y - centre[1]) / REACH_PX
        described.append((dx * dx + dy * dy, entity.id, dx, dy, entity))
    numbers: list[float] = []
    for _, _, dx, dy, entity in sorted(described)[:count]:
        vx, vy = entity.vx / FAST_PX_A_SECOND, entity.vy / FAST_PX_A_SECOND
        numbers += (1, dx, dy, vx, vy, entity.health / (entity.kind.health or 1))
    return numbers + [0] * (count * ENTITY_NUMBERS - len(numbers))


def _way_out(view: View) -> Sequence[float]:
    way_out = view.exits.nearest() if view.level.mode == Mode.SAVETHEWORLD else None
    return (0, 0, 0) if way_out is None else (1, *view.towards(way_out))


SENSES = XtuxSenses
