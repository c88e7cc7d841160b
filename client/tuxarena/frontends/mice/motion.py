"""Smooth movement between frames."""

import math

from tuxarena.arithmetic import clamp
from tuxarena.frontends.mice.grounds import Pose
from tuxarena.protocol.mice import Entity, MiceState
from tuxarena.scene.geometry import part_way

LEAP_PX_PER_TICK = 60
"""Anything faster has been through a portal, and is not drawn on its way."""
LONGEST_GLIDE_TICKS = 6


class Motion:
    """Each entity glides from where it was drawn to where the newest frame has it."""

    def __init__(self, tick_rate: int) -> None:
        self._tick_rate = tick_rate
        self._state: MiceState | None = None
        self._from: dict[int, Pose] = {}
        self._since = 0.0
        self._ticks = 1

    def observe(self, state: MiceState, now: float) -> None:
        if self._state is not None:
            self._from = self.poses(now)
            self._ticks = clamp(state.tick - self._state.tick, 1, LONGEST_GLIDE_TICKS)
        self._state, self._since = state, now

    def poses(self, now: float) -> dict[int, Pose]:
        share = clamp((now - self._since) * self._tick_rate / self._ticks, 0, 1)
        entities = self._state.entities if self._state else ()
        return {entity.id: self._pose(entity, share) for entity in entities}

    def _pose(self, entity: Entity, share: float) -> Pose:
        goal = entity.x, entity.y, entity.angle / 10
        x, y, angle = self._from.get(entity.id, goal)
        if math.hypot(entity.x - x, entity.y - y) > LEAP_PX_PER_TICK * self._ticks:
            return goal
        turn = math.remainder(goal[2] - angle, 360)
        return *part_way((x, y), goal[:2], share), angle + turn * share
