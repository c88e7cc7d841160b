"""Headings, bodies and the view. x grows rightwards and y downwards; heading 64 is right."""

from math import atan2, copysign, cos, isnan, sin, tau
from typing import Final, Protocol

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX, Clip

VIEW_WIDTH: Final = 20 * TILE_PX
VIEW_HEIGHT: Final = 12 * TILE_PX

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in px."""


class Build(Protocol):
    """What moving needs to know of a kind, as a file or a `level` message describes it."""

    @property
    def class_(self) -> EntityClass: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def speed(self) -> int: ...
    @property
    def accel(self) -> int: ...
    @property
    def cliplevel(self) -> Clip: ...


def direction(heading: float) -> Point:
    """The unit vector of a heading."""
    angle = heading * tau / HEADINGS
    # Rounding makes the four axes exact, and hides the last digit, in which maths libraries differ.
    return _rounded(sin(angle), 9, 1e9), _rounded(-cos(angle), 9, 1e9)


def bearing(dx: float, dy: float) -> float:
    """The heading of a vector, from 0 up to 256."""
    return _rounded(atan2(dx, -dy) * HEADINGS / tau, 6, 1e6) % HEADINGS


def _rounded(value: float, digits: int, scale: float) -> float:
    """Exactly `round(value, digits)`, which is slow and so is asked only about near ties."""
    scaled = value * scale
    whole = 0 if isnan(scaled) else round(scaled)
    return copysign(whole / scale, value) if abs(scaled - whole) < 0.499 else round(value, digits)


def turn_between(heading: float, wanted: float) -> float:
    """The shorter turn from one heading to another. Clockwise is positive."""
    return (wanted - heading + HEADINGS / 2) % HEADINGS - HEADINGS / 2


def ground_top(height: int) -> int:
    """How far below the top of a body its ground box starts. Only that box meets tiles."""
    return height - 2 * (height // 5)


def ground_box(build: Build, x: float, y: float) -> Box:
    return x, y + ground_top(build.height), x + build.width, y + build.height


def feet_of(build: Build, x: float, y: float) -> Point:
    """The middle of the ground box."""
    height = build.height
    return x + build.width / 2, y + (ground_top(height) + height) / 2


def muzzle(build: Build, x: float, y: float, heading: float) -> Point:
    """Where the shots of a body at (x, y) start."""
    octant, height = HEADINGS // 8, build.height
    dx, dy = direction((heading + octant // 2) // octant * octant)
    return x + build.width / 2 * (1 + dx), y + ground_top(height) + height / 2 * dy


def view_around(x: float, y: float, columns: int, rows: int) -> Box:
    """What is sent to a viewer at a point. Like a camera, it stops at the map's edges."""
    left = _kept_inside(x - VIEW_WIDTH / 2, float(columns * TILE_PX - VIEW_WIDTH))
    top = _kept_inside(y - VIEW_HEIGHT / 2, float(rows * TILE_PX - VIEW_HEIGHT))
    return left, top, left + VIEW_WIDTH, top + VIEW_HEIGHT


def _kept_inside(edge: float, most: float) -> float:
    edge = most if edge > most else edge
    return edge if edge > 0 else 0.0
