"""How a body moves in one tick. The server and a client's prediction both call this."""

from math import ceil, floor, sqrt
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.rules.xtux.geometry import Build, ground_top
from tuxarena.rules.xtux.terrain import Terrain

FRAMES_PER_SECOND: Final = 30
"""The files give `accel` per frame, and mean frames of this rate."""
FRICTION: Final = 500.0
"""In px/s lost per second."""
RESTING_SPEED: Final = 5.0
FULL_THROTTLE: Final = 0.98
"""A unit vector is still this long after it has been rounded for the wire."""
LONGEST_STRIDE_PX: Final = 24.0
"""Faster bodies move in several strides, so that they jump over nothing."""
_NEGLIGIBLE_SPEED: Final = 0.01

LEFT: Final = 1
RIGHT: Final = 2
UP: Final = 4
DOWN: Final = 8


class Body:
    """A position, which is the top-left corner, and a velocity in px/s."""

    __slots__ = (
        "accel",
        "cliplevel",
        "flies",
        "goodie",
        "ground_top",
        "height",
        "speed",
        "vx",
        "vy",
        "width",
        "x",
        "y",
    )

    def __init__(self, build: Build, x: float, y: float, vx: float = 0.0, vy: float = 0.0) -> None:
        self.x = float(x)
        self.y = float(y)
        self.vx = float(vx)
        self.vy = float(vy)
        self.speed = float(build.speed)
        """The present cap."""
        # Arithmetic that mixes whole numbers with fractions is much the slower.
        self.accel = float(build.accel)
        self.width = float(build.width)
        self.height = float(build.height)
        self.ground_top = float(ground_top(build.height))
        self.cliplevel = int(build.cliplevel)
        self.goodie = build.class_ is EntityClass.GOODIE
        self.flies = build.class_ is EntityClass.PROJECTILE


def move(body: Body, dx: float, dy: float, terrain: Terrain, seconds: float) -> int:
    """Advance a body by one tick while it pushes towards (dx, dy), each from -1 to 1.

    Returns the sides on which it bumped, as bits.
    """
    strides, bumps = accelerate(body, dx, dy, seconds), 0
    for _ in range(strides):
        bumps |= stride(body, terrain, seconds / strides)
    return bumps


def accelerate(body: Body, dx: float, dy: float, seconds: float) -> int:
    """Apply thrust, friction and the cap to the velocity, and return how many strides it takes."""
    vx, vy, cap = body.vx, body.vy, body.speed
    pushing = dx != 0 or dy != 0
    if pushing:
        gain = body.accel * FRAMES_PER_SECOND * seconds
        throttle = sqrt(dx * dx + dy * dy)
        if throttle >= FULL_THROTTLE:
            gain /= throttle
        else:
            cap *= throttle
        vx += dx * gain
        vy += dy * gain
    before = sqrt(vx * vx + vy * vy)
    speed = before if body.flies else _after_friction(before, seconds, pushing)
    if speed > cap:
        speed = cap
    if speed <= 0:
        body.vx = body.vy = 0.0
        return 0
    vx, vy = vx / before * speed, vy / before * speed
    body.vx = vx if abs(vx) > _NEGLIGIBLE_SPEED else 0.0
    body.vy = vy if abs(vy) > _NEGLIGIBLE_SPEED else 0.0
    return ceil(speed * seconds / LONGEST_STRIDE_PX)


def stride(body: Body, terrain: Terrain, seconds: float) -> int:
    """Move across and then down, and return the sides on which the body bumped."""
    bumps = _stride_across(body, terrain, seconds) if body.vx else 0
    return bumps | _stride_along(body, terrain, seconds) if body.vy else bumps


def _after_friction(speed: float, seconds: float, pushing: bool) -> float:
    loss = FRICTION * seconds
    # At a high tick rate, one tick's thrust may be less than the speed that counts as rest.
    if speed <= RESTING_SPEED and not pushing:
        return 0.0
    if speed >= loss:
        return speed - loss
    return speed * 0.8 if speed < FRICTION / FRAMES_PER_SECOND else 0.0


# Only the tiles that a body is about to enter can stop it, so it can leave a door that shut on it.


def _stride_across(body: Body, terrain: Terrain, seconds: float) -> int:
    x = body.x + body.vx * seconds
    rightwards = body.vx > 0
    edge = body.width if rightwards else 0.0
    column = floor((x + edge) / TILE_PX)
    if column != floor((body.x + edge) / TILE_PX):
        top = floor((body.y + body.ground_top) / TILE_PX)
        bottom = floor((body.y + body.height) / TILE_PX)
        if terrain.stops(body.cliplevel, body.goodie, column, top, column, bottom):
            body.x = column * TILE_PX - edge - 1 if rightwards else (column + 1.0) * TILE_PX
            body.vx = 0.0
            return RIGHT if rightwards else LEFT
    body.x = x
    return 0


def _stride_along(body: Body, terrain: Terrain, seconds: float) -> int:
    y = body.y + body.vy * seconds
    downwards = body.vy > 0
    edge = body.height if downwards else body.ground_top
    row = floor((y + edge) / TILE_PX)
    if row != floor((body.y + edge) / TILE_PX):
        left, right = floor(body.x / TILE_PX), floor((body.x + body.width) / TILE_PX)
        if terrain.stops(body.cliplevel, body.goodie, left, row, right, row):
            top = min(body.y, 0.0)
            body.y = row * TILE_PX - edge - 1 if downwards else max((row + 1) * TILE_PX - edge, top)
            body.vy = 0.0
            return DOWN if downwards else UP
    if y < 0 and not downwards:
        body.y, body.vy = min(body.y, 0.0), 0.0
        return UP
    body.y = y
    return 0
