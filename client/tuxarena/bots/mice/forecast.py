"""Where a mouse will go if it holds certain keys, worked out without the physics engine.

Everything else is taken to stay where it is, so a forecast is checked against what happens.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.model import GroundType
from tuxarena.rules.mice.limits import is_lost
from tuxarena.rules.mice.objects import BUILDS, Part, placed
from tuxarena.rules.mice.stride import (
    BRAKING_STEPS,
    DEADLY_IMPACT_SPEED,
    MOUSE_FRICTION,
    MOUSE_RADIUS_PX,
    MOUSE_RESTITUTION,
    PICKUP_PX,
    STEPS_PER_SECOND,
    Stride,
    buoyed,
)
from tuxarena.views.mice import View

CELL_PX = 50
TOUCHING_PX = 0.6
SURE_PICKUP_PX = PICKUP_PX - 2
SLOWEST_BOUNCE = 1
WILDEST_BOUNCE = 3
MEAN_OF_SUBSTEPS = 0.625
"""The share of a step's change of speed that also moves a body during that step."""


@dataclass(slots=True)
class PredictedMouse:
    """An imagined mouse."""

    x: float
    y: float
    vx: float
    vy: float
    stride: Stride
    carrying: bool
    steps_in_water: int = 0
    touching: bool = False
    off_centre_px: float = 0
    """How far it is from the middle of the last thing that it touched, if that can move."""
    home: bool = False
    dead: bool = False

    @classmethod
    def of(cls, view: View) -> "PredictedMouse":
        me = view.me
        stride = Stride(0 if me.can_jump else None, not me.can_jump, BRAKING_STEPS)
        return cls(me.x, me.y, me.vx, me.vy, stride, me.cheeses > 0)

    def copy(self) -> "PredictedMouse":
        legs = Stride(self.stride.steps_to_jump, self.stride.jumping, self.stride.braking_steps)
        x, y, vx, vy = self.x, self.y, self.vx, self.vy
        return PredictedMouse(x, y, vx, vy, legs, self.carrying, self.steps_in_water)


class Solid(NamedTuple):
    """A box, and the distance from it at which a mouse's centre is stopped. A disc is a point."""

    x: float
    y: float
    cos: float
    sin: float
    half_width: float
    half_height: float
    margin: float
    friction: float
    restitution: float
    deadly: bool
    can_move: bool

    def gap_to(self, x: float, y: float) -> tuple[float, float, float]:
        """The room left for a mouse at a point, and the direction away from the surface."""
        centre_x, centre_y, cos, sin, half_width, half_height, margin = self[:7]
        along = (x - centre_x) * cos + (y - centre_y) * sin
        across = (y - centre_y) * cos - (x - centre_x) * sin
        beside, above = abs(along) - half_width, abs(across) - half_height
        if beside > 0 and above > 0:
            distance = math.hypot(beside, above)
            beside, above = beside / distance, above / distance
        elif beside > above:
            distance, beside, above = beside, 1, 0
        else:
            distance, beside, above = above, 0, 1
        u, v = (beside if along > 0 else -beside), (above if across > 0 else -above)
        return distance - margin, u * cos - v * sin, u * sin + v * cos


class GridCell(NamedTuple):
    """All that a mouse somewhere in one square of the map could meet."""

    solids: list[Solid]
    cheeses: list[tuple[float, float]]
    holes: list[tuple[float, float]]


