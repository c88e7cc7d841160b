"""Mice as numbers. docs/mice.md gives the layout."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from tuxarena.bots.mice.forecast import solids_in
from tuxarena.formats.mice.model import SCREEN_WIDTH, Point
from tuxarena.protocol.messages import Message
from tuxarena.protocol.mice import Anchor, Input, Side, Summon
from tuxarena.rules.mice.objects import USUAL_TOOLS, placed
from tuxarena.training.adapter import Adapter, Encoding
from tuxarena.views.mice import View

RUNS: tuple[Side, ...] = (0, -1, 1)
ANCHORS: tuple[Anchor | None, ...] = (None, 22, 11, 14)
BEARINGS = ANGLES = 24
DISTANCES_PX = (0, 40, 80, 115)
FAST = 10
LONG_SECONDS = 120
CELL_PX = 30
COLUMNS, ROWS = 9, 7
CELLS = [
    ((column - COLUMNS // 2) * CELL_PX, (row - ROWS // 2) * CELL_PX)
    for row in range(ROWS)
    for column in range(COLUMNS)
]
GRID_REACH_PX = math.hypot(*CELLS[0])
NUMBERS = 14
CHEESE_REWARD, HOME_REWARD, DEATH_REWARD = 1, 10, -1


class MiceAdapter(Adapter[View]):
    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self.observation_space = Box(-1, 1, (NUMBERS + len(CELLS),), np.float32)
        summon = [1 + len(USUAL_TOOLS), BEARINGS, len(DISTANCES_PX), ANGLES, len(ANCHORS)]
        self.action_space = MultiDiscrete([len(RUNS), 2, *summon])

    def observe(self, view: View) -> NDArray[np.float32]:
        me = view.me
        numbers = [
            *(view.in_play, me.vx / FAST, me.vy / FAST, me.can_jump, me.cheeses > 0),
            *(me.shaman, me.summoning or 0, view.clock / LONG_SECONDS),
            *_nearest(view.cheeses, view),
            *_nearest(view.holes, view),
            *_grid(view),
        ]
        return np.array(numbers, np.float32).clip(-1, 1)

    def messages_for(self, action: Any, view: View) -> Sequence[Message]:
        run, jump, tool, bearing, distance, angle, anchor = map(int, action)
        me, held = view.me, Input(run=RUNS[run], jump=bool(jump))
        may_summon = me.shaman and view.in_play and me.summoning is None
        if not (may_summon and 0 < tool <= len(view.level.tools)):
            return (held,)
        at = placed((DISTANCES_PX[distance], 0), me.x, me.y, bearing * 360 / BEARINGS)
        code, degrees = view.level.tools[tool - 1], angle * 360 / ANGLES
        return held, Summon(code, *at, degrees, anchor=ANCHORS[anchor], anchor_end=-1)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return 0
        was, me = before.me, after.me
        fate = (
            {"home": HOME_REWARD, "dead": DEATH_REWARD}[me.status] if me.status != was.status else 0
        )
        mice_saved = max(after.score - before.score, 0) if me.shaman else 0
        return CHEESE_REWARD * (me.cheeses > was.cheeses) + fate + mice_saved


def _nearest(points: Sequence[Point], view: View) -> Sequence[float]:
    offsets = ((x - view.me.x, y - view.me.y) for x, y in points)
    nearest = min(offsets, key=lambda offset: math.hypot(*offset), default=None)
    return (0, 0, 0) if nearest is None else (1, *(part / SCREEN_WIDTH for part in nearest))


def _grid(view: View) -> Sequence[float]:
    x, y = view.me.x, view.me.y
    cells = [0] * len(CELLS)
    for solid in solids_in(view):
        if solid.gap_to(x, y)[0] <= GRID_REACH_PX:
            for index, (dx, dy) in enumerate(CELLS):
                if solid.gap_to(x + dx, y + dy)[0] < -1 and cells[index] != -1:
                    cells[index] = -1 if solid.deadly else 1
    return cells


ADAPTER = MiceAdapter
