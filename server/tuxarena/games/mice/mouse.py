"""One player's mouse."""

from dataclasses import dataclass, field

from tuxarena.formats.mice.model import Point
from tuxarena.games.mice.engine import Body, Design
from tuxarena.games.mice.things import Drift
from tuxarena.games.mice.world import World
from tuxarena.protocol.messages import PlayerId
from tuxarena.protocol.mice import Input, Status
from tuxarena.rules.mice.objects import Part
from tuxarena.rules.mice.stride import (
    MASS_BY_CHEESES,
    MOUSE_FRICTION,
    MOUSE_RADIUS_PX,
    MOUSE_RESTITUTION,
    STEPS_PER_SECOND,
    Stride,
)

SHAPE = Part(2 * MOUSE_RADIUS_PX, 2 * MOUSE_RADIUS_PX, MOUSE_FRICTION, MOUSE_RESTITUTION, True)


def give_body(world: World, player: PlayerId, at: Point) -> Drift:
    design = Design(
        (SHAPE,),
        mass=MASS_BY_CHEESES[0],
        fixed_rotation=True,
        is_mouse=True,
        stops_mice=world.map.settings.collisions,
    )
    drift = world.drifts[player] = Drift(world.space.add(player, design, at))
    return drift


@dataclass(slots=True)
class Mouse:
    id: PlayerId
    name: str
    score: int
    start: Point
    drift: Drift
    body: Body
    entered_at_step: int
    status: Status = "playing"
    stride: Stride = field(default_factory=Stride)
    cheeses: list[Point] = field(default_factory=list)
    soulmate: PlayerId = 0
    facing_left: bool = False
    running: bool = False
    has_stirred: bool = False
    _vy_before_step: float = 0

    @property
    def can_jump(self) -> bool:
        return self.stride.can_jump and not self.drift.steps_in_water

    def obey(self, held: Input) -> bool:
        """Before a step, act on the keys. Tells whether any is held."""
        body, run = self.body, held.run or 0
        vx = self.stride.run(body.vx, run, self.drift.carrying)
        vy = self.stride.jump(body.vy) if held.jump and self.can_jump else body.vy
        body.set_velocity(vx, vy)
        self.running = bool(run)
        if run:
            self.facing_left = run < 0
        is_moving = bool(run or held.jump)
        self.has_stirred |= is_moving
        self._vy_before_step = vy
        return is_moving

    def settle(self, gravity: float) -> None:
        """After a step, find out whether something broke the fall."""
        body = self.body
        gain, pull = body.vy - self._vy_before_step, gravity / STEPS_PER_SECOND
        self.stride.settle(body.vy, gain, pull, body.touching > 0, self.drift.carrying)

    def take(self, cheese: Point) -> None:
        self.cheeses.append(cheese)
        self.drift.carrying = True
        self.body.set_mass(MASS_BY_CHEESES[len(self.cheeses)])
