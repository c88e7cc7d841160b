"""What is in a world besides its fixed grounds, and what slows it."""

from dataclasses import dataclass

from tuxarena.games.mice.engine import Body
from tuxarena.games.mice.links import End, Link
from tuxarena.games.mice.places import Areas
from tuxarena.rules.mice.stride import WEB_LIFT, buoyed, speed_kept_in_web


@dataclass(slots=True)
class Thing:
    """An object, an anchor, or a ground that can move or vanish."""

    id: int
    kind: int
    place: End
    """Its own body, or for a thing without one, the point that it is fixed to."""
    reach_px: float = 0
    """How far it extends from its centre."""
    turn: float = 0
    """The angle of a thing without a body."""
    ghost: bool = False
    last_step: float | None = None
    link: Link | None = None
    tied_to: int = 0

    @property
    def body(self) -> Body | None:
        return self.place.body if self.place.body.id == self.id else None


@dataclass(slots=True)
class Drift:
    """What slows one moving body, and for how long it has been in water or a cobweb."""

    body: Body
    gravity_scale: float = 1
    speed_kept: float = 1
    turning_kept: float = 1
    floats: bool = True
    carrying: bool = False
    steps_in_water: int = 0
    steps_in_web: int = 0
    in_portal: bool = False

    def __post_init__(self) -> None:
        self.body.set_gravity_scale(self.gravity_scale * self.speed_kept)

    def apply(self, areas: Areas) -> None:
        """Damp as Transformice does, where 30 holds a body still. The engine's way never does."""
        body, kept = self.body, self.speed_kept
        vy = body.vy
        if areas.exist:
            around = areas.around(body)
            self.steps_in_web = self.steps_in_web + 1 if around & areas.webs else 0
            wet = self.floats and around & areas.water
            self.steps_in_water = self.steps_in_water + 1 if wet else 0
            if wet:
                vy = buoyed(vy, self.steps_in_water, self.carrying)
            if self.steps_in_web:
                kept *= speed_kept_in_web(self.steps_in_web)
                vy -= WEB_LIFT
            body.set_gravity_scale(self.gravity_scale * kept)
        if areas.exist or kept < 1:
            body.set_velocity(body.vx * kept, vy * kept)
        if self.turning_kept < 1:
            body.slow_turning(self.turning_kept)
