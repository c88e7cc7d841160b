"""How a body moves in one tick. The server and a client's prediction both call this."""

from math import ceil, floor, sqrt
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.rules.xtux.geometry import Build, ground_top
from tuxarena.rules.xtux.terrain import Terrain

FRAMES_PER_SECOND: Final = 30.0
"""The files give `accel` per frame, and mean frames of this rate."""
FRICTION: Final = 500.0
"""In px/s lost per second."""
RESTING_SPEED: Final = 5.0
FULL_THROTTLE: Final = 0.98
"""A unit vector is still this long after it has been rounded for the wire."""
LONGEST_STRIDE_PX: Final = 24.0
"""Faster bodies move in several strides, so that they jump over nothing."""
_NEGLIGIBLE_SPEED: Final = 0.01
_TILES_PER_PX: Final = 1 / TILE_PX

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
    pushing = dx != 0.0 or dy != 0.0
    if pushing:
        gain = body.accel * FRAMES_PER_SECOND * seconds
        throttle = sqrt(dx * dx + dy * dy)
        if throttle >= FULL_THROTTLE:
            gain /= throttle
        else:
            cap *= throttle
        vx += dx * gain
        vy += dy * gain
    speed = before = sqrt(vx * vx + vy * vy)
    if not body.flies:
        loss = FRICTION * seconds
        # At a high tick rate, one tick's thrust may be less than the speed that counts as rest.
        if speed <= RESTING_SPEED and not pushing:
            speed = 0.0
        elif speed >= loss:
            speed -= loss
        else:
            speed = speed * 0.8 if speed < FRICTION / FRAMES_PER_SECOND else 0.0
    if speed > cap:
        speed = cap
    if speed <= 0.0:
        body.vx = body.vy = 0.0
        return 0
    vx, vy = vx / before * speed, vy / before * speed
    body.vx = vx if abs(vx) > _NEGLIGIBLE_SPEED else 0.0
    body.vy = vy if abs(vy) > _NEGLIGIBLE_SPEED else 0.0
    return ceil(speed * seconds / LONGEST_STRIDE_PX)


def stride(body: Body, terrain: Terrain, seconds: float) -> int:
    """Move across and then down, and return the sides on which the body bumped.

    Only the tiles that it is about to enter can stop it, so it can leave a door that shut on it.
    """
    bumps, vx, vy = 0, body.vx, body.vy
    if vx != 0.0:
        x, edge = body.x + vx * seconds, body.width if vx > 0.0 else 0.0
        column = floor((x + edge) * _TILES_PER_PX)
        if column != floor((body.x + edge) * _TILES_PER_PX):
            bumps = _bump_across(body, terrain, column)
        if not bumps:
            body.x = x
    if vy != 0.0:
        y, edge = body.y + vy * seconds, body.height if vy > 0.0 else body.ground_top
        row = floor((y + edge) * _TILES_PER_PX)
        enters_row = row != floor((body.y + edge) * _TILES_PER_PX)
        if enters_row and (side := _bump_along(body, terrain, row)):
            return bumps | side
        if y < 0.0 and vy < 0.0:
            body.y, body.vy = min(body.y, 0.0), 0.0
            return bumps | UP
        body.y = y
    return bumps


def _bump_across(body: Body, terrain: Terrain, column: int) -> int:
    """Stop a body against a column, if that blocks it. Returns the side that bumped, or 0."""
    top = floor((body.y + body.ground_top) * _TILES_PER_PX)
    bottom = floor((body.y + body.height) * _TILES_PER_PX)
    if not terrain.stops(body.cliplevel, body.goodie, column, top, column, bottom):
        return 0
    rightwards, body.vx = body.vx > 0.0, 0.0
    body.x = column * TILE_PX - body.width - 1 if rightwards else (column + 1.0) * TILE_PX
    return RIGHT if rightwards else LEFT


def _bump_along(body: Body, terrain: Terrain, row: int) -> int:
    """The same for a row."""
    left, right = floor(body.x * _TILES_PER_PX), floor((body.x + body.width) * _TILES_PER_PX)
    if not terrain.stops(body.cliplevel, body.goodie, left, row, right, row):
        return 0
    downwards, body.vy = body.vy > 0.0, 0.0
    if downwards:
        body.y = row * TILE_PX - body.height - 1
        return DOWN
    body.y = max((row + 1) * TILE_PX - body.ground_top, min(body.y, 0.0))
    return UP
