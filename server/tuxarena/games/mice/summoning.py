"""The shaman's summons, from the order to the object."""

import math

from tuxarena.games.interface import RefusedError
from tuxarena.games.mice.engine import Body
from tuxarena.games.mice.objects import Objects
from tuxarena.games.mice.world import World
from tuxarena.protocol.mice import Summon
from tuxarena.rules.mice.limits import is_lost
from tuxarena.rules.mice.objects import BUILDS, REACH_ANYWHERE, SUMMONING_RANGE_PX, Code, tools_of
from tuxarena.rules.mice.stride import STEPS_PER_SECOND

SUMMONING_STEPS = STEPS_PER_SECOND
STEPS_BETWEEN_ARROWS = 10
MAX_SUMMONED = 50


class Summoning:
    def __init__(self, world: World, objects: Objects) -> None:
        self.tools = tools_of(world.map.settings)
        self.order: Summon | None = None
        """The summon that is under way."""
        self.left = MAX_SUMMONED
        self._world = world
        self._objects = objects
        self._steps = 0
        self._next_arrow_step = 0

    @property
    def progress(self) -> float | None:
        return None if self.order is None else self._steps / SUMMONING_STEPS

    def begin(self, shaman: Body, order: Summon) -> None:
        """Raises RefusedError."""
        self._check(shaman, order)
        if order.code == Code.ARROW:
            self._next_arrow_step = self._world.steps + STEPS_BETWEEN_ARROWS
            self._objects.summon(order)
        else:
            self.order, self._steps = order, 0

    def cancel(self) -> None:
        self.order = None

    def step(self) -> None:
        if self.order is None:
            return
        self._steps += 1
        if self._steps >= SUMMONING_STEPS:
            self.left -= bool(BUILDS[self.order.code].parts)
            self._objects.summon(self.order)
            self.order = None

    def _check(self, shaman: Body, order: Summon) -> None:
        world = self._world
        if order.code not in self.tools:
            offered = ", ".join(map(str, self.tools)) or "none"
            raise RefusedError(f"this map has no tool {order.code}; its tools are {offered}")
        if self.order or (order.code == Code.ARROW and world.steps < self._next_arrow_step):
            raise RefusedError("too soon: the last summon has not finished")
        if is_lost(order.x, order.y, world.width, world.height):
            raise RefusedError("out of range: that is off the map")
        distance = math.hypot(order.x - shaman.x, order.y - shaman.y)
        if distance > SUMMONING_RANGE_PX and order.code not in REACH_ANYWHERE:
            raise RefusedError(
                f"out of range: that is {math.ceil(distance)} px away, "
                f"and a shaman reaches {SUMMONING_RANGE_PX}"
            )
        if not self.left and BUILDS[order.code].parts:
            raise RefusedError(f"a shaman may summon only {MAX_SUMMONED} objects in a round")
