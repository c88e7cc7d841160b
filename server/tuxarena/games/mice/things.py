"""What is in a world besides its mice and its fixed grounds, and the areas that slow them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from tuxarena.formats.mice.model import Ground, GroundType, Point
from tuxarena.games.mice.engine import Body
from tuxarena.games.mice.links import End, Link
from tuxarena.rules.mice.stride import PICKUP_PX, WEB_LIFT, buoyed, speed_kept_in_web

CELL_PX = 2 * PICKUP_PX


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

    def apply(self, areas: "Areas") -> None:
        """Damp as Transformice does, where 30 holds a body still. The engine's way never does."""
        body, kept = self.body, self.speed_kept
        vy = body.vy
        if areas.water:
            wet = self.floats and _inside(body, areas.water)
            self.steps_in_water = self.steps_in_water + 1 if wet else 0
            if wet:
                vy = buoyed(vy, self.steps_in_water, self.carrying)
        if areas.webs or self.steps_in_web:
            self.steps_in_web = self.steps_in_web + 1 if _inside(body, areas.webs) else 0
            if self.steps_in_web:
                kept *= speed_kept_in_web(self.steps_in_web)
                vy -= WEB_LIFT
            body.set_gravity_scale(self.gravity_scale * kept)
        body.set_velocity(body.vx * kept, vy * kept)
        if self.turning_kept < 1:
            body.slow_turning(self.turning_kept)


Edges = tuple[float, float, float, float]


class Areas:
    """The water and the cobwebs of a map. Their angles are only for show."""

    def __init__(self, grounds: Iterable[Ground]) -> None:
        self.water: list[Edges] = []
        self.webs: list[Edges] = []
        for ground in grounds:
            if (areas := self._of_type(ground)) is not None:
                areas.append(_edges(ground))

    def remove(self, ground: Ground) -> None:
        if (areas := self._of_type(ground)) is not None:
            areas.remove(_edges(ground))

    def _of_type(self, ground: Ground) -> list[Edges] | None:
        return {GroundType.WATER: self.water, GroundType.COBWEB: self.webs}.get(ground.type)


def _edges(ground: Ground) -> Edges:
    across, down = ground.width / 2, ground.height / 2
    return ground.x - across, ground.x + across, ground.y - down, ground.y + down


def _inside(body: Body, areas: list[Edges]) -> bool:
    x, y = body.x, body.y
    return any(left <= x <= right and top <= y <= bottom for left, right, top, bottom in areas)


class Pickups:
    """Cheeses or holes, found by place."""

    def __init__(self, points: Iterable[Point]) -> None:
        self._cells: dict[tuple[float, float], list[Point]] = defaultdict(list)
        for point in dict.fromkeys(points):
            for dx, dy in product((-PICKUP_PX, PICKUP_PX), repeat=2):
                self._cells[(point.x + dx) // CELL_PX, (point.y + dy) // CELL_PX].append(point)

    def reached_by(self, body: Body) -> list[Point]:
        x, y = body.x, body.y
        near = self._cells.get((x // CELL_PX, y // CELL_PX), ())
        return [each for each in near if (each.x - x) ** 2 + (each.y - y) ** 2 <= PICKUP_PX**2]
