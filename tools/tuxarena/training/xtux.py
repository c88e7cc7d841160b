"""Xtux as numbers. docs/training.md gives the layout."""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.protocol.messages import Message
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, Input, Me, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_WIDTH, Point
from tuxarena.training.senses import Senses
from tuxarena.views.xtux.board import Board
from tuxarena.views.xtux.entities import feet_of, rounds_in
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
SIZE = NUMBERS + SIDE**2
DYING = int(Stance.DYING)
DEATH_REWARD, LEVEL_REWARD = -1, 10

Neighbour = tuple[float, float, float, Row]
"""Its distance squared, its offset and its row."""

_pack = Struct(f"{NUMBERS}f").pack
_distance = itemgetter(0)
_LEAST, _MOST = np.full(SIZE, -1, np.float32), np.full(SIZE, 1, np.float32)


class XtuxSenses(Senses[View]):
    """It reads a view's `state`, because the entities that a view builds cost far more."""

    def __init__(self) -> None:
        self.observation_space = Box(_LEAST, _MOST)
        self.action_space = MultiDiscrete([len(MOVES), AIMS, 2, 2])
        self._survey: Survey | None = None

    def observe(self, view: View) -> NDArray[np.float32]:
        survey = self._survey
        if survey is None or survey.board is not view.board:
            survey = self._survey = Survey(view.board)
        me = _me_in(view)
        feet = feet_of(view.level.kinds[me.kind], me.x, me.y)
        enemies, projectiles, items = survey.neighbours(me, view.state.entities)
        numbers = _pack(
            *_own(me, feet, view.board),
            *_nearest(enemies, ENEMIES),
            *_nearest(projectiles, PROJECTILES),
            *_nearest(items, ITEMS),
            *_way_out(view),
        )
        observation = np.frombuffer(numbers + survey.ground_around(feet), np.float32)
        clipped: NDArray[np.float32] = np.minimum(np.maximum(observation, _LEAST), _MOST)
        return clipped

    def orders(self, action: Any, view: View) -> Sequence[Message]:
        move, aim, fire, switch = map(int, np.asarray(action).tolist())
        if not (0 <= move < len(MOVES) and 0 <= aim < AIMS):
            raise ValueError(f"the action {action} is not in {self.action_space}")
        held = Input(move=MOVES[move], heading=aim * HEADINGS / AIMS, fire=bool(fire))
        return (held, ChooseWeapon(NEXT)) if switch and len(_me_in(view).weapons) > 1 else (held,)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return self.prize(after)
        was, me = _me_in(before), _me_in(after)
        return me.frags - was.frags + DEATH_REWARD * (was.alive and not me.alive)

    def prize(self, view: View) -> float:
        return LEVEL_REWARD if view.level.mode == Mode.SAVETHEWORLD else 0


class Survey:
    """One level, laid out for observing."""

    def __init__(self, board: Board) -> None:
        self.board, level = board, board.level
        digits = np.frombuffer("".join(level.clips).encode(), np.uint8) - ord("0")
        clips = digits.reshape(level.height, level.width) / np.float32(Clip.ALLCLIP)
        self._ground = np.pad(clips, TILES_AROUND, constant_values=1)
        groups = dict.fromkeys(board.enemy_classes, 0)
        groups |= {EntityClass.PROJECTILE: 1, EntityClass.ITEM: 2}
        self._kinds = [(groups.get(k.class_), k.width / 2, k.height / 2) for k in level.kinds]

    def neighbours(self, me: Me, rows: Iterable[Row]) -> tuple[list[Neighbour], ...]:
        """The living enemies, others' projectiles, and items."""
        groups: tuple[list[Neighbour], ...] = ([], [], [])
        kinds, my_id = self._kinds, me.id
        _, half_width, half_height = kinds[me.kind]
        x, y = me.x + half_width, me.y + half_height
        for row in rows:
            group, half_width, half_height = kinds[row.kind]
            if group is not None and row.state != DYING and row.owner != my_id:
                dx, dy = row.x + half_width - x, row.y + half_height - y
                groups[group].append((dx * dx + dy * dy, dx, dy, row))
        return groups

    def ground_around(self, point: Point) -> bytes:
        level = self.board.level
        column = min(max(int(point[0] // TILE_PX), 0), level.width - 1)
        row = min(max(int(point[1] // TILE_PX), 0), level.height - 1)
        return self._ground[row : row + SIDE, column : column + SIDE].tobytes()


def _me_in(view: View) -> Me:
    assert view.state.me
    return view.state.me


def _own(me: Me, feet: Point, board: Board) -> Sequence[float]:
    angle = me.heading / HEADINGS * tau
    rounds = rounds_in(me.ammo, board.weapons[me.weapon]) if me.weapon else 0
    return (
        me.health / (board.level.kinds[me.kind].health or 1),
        me.vx / FAST_PX_A_SECOND,
        me.vy / FAST_PX_A_SECOND,
        sin(angle),
        -cos(angle),
        me.stuck,
        1 if rounds is None else rounds / PLENTY_ROUNDS,
        feet[0] % TILE_PX / TILE_PX,
        feet[1] % TILE_PX / TILE_PX,
    )


def _nearest(neighbours: list[Neighbour], count: int) -> list[float]:
    neighbours.sort(key=_distance)
    numbers: list[float] = []
    for _, dx, dy, row in neighbours[:count]:
        vx, vy = row.vx / FAST_PX_A_SECOND, row.vy / FAST_PX_A_SECOND
        numbers += (1.0, dx / REACH_PX, dy / REACH_PX, vx, vy, row.health_percent / 100)
    return numbers + [0.0] * (count * ENTITY_NUMBERS - len(numbers))


def _way_out(view: View) -> Sequence[float]:
    way_out = view.exits.nearest() if view.level.mode == Mode.SAVETHEWORLD else None
    return (0, 0, 0) if way_out is None else (1, *view.towards(way_out))


SENSES = XtuxSenses
