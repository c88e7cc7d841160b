"""Which way to face so that a shot arrives."""

from math import hypot, sqrt
from typing import Final

from tuxarena.formats.xtux.weapons import WeaponClass
from tuxarena.rules.xtux.geometry import Point, bearing, ground_top, muzzle
from tuxarena.views.xtux.entities import Entity

_PROJECTILE: Final = WeaponClass.PROJECTILE


def unit_vector(start: Point, end: Point) -> Point:
    """The direction from one point to another, or (0, 0) if they are the same."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = hypot(dx, dy)
    return (dx / length, dy / length) if length else (0.0, 0.0)


def pivot_of(shooter: Entity) -> Point:
    """The point around which the muzzle swings."""
    return shooter.x + shooter.kind.width / 2, shooter.y + ground_top(shooter.kind.height)


def heading_onto(shooter: Entity, point: Point) -> float:
    """The heading whose ray from the muzzle passes through a point."""
    kind, pivot = shooter.kind, pivot_of(shooter)
    dx, dy = point[0] - pivot[0], point[1] - pivot[1]
    roughly = bearing(dx, dy)
    if hypot(dx, dy) < max(kind.width, kind.height):
        return roughly
    x, y = muzzle(kind, shooter.x, shooter.y, roughly)
    return bearing(point[0] - x, point[1] - y)


def lead(shooter: Entity, target: Entity) -> Point:
    """Where to point the weapon in hand to hit a target that holds its course."""
    weapon, (x, y) = shooter.weapon, target.centre
    if weapon is None or weapon.class_ is not _PROJECTILE:
        return x, y
    # A projectile takes on half of its shooter's velocity.
    vx, vy = target.vx - shooter.vx / 2, target.vy - shooter.vy / 2
    start = muzzle(shooter.kind, shooter.x, shooter.y, heading_onto(shooter, (x, y)))
    seconds = _flight_seconds((x - start[0], y - start[1]), (vx, vy), weapon.speed)
    return x + vx * seconds, y + vy * seconds


def _flight_seconds(gap: Point, velocity: Point, speed: float) -> float:
    """When a shot meets a moving point, or 0 if the point is the faster."""
    (x, y), (vx, vy) = gap, velocity
    gain = speed * speed - vx * vx - vy * vy
    if gain <= 0:
        return 0.0
    receding = x * vx + y * vy
    return (receding + sqrt(receding * receding + gain * (x * x + y * y))) / gain
