"""A view as numbers. It reads the view's `state`, as the entities that a view builds cost more."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, floor, sin, tau
from operator import itemgetter
from struct import Struct
from typing import Final

import numpy as np

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.protocol.xtux import Me, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_WIDTH
from tuxarena.views.xtux.board import XtuxBoard
from tuxarena.views.xtux.entities import feet_of, rounds_in
from tuxarena.views.xtux.view import View

REACH_PX: Final = VIEW_WIDTH / 2
FAST_PX_A_SECOND: Final = 500.0
PLENTY_ROUNDS: Final = 50
OWN_NUMBERS: Final = 9
ENTITY_NUMBERS: Final = 6
EXIT_NUMBERS: Final = 3
ENEMIES: Final = 4
PROJECTILES: Final = 2
ITEMS: Final = 2
TILES_AROUND: Final = 3
SIDE: Final = 2 * TILES_AROUND + 1
NUMBERS: Final = OWN_NUMBERS + ENTITY_NUMBERS * (ENEMIES + PROJECTILES + ITEMS) + EXIT_NUMBERS
SIZE: Final = NUMBERS + SIDE * SIDE
REMEMBERED_TILES: Final = 4096

Neighbour = tuple[float, float, float, Row]
"""Its distance squared, its offset and its row."""

_DYING: Final = int(Stance.DYING)
_pack: Final = Struct(f"{NUMBERS}f").pack
_distance: Final = itemgetter(0)


class ObservationBuilder:
    """One level, laid out for observing."""

    def __init__(self, board: XtuxBoard) -> None:
        level = board.level
        self.board = board
        self._campaign = level.mode == Mode.SAVETHEWORLD
        digits = np.frombuffer("".join(level.clips).encode(), np.uint8) - ord("0")
        clips = digits.reshape(level.height, level.width) / np.float32(Clip.ALLCLIP)
        ground = np.pad(clips, TILES_AROUND, constant_values=1)

        def ground_around(column: int, row: int) -> bytes:
            left, top = clamp(column, 0, level.width - 1), clamp(row, 0, level.height - 1)
            return ground[top : top + SIDE, left : left + SIDE].tobytes()

        self._ground_around = lru_cache(REMEMBERED_TILES)(ground_around)
        groups = dict.fromkeys(board.enemy_classes, 0)
        groups |= {EntityClass.PROJECTILE: 1, EntityClass.ITEM: 2}
        self._kinds = [(groups.get(k.class_), k.width / 2, k.height / 2) for k in level.kinds]

    def numbers(self, view: View) -> bytes:
        """As float32, not yet clipped."""
        me = me_in(view)
        x, y = feet_of(view.level.kinds[me.kind], me.x, me.y)
        enemies, projectiles, items = self._neighbours(me, view.state.entities)
        numbers = self._own(me, x, y)
        _add_nearest(numbers, enemies, ENEMIES)
        _add_nearest(numbers, projectiles, PROJECTILES)
        _add_nearest(numbers, items, ITEMS)
        way_out = view.exits.nearest() if self._campaign else None
        numbers += [0.0, 0.0, 0.0] if way_out is None else [1.0, *view.towards(way_out)]
        return _pack(*numbers) + self._ground_around(floor(x / TILE_PX), floor(y / TILE_PX))

    def _own(self, me: Me, feet_x: float, feet_y: float) -> list[float]:
        angle = me.heading / HEADINGS * tau
        rounds = rounds_in(me.ammo, self.board.weapons[me.weapon]) if me.weapon else 0
        return [
            me.health / (self.board.level.kinds[me.kind].health or 1),
            me.vx / FAST_PX_A_SECOND,
            me.vy / FAST_PX_A_SECOND,
            sin(angle),
            -cos(angle),
            1.0 if me.stuck else 0.0,
            1.0 if rounds is None else rounds / PLENTY_ROUNDS,
            feet_x % TILE_PX / TILE_PX,
            feet_y % TILE_PX / TILE_PX,
        ]

    def _neighbours(self, me: Me, rows: Sequence[Row]) -> list[list[Neighbour]]:
        """The living enemies, others' projectiles, and items."""
        groups: list[list[Neighbour]] = [[], [], []]
        kinds, my_id = self._kinds, me.id
        _, half_width, half_height = kinds[me.kind]
        x, y = me.x + half_width, me.y + half_height
        for row in rows:
            group, half_width, half_height = kinds[row.kind]
            if group is not None and row.state != _DYING and row.owner != my_id:
                dx, dy = row.x + half_width - x, row.y + half_height - y
                groups[group].append((dx * dx + dy * dy, dx, dy, row))
        return groups


def me_in(view: View) -> Me:
    me = view.state.me
    assert me is not None
    return me


def _add_nearest(numbers: list[float], neighbours: list[Neighbour], count: int) -> None:
    neighbours.sort(key=_distance)
    for _, dx, dy, row in neighbours[:count]:
        vx, vy = row.vx / FAST_PX_A_SECOND, row.vy / FAST_PX_A_SECOND
        numbers += [1.0, dx / REACH_PX, dy / REACH_PX, vx, vy, row.health_percent / 100]
    if len(neighbours) < count:
        numbers += [0.0] * ((count - len(neighbours)) * ENTITY_NUMBERS)
