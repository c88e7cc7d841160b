"""Finding a way to the cheese and home: a search over footholds, joined by runs and jumps."""

import heapq
import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from tuxarena.bots.mice.forecast import Forecast, PredictedMouse
from tuxarena.protocol.mice import Side
from tuxarena.rules.mice.stride import TOP_SPEED

LONGEST_LEG_STEPS = 120
FOOTHOLD_PX = 14
MAX_FOOTHOLDS = 300
HEURISTIC_WEIGHT = 2.5
"""How much more the distance still to go counts than the time already spent."""
STEPS_TO_REST = 25
SETTLING_PX = 4
MAX_GOALS = 8
MOST_RISK_STEPS = 50
SIDES: tuple[Side, ...] = (1, -1)


class Manoeuvre(NamedTuple):
    """Hold one direction for some steps, then another until the mouse can jump again."""

    jump: bool
    first: Side
    steps: int
    then: Side

    def keys(self, step: int) -> tuple[Side, bool]:
        return self.first if step < self.steps else self.then, self.jump and step == 0


def _to_one_side(side: Side, back: Side) -> Iterator[Manoeuvre]:
    yield from (Manoeuvre(False, side, steps, side) for steps in (3, 10))
    yield Manoeuvre(True, side, 1, side)
    yield Manoeuvre(True, 0, 9, side)
    yield from (Manoeuvre(True, side, steps, 0) for steps in (10, 20))
    yield Manoeuvre(True, side, 14, back)


MANOEUVRES = (
    *_to_one_side(1, -1),
    *_to_one_side(-1, 1),
    Manoeuvre(False, 0, 6, 0),
    Manoeuvre(True, 0, 1, 0),
)
STEERING = (
    Manoeuvre(False, 0, 1, 0),
    *(Manoeuvre(False, side, 1, side) for side in SIDES),
    *(Manoeuvre(False, side, steps, 0) for side in SIDES for steps in (6, 14, 28)),
    *(Manoeuvre(False, 0, 12, side) for side in SIDES),
)
"""For a mouse that is in the air or in water."""


class Leg(NamedTuple):
    manoeuvre: Manoeuvre
    track: list[tuple[float, float]]
    """Where the mouse is after each step."""
    end: PredictedMouse

    @property
    def cost(self) -> float:
        """Its steps, and more for the risk of ending on something that may tip."""
        return len(self.track) + min(self.end.off_centre_px, MOST_RISK_STEPS)


def legs_from(forecast: Forecast, start: PredictedMouse) -> Iterator[Leg]:
    """Each manoeuvre that the mouse would survive."""
    on_foot = start.stride.can_jump and not start.steps_in_water
    for manoeuvre in MANOEUVRES if on_foot else STEERING:
        mouse, track = start.copy(), []
        for step in range(LONGEST_LEG_STEPS):
            forecast.step(mouse, *manoeuvre.keys(step))
            track.append((mouse.x, mouse.y))
            has_footing = mouse.stride.can_jump or mouse.steps_in_water
            is_done = has_footing and (manoeuvre.jump or step + 1 >= manoeuvre.steps)
            if is_done or mouse.dead or mouse.home:
                break
        if not mouse.dead:
            yield Leg(manoeuvre, track, mouse)


@dataclass(frozen=True, slots=True)
class Foothold:
    mouse: PredictedMouse
    cost: float
    before: "Foothold | None"

    def route(self) -> list["Foothold"]:
        """Those that lead here, without the start."""
        route, foothold = [], self
        while foothold.before is not None:
            route.append(foothold)
            foothold = foothold.before
        return route[::-1]


class DistanceEstimate:
    """The distance left as the crow flies, by way of the nearest few cheeses and holes."""

    def __init__(self, forecast: Forecast, start: PredictedMouse) -> None:
        def nearest(points: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
            return heapq.nsmallest(MAX_GOALS, points, lambda p: math.dist(p, (start.x, start.y)))

        self._holes = [(hole, 0.0) for hole in nearest(forecast.level.holes)]
        self._cheeses = [
            (cheese, min((math.dist(cheese, hole) for hole, _ in self._holes), default=0))
            for cheese in nearest(forecast.level.cheeses)
        ]

    def px_left(self, mouse: PredictedMouse) -> float:
        goals = self._holes if mouse.carrying else self._cheeses
        return min((math.dist(at, (mouse.x, mouse.y)) + on for at, on in goals), default=0)


def search(forecast: Forecast, start: PredictedMouse) -> Generator[None, None, list[Foothold]]:
    """The route home or, failing that, to the best place to wait. Yields after each foothold."""
    estimate, order = DistanceEstimate(forecast, start), count()
    best = Foothold(start, 0, None)
    waiting = [(0.0, next(order), best)]
    seen: set[object] = set()
    for _ in range(MAX_FOOTHOLDS):
        if not waiting:
            break
        foothold = heapq.heappop(waiting)[-1]
        is_nearer = estimate.px_left(foothold.mouse) < estimate.px_left(best.mouse) - FOOTHOLD_PX
        if is_nearer and _has_room_to_rest(forecast, foothold.mouse):
            best = foothold
        for leg in legs_from(forecast, foothold.mouse):
            end = leg.end
            reached = Foothold(end, foothold.cost + leg.cost, foothold)
            if end.home:
                return reached.route()
            place = end.x // FOOTHOLD_PX, end.y // FOOTHOLD_PX, round(end.vx / 4), end.carrying
            if place not in seen:
                seen.add(place)
                cost = reached.cost + HEURISTIC_WEIGHT * estimate.px_left(end) / TOP_SPEED
                heapq.heappush(waiting, (cost, next(order), reached))
        yield
    return best.route()


def _has_room_to_rest(forecast: Forecast, mouse: PredictedMouse) -> bool:
    """Whether it could still rest there if it were going a little faster, either way."""
    return all(can_rest(forecast, replace(mouse, vx=mouse.vx + error)) for error in (-2, 0, 2))


def can_rest(forecast: Forecast, start: PredictedMouse) -> bool:
    """Whether a mouse that lets go of the keys there stays on its feet."""
    mouse = start.copy()
    for _ in range(STEPS_TO_REST):
        forecast.step(mouse, 0, False)
    return not mouse.dead and mouse.touching and abs(mouse.y - start.y) < SETTLING_PX