class Forecast:
    def __init__(self, view: View) -> None:
        level = self.level = view.level
        self._wind = level.wind / STEPS_PER_SECOND
        self._pull = level.gravity / STEPS_PER_SECOND
        self._solids = list(solids_in(view))
        self._pools = [ground for ground in view.grounds if ground.type == GroundType.WATER]
        self._cells: dict[tuple[float, float], GridCell] = {}

    def step(self, mouse: PredictedMouse, run: int, jump: bool) -> None:
        key = mouse.x // CELL_PX, mouse.y // CELL_PX
        cell = self._cells.get(key) or self._fill_cell(key)
        mouse.vx = mouse.stride.run(mouse.vx, run, mouse.carrying)
        if jump and not mouse.steps_in_water:
            mouse.vy = mouse.stride.jump(mouse.vy)
        vy_before = mouse.vy
        if self._pools:
            self._swim(mouse)
        self._move(mouse, cell.solids)
        gain = mouse.vy - vy_before
        mouse.stride.settle(mouse.vy, gain, self._pull, mouse.touching, mouse.carrying)
        for goal in cell.holes if mouse.carrying else cell.cheeses:
            if math.dist(goal, (mouse.x, mouse.y)) <= SURE_PICKUP_PX:
                mouse.home, mouse.carrying = mouse.carrying, True
                break
        if is_lost(mouse.x, mouse.y, self.level.width, self.level.height):
            mouse.dead = True

    def _swim(self, mouse: PredictedMouse) -> None:
        wet = any(
            abs(mouse.x - pool.x) <= pool.width / 2 and abs(mouse.y - pool.y) <= pool.height / 2
            for pool in self._pools
        )
        mouse.steps_in_water = mouse.steps_in_water + 1 if wet else 0
        if wet:
            mouse.vy = buoyed(mouse.vy, mouse.steps_in_water, mouse.carrying)

    def _move(self, mouse: PredictedMouse, solids: list[Solid]) -> None:
        x, y = mouse.x, mouse.y
        vx, vy = mouse.vx + self._wind, mouse.vy + self._pull
        bounce_x = bounce_y = 0.0
        mouse.touching = False
        for solid in solids:
            gap, nx, ny = solid.gap_to(x, y)
            if gap > TOUCHING_PX:
                continue
            mouse.touching = True
            impact = -(mouse.vx * nx + mouse.vy * ny)
            if solid.deadly or (impact > DEADLY_IMPACT_SPEED - 1 and self.level.hard_impacts_kill):
                mouse.dead = True
            mouse.off_centre_px = abs(x - solid.x) * solid.can_move
            x, y = x - gap * nx, y - gap * ny
            push = max(0, -(vx * nx + vy * ny))
            sliding, grip = vy * nx - vx * ny, solid.friction * push
            drag = clamp(sliding, -grip, grip)
            vx, vy = vx + push * nx + drag * ny, vy + push * ny - drag * nx
            if impact > SLOWEST_BOUNCE and push:
                bounce_x, bounce_y = (solid.restitution * impact * n for n in (nx, ny))
        lag = 0 if mouse.touching else 1 - MEAN_OF_SUBSTEPS
        mouse.x, mouse.y = x + vx - lag * self._wind, y + vy - lag * self._pull
        mouse.vx, mouse.vy = vx + bounce_x, vy + bounce_y

    def _fill_cell(self, key: tuple[float, float]) -> GridCell:
        centre = (key[0] + 0.5) * CELL_PX, (key[1] + 0.5) * CELL_PX
        corner_px = CELL_PX / math.sqrt(2) + TOUCHING_PX
        cell = self._cells[key] = GridCell(
            [solid for solid in self._solids if solid.gap_to(*centre)[0] <= corner_px],
            [each for each in self.level.cheeses if math.dist(each, centre) <= 2 * corner_px],
            [each for each in self.level.holes if math.dist(each, centre) <= 2 * corner_px],
        )
        return cell


def solids_in(view: View) -> Iterator[Solid]:
    for ground in view.grounds:
        # A cobweb holds a mouse for most of a round, so it is shunned like acid.
        deadly = ground.type in (GroundType.COBWEB, GroundType.ACID)
        deadly |= ground.restitution > WILDEST_BOUNCE
        if ground.stops_mice or ground.type == GroundType.COBWEB:
            surface = ground.friction, ground.restitution
            part = Part(ground.width, ground.height, *surface, ground.type == GroundType.CIRCLE)
            yield _solid(part, ground.x, ground.y, ground.angle, deadly, ground.live)
    for thing in view.objects:
        if thing.code in BUILDS and not thing.ghost:
            for part in BUILDS[thing.code].parts:
                yield _solid(part, thing.x, thing.y, thing.angle, deadly=False, can_move=True)


def _solid(part: Part, x: float, y: float, degrees: float, deadly: bool, can_move: bool) -> Solid:
    radians = math.radians(degrees + part.angle)
    radius = part.width / 2 if part.round else 0
    return Solid(
        *placed((part.x, part.y), x, y, degrees),
        math.cos(radians),
        math.sin(radians),
        half_width=part.width / 2 - radius,
        half_height=part.height / 2 - radius,
        margin=MOUSE_RADIUS_PX + radius,
        friction=math.sqrt(max(part.friction, 0) * MOUSE_FRICTION),
        restitution=max(part.restitution, MOUSE_RESTITUTION),
        deadly=deadly,
        can_move=can_move,
    )
