"""A view as numbers. It reads the view's `state`, as the entities that a view builds cost more."""

from math import cos, floor, inf, sin, tau
from struct import Struct
from typing import Final

import numpy as np

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.protocol.xtux import KindInfo, Me, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_WIDTH, feet_of
from tuxarena.views.xtux.board import XtuxBoard
from tuxarena.views.xtux.entities import rounds_in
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

_DYING: Final = int(Stance.DYING)
_NOBODY: Final = [0.0] * ENTITY_NUMBERS
_pack: Final = Struct(f"{NUMBERS}f").pack


class _Neighbour:
    __slots__ = ("dx", "dy", "row", "squared")

    def __init__(self) -> None:
        self.row: Row | None = None
        self.dx = self.dy = 0.0
        self.squared = inf


class _Nearest:
    """The nearest few of those offered. Of equals, the earlier comes first."""

    __slots__ = ("limit", "places")

    def __init__(self, count: int) -> None:
        self.places = [_Neighbour() for _ in range(count)]
        self.limit = inf
        """Only one whose squared distance is less is worth offering."""

    def offer(self, row: Row, dx: float, dy: float, squared: float) -> None:
        places = self.places
        new, place = places[-1], len(places) - 1
        new.row, new.dx, new.dy, new.squared = row, dx, dy, squared
        while place > 0 and places[place - 1].squared > squared:
            places[place] = places[place - 1]
            place -= 1
        places[place] = new
        self.limit = places[-1].squared

    def move_to(self, numbers: list[float]) -> None:
        """Add the numbers of each place, and empty it."""
        for each in self.places:
            if (row := each.row) is None:
                numbers += _NOBODY
                continue
            numbers.append(1.0)
            numbers.append(_unit(each.dx / REACH_PX))
            numbers.append(_unit(each.dy / REACH_PX))
            numbers.append(_unit(row.vx / FAST_PX_A_SECOND))
            numbers.append(_unit(row.vy / FAST_PX_A_SECOND))
            numbers.append(_unit(row.health_percent / 100))
            each.row, each.squared = None, inf
        self.limit = inf


class _Kind:
    __slots__ = ("group", "half_height", "half_width")

    def __init__(self, kind: KindInfo, group: _Nearest | None) -> None:
        self.group = group
        self.half_width = kind.width / 2
        self.half_height = kind.height / 2


class ObservationBuilder:
    """One level, laid out for observing."""

    def __init__(self, board: XtuxBoard) -> None:
        self.level = level = board.level
        self._weapons = board.weapons
        self._campaign = level.mode == Mode.SAVETHEWORLD
        self._columns, self._rows = level.width, level.height
        digits = np.frombuffer("".join(level.clips).encode(), np.uint8) - ord("0")
        clips = digits.reshape(level.height, level.width) / np.float32(Clip.ALLCLIP)
        self._ground = np.pad(clips, TILES_AROUND, constant_values=1)
        self._ground_by_tile: dict[int, bytes] = {}
        self._groups = [_Nearest(ENEMIES), _Nearest(PROJECTILES), _Nearest(ITEMS)]
        groups = dict.fromkeys(board.enemy_classes, self._groups[0])
        groups |= {EntityClass.PROJECTILE: self._groups[1], EntityClass.ITEM: self._groups[2]}
        self._kinds = [_Kind(kind, groups.get(kind.class_)) for kind in level.kinds]

    def numbers(self, view: View) -> bytearray:
        """As float32, each from -1 to 1."""
        me = me_in(view)
        kind = self.level.kinds[me.kind]
        x, y = feet_of(kind, me.x, me.y)
        numbers = self._own(me, kind, x, y)
        self._add_neighbours(numbers, me, view.state.entities)
        way_out = view.exits.nearest() if self._campaign else None
        numbers += [0.0, 0.0, 0.0] if way_out is None else [1.0, *view.towards(way_out)]
        return bytearray(_pack(*numbers) + self._ground_around(x, y))

    def _own(self, me: Me, kind: KindInfo, feet_x: float, feet_y: float) -> list[float]:
        angle = me.heading / HEADINGS * tau
        rounds = rounds_in(me.ammo, self._weapons[me.weapon]) if me.weapon else 0
        return [
            _unit(me.health / (kind.health or 1)),
            _unit(me.vx / FAST_PX_A_SECOND),
            _unit(me.vy / FAST_PX_A_SECOND),
            sin(angle),
            -cos(angle),
            1.0 if me.stuck else 0.0,
            1.0 if rounds is None else _unit(rounds / PLENTY_ROUNDS),
            feet_x % TILE_PX / TILE_PX,
            feet_y % TILE_PX / TILE_PX,
        ]

    def _add_neighbours(self, numbers: list[float], me: Me, rows: tuple[Row, ...]) -> None:
        """The nearest living enemies, others' projectiles, and items."""
        kinds, my_id = self._kinds, me.id
        x, y = me.x + kinds[me.kind].half_width, me.y + kinds[me.kind].half_height
        for row in rows:
            kind = kinds[row.kind]
            if kind.group is not None:
                dx, dy = row.x + kind.half_width - x, row.y + kind.half_height - y
                squared = dx * dx + dy * dy
                if squared < kind.group.limit and row.state != _DYING and row.owner != my_id:
                    kind.group.offer(row, dx, dy, squared)
        for group in self._groups:
            group.move_to(numbers)

    def _ground_around(self, x: float, y: float) -> bytes:
        left = max(0, min(floor(x / TILE_PX), self._columns - 1))
        top = max(0, min(floor(y / TILE_PX), self._rows - 1))
        tile, known = top * self._columns + left, self._ground_by_tile
        if tile not in known:
            if len(known) >= REMEMBERED_TILES:
                known.clear()
            known[tile] = self._ground[top : top + SIDE, left : left + SIDE].tobytes()
        return known[tile]


def me_in(view: View) -> Me:
    me = view.state.me
    assert me is not None
    return me


def _unit(number: float) -> float:
    return -1.0 if number < -1.0 else 1.0 if number > 1.0 else number
