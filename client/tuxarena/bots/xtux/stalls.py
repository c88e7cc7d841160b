"""Noticing that a bot is getting nowhere."""

from math import dist
from random import Random

from tuxarena.bots.xtux.combat_moves import DIRECTIONS
from tuxarena.rules.xtux.geometry import Point
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

FRUITLESS_SECONDS = 6
"""An enemy who has been shot at for this long to no effect is ignored for half as long."""
STANDSTILL_SECONDS = 2
STANDSTILL_PX = 48
RANDOM_MOVE_SECONDS = 0.6


class StallDetector:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._seconds = 0.0
        self._foe: tuple[int, int] | None = None
        """The target's id and health."""
        self._foe_since = 0.0
        self._ignored_until: dict[int, float] = {}
        self._anchor: Point = (0.0, 0.0)
        self._anchored_since = 0.0
        self._random_move: Point = (0.0, 0.0)
        self._random_until = 0.0

    @property
    def random_move(self) -> Point | None:
        """After a standstill, any way at all. That also steps off a switch, to try it again."""
        return self._random_move if self._seconds < self._random_until else None

    def allows(self, enemy: Entity) -> bool:
        return self._ignored_until.get(enemy.id, 0.0) <= self._seconds

    def watch(self, view: View, target: Entity | None) -> None:
        now = self._seconds = view.tick / view.board.tick_rate
        foe = (target.id, target.health) if target else None
        if foe != self._foe:
            self._foe, self._foe_since = foe, now
        elif target and now - self._foe_since > FRUITLESS_SECONDS:
            self._ignored_until[target.id] = now + FRUITLESS_SECONDS / 2
        me = view.me
        if target or me.stuck or dist(me.feet, self._anchor) > STANDSTILL_PX:
            self._anchor, self._anchored_since = me.feet, now
        elif now - self._anchored_since > STANDSTILL_SECONDS:
            self._anchored_since, self._random_until = now, now + RANDOM_MOVE_SECONDS
            self._random_move = self._rng.choice(DIRECTIONS)
