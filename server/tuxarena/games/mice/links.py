"""The engine's joints, and a pulley, which it lacks. Points are in the map's pixels."""

import math
from dataclasses import dataclass
from typing import Any

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.model import Point
from tuxarena.games.mice.engine import FASTEST, HEAVIEST, Body, Space, metres
from tuxarena.rules.mice.stride import PX_PER_METRE, STEPS_PER_SECOND

SHORTEST_PX = 0.3
LONGEST_SLIDE_METRES = 10_000
WIDEST_TURN = 0.99 * math.pi
STIFFEST_HERTZ = 30
MOST_DAMPING = 100
WIDEST_RATIO = 100
SLACK_TAKEN_UP = 0.5
"""The share of a pulley's stretch that is undone in one step."""

Limits = tuple[float | None, float | None]
Motor = tuple[float, float]
"""Force or torque, and speed."""


class Link:
    """A joint, which lasts until it is cut or either of its bodies goes."""

    def __init__(self, space: Space, kind: str, ends: tuple["End", "End"], **options: Any) -> None:
        one, other = self._bodies = ends[0].body, ends[1].body
        self._handle = None
        can_move = one.design.dynamic or other.design.dynamic
        if one is not other and one.exists and other.exists and can_move:
            if kind != "motor":
                options["local_anchor_a"] = metres(ends[0].offset)
                options["local_anchor_b"] = metres(ends[1].offset)
            create = getattr(space.handle, f"create_{kind}_joint")
            self._handle = create(body_a=one.handle, body_b=other.handle, **options)

    @property
    def holds(self) -> bool:
        return self._handle is not None and all(body.exists for body in self._bodies)

    def cut(self) -> None:
        if self._handle is not None and self.holds:
            self._handle.destroy()
        self._handle = None


@dataclass(frozen=True, slots=True)
class End:
    """A point of a body."""

    body: Body
    offset: Point = Point(0, 0)  # noqa: RUF009

    @classmethod
    def at(cls, body: Body, point: Point) -> "End":
        return cls(body, body.offset(point))

    @property
    def point(self) -> Point:
        return self.body.point(self.offset)


def rod(
    space: Space, one: End, other: End, length_px: float, hertz: float = 0, damping: float = 0
) -> Link:
    """Keeps two points a length apart. With a frequency it is a spring."""
    return Link(
        space,
        "distance",
        (one, other),
        length=max(length_px, SHORTEST_PX) / PX_PER_METRE,
        enable_spring=hertz > 0,
        hertz=min(hertz, STIFFEST_HERTZ),
        damping_ratio=min(damping, MOST_DAMPING),
    )


def string(space: Space, one: End, other: End, length_px: float) -> Link:
    """Keeps two points no more than a length apart."""
    length = length_px / PX_PER_METRE
    slack = {"enable_spring": True, "hertz": 0, "enable_limit": True, "max_length": length}
    return Link(space, "distance", (one, other), length=length, **slack)


def pivot(
    space: Space, one: Body, other: Body, at: Point, limits: Limits, motor: Motor | None
) -> Link:
    """Lets the second body turn about a point of the first."""
    lower, upper = _range(limits, WIDEST_TURN)
    torque, speed = _drive(motor)
    return Link(
        space,
        "revolute",
        (End.at(one, at), End.at(other, at)),
        reference_angle=_unwound(math.radians(other.angle - one.angle)),
        enable_limit=(lower, upper) != (-WIDEST_TURN, WIDEST_TURN),
        lower_angle=lower,
        upper_angle=upper,
        enable_motor=motor is not None,
        max_motor_torque=torque,
        motor_speed=speed,
    )


def slider(
    space: Space,
    one: Body,
    other: Body,
    at: Point,
    axis: Point,
    limits: Limits = (None, None),
    motor: Motor | None = None,
    radians: float | None = None,
) -> Link:
    """Lets the second body slide along an axis, or any way if it is (0, 0), but never turn."""
    ends = End.at(one, at), End.at(other, at)
    angle = _unwound(math.radians(other.angle - one.angle) if radians is None else radians)
    length = math.hypot(*axis)
    if length < 1e-6:
        return Link(space, "motor", ends, angular_offset=angle, max_force=0, max_torque=HEAVIEST)
    lower, upper = _range(limits, LONGEST_SLIDE_METRES)
    force, speed = _drive(motor)
    return Link(
        space,
        "prismatic",
        ends,
        local_axis_a=one.offset(Point(one.x + axis.x / length, one.y + axis.y / length)),
        reference_angle=angle,
        enable_limit=limits != (None, None),
        lower_translation=lower,
        upper_translation=upper,
        enable_motor=motor is not None,
        max_motor_force=force,
        motor_speed=speed,
    )


def _range(limits: Limits, widest: float) -> list[float]:
    lower, upper = limits
    given = (-widest if lower is None else lower, widest if upper is None else upper)
    return sorted(clamp(limit, -widest, widest) for limit in given)


def _drive(motor: Motor | None) -> Motor:
    force, speed = motor or (0, 0)
    return clamp(force, 0, HEAVIEST), clamp(speed, -FASTEST, FASTEST)


def _unwound(radians: float) -> float:
    return math.remainder(radians, math.tau)


class Pulley:
    """A rope from one body over two fixed wheels to another. It pulls, and never pushes."""

    def __init__(self, ends: tuple[End, End], wheels: tuple[Point, Point], ratio: float) -> None:
        ratio = clamp(ratio, 1 / WIDEST_RATIO, WIDEST_RATIO)
        self._sides = tuple(zip(ends, wheels, (1, ratio), strict=True))
        self._length_px = self._paid_out_px()

    def pull(self) -> None:
        """Before a step, apply the tension that will stop the rope from stretching."""
        if not all(end.body.exists for end, _, _ in self._sides):
            return
        stretching = (self._paid_out_px() - self._length_px) * SLACK_TAKEN_UP
        softness = 0.0
        tugs = []
        for end, wheel, share in self._sides:
            body, point = end.body, end.point
            length = math.dist(point, wheel)
            if not body.design.dynamic or length < SHORTEST_PX:
                continue
            dx, dy = (share * (to - at) / length for to, at in zip(wheel, point, strict=True))
            leverage = ((point.x - body.x) * dy - (point.y - body.y) * dx) / PX_PER_METRE
            stretching -= body.vx * dx + body.vy * dy + body.handle.angular_velocity * leverage
            softness += share**2 / body.handle.mass
            if not body.design.fixed_rotation:
                softness += leverage**2 / body.handle.rotational_inertia()
            tugs.append((body, point, dx, dy))
        for body, point, dx, dy in tugs if stretching > 0 else ():
            tension = min(stretching, FASTEST) / softness * STEPS_PER_SECOND
            body.handle.apply_force((tension * dx, tension * dy), metres(point))

    def _paid_out_px(self) -> float:
        return sum(math.dist(end.point, wheel) * share for end, wheel, share in self._sides)
