"""The objects that a map may hold and a shaman may summon."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from tuxarena.formats.mice.model import MapSettings, Point
from tuxarena.rules.mice.stride import PX_PER_METRE

SUMMONING_RANGE_PX = 120
ANCHOR_INSET_PX = 5


class Code(IntEnum):
    """The number by which maps and messages name an object or an anchor."""

    ARROW = 0
    SMALL_BOX = 1
    LARGE_BOX = 2
    PLANK = 3
    LONG_PLANK = 4
    BALL = 6
    TRAMPOLINE = 7
    ANVIL = 10
    RED_ANCHOR = 11
    RED_CLOCKWISE = 12
    RED_ANTICLOCKWISE = 13
    GREEN_ANCHOR = 14
    GREEN_CLOCKWISE = 15
    GREEN_ANTICLOCKWISE = 16
    CANNONBALL = 17
    YELLOW_ANCHOR = 22
    BOMB = 23
    SPIRIT = 24
    BLUE_PORTAL = 26
    ORANGE_PORTAL = 27
    BALLOON = 28
    RED_BALLOON = 29
    GREEN_BALLOON = 30
    YELLOW_BALLOON = 31
    RUNE = 32
    ICE_PLANK = 45
    CHOCOLATE_PLANK = 46
    ICE_CUBE = 54
    CLOUD = 57
    BUBBLE = 59
    SHORT_PLANK = 60
    STEADY_RUNE = 62
    HUGE_PLANK = 67
    TRIANGLE = 68
    S_SHAPE = 69

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True, slots=True)
class Part:
    """A box or a disc, placed on a body in pixels and clockwise degrees."""

    width: float
    height: float
    friction: float
    restitution: float
    round: bool = False
    x: float = 0
    y: float = 0
    angle: float = 0
    top_width: float | None = None
    """Makes a trapezoid of the box."""

    @property
    def square_metres(self) -> float:
        mean_width = (self.width + (self.top_width or self.width)) / 2
        return mean_width * self.height * (math.pi / 4 if self.round else 1) / PX_PER_METRE**2

    @property
    def corners(self) -> list[Point]:
        top, bottom, half = (self.top_width or self.width) / 2, self.width / 2, self.height / 2
        upright = ((-top, -half), (top, -half), (bottom, half), (-bottom, half))
        return [placed(corner, self.x, self.y, self.angle) for corner in upright]


@dataclass(frozen=True)
class Build:
    """What an object is made of. One without parts has no body."""

    parts: tuple[Part, ...] = ()
    density: float = 0

    @cached_property
    def width(self) -> float:
        return 2 * max((round(abs(x)) for p in self.parts for x, _ in p.corners), default=0)

    @cached_property
    def height(self) -> float:
        return 2 * max((round(abs(y)) for p in self.parts for _, y in p.corners), default=0)

    def end(self, side: int) -> Point:
        """Where an anchor goes: -1 is the left end, 0 the centre and 1 the right end."""
        return Point(side * max(self.width / 2 - ANCHOR_INSET_PX, 0), 0)


def placed(offset: tuple[float, float], x: float, y: float, degrees: float) -> Point:
    """Where a point of a body lies, given the body's centre and angle."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Point(x + offset[0] * cos - offset[1] * sin, y + offset[0] * sin + offset[1] * cos)


def offset_of(point: tuple[float, float], x: float, y: float, degrees: float) -> Point:
    """The reverse of `placed`."""
    return placed((point[0] - x, point[1] - y), 0, 0, -degrees)


def _box(width: float, height: float, density: float, friction: float, bounce: float) -> Build:
    return Build((Part(width, height, friction, bounce),), density)


def _disc(density: float, friction: float, bounce: float) -> Build:
    return Build((Part(30, 30, friction, bounce, round=True),), density)


def _bars(friction: float, bounce: float, *bars: tuple[float, float, float, float]) -> Build:
    """Each bar is its length, x, y and angle."""
    parts = (Part(long, 10, friction, bounce, False, x, y, angle) for long, x, y, angle in bars)
    return Build(tuple(parts), 50)


DISC_SQUARE_METRES = math.pi / 4
FAKE_BALLOONS = (Code.RED_BALLOON, Code.GREEN_BALLOON, Code.YELLOW_BALLOON)
BALLOONS = (Code.BALLOON, *FAKE_BALLOONS, Code.BUBBLE)
RUNES = (Code.RUNE, Code.STEADY_RUNE)
PORTALS = (Code.BLUE_PORTAL, Code.ORANGE_PORTAL)
RED_ANCHORS = (Code.RED_ANCHOR, Code.RED_CLOCKWISE, Code.RED_ANTICLOCKWISE)
GREEN_ANCHORS = (Code.GREEN_ANCHOR, Code.GREEN_CLOCKWISE, Code.GREEN_ANTICLOCKWISE)
ANCHORS = (*RED_ANCHORS, *GREEN_ANCHORS, Code.YELLOW_ANCHOR)
MOTOR_DIRECTIONS: dict[int, int] = {
    Code.RED_CLOCKWISE: 1,
    Code.GREEN_CLOCKWISE: 1,
    Code.RED_ANTICLOCKWISE: -1,
    Code.GREEN_ANTICLOCKWISE: -1,
}
MAX_MOTORS = 11
REACH_ANYWHERE = (Code.ARROW, Code.SPIRIT)
RACE_PICKUPS = (Code.BALL, Code.RUNE, Code.GREEN_CLOCKWISE, Code.GREEN_ANTICLOCKWISE)

BUILDS: dict[int, Build] = {
    **dict.fromkeys((Code.ARROW, Code.SPIRIT, *PORTALS), Build()),
    Code.SMALL_BOX: _box(30, 30, 30, 0.8, 0.2),
    Code.LARGE_BOX: _box(60, 60, 30, 0.8, 0.2),
    Code.SHORT_PLANK: _box(50, 10, 50, 0.4, 0.1),
    Code.PLANK: _box(100, 10, 50, 0.4, 0.1),
    Code.LONG_PLANK: _box(200, 10, 50, 0.4, 0.1),
    Code.HUGE_PLANK: _box(300, 10, 50, 0.4, 0.1),
    Code.ICE_PLANK: _box(100, 10, 50, 0, 0.1),
    Code.CHOCOLATE_PLANK: _box(100, 10, 50, 20, 0.1),
    Code.BALL: _disc(10, 0.1, 0.9),
    Code.BOMB: _disc(10, 0.1, 0.9),
    Code.TRAMPOLINE: Build((Part(100, 10, 1, 0), Part(80, 10, 0, 1.5, y=-10, top_width=20)), 50),
    Code.ANVIL: _box(30, 30, 1000, 0.2, 0),
    Code.CANNONBALL: _disc(1000 / DISC_SQUARE_METRES, 0.2, 0.2),
    **dict.fromkeys(BALLOONS, _disc(300 / DISC_SQUARE_METRES, 10, 0.5)),
    **dict.fromkeys(RUNES, _disc(10, 0.1, 0.2)),
    Code.ICE_CUBE: _box(60, 60, 30, 0, 0.2),
    Code.CLOUD: _box(60, 30, 30, 0.8, 0.2),
    Code.TRIANGLE: _bars(0.8, 0.2, (60, 0, 22, 0), (54, -13, -1, -60), (54, 13, -1, 60)),
    Code.S_SHAPE: _bars(0.4, 0.1, (35, 12.5, -25, 0), (40, 0, 0, 90), (35, -12.5, 25, 0)),
}
USUAL_TOOLS = (
    Code.PLANK,
    Code.LONG_PLANK,
    Code.SMALL_BOX,
    Code.LARGE_BOX,
    Code.BALL,
    Code.TRAMPOLINE,
    Code.ANVIL,
    Code.CANNONBALL,
    Code.BALLOON,
    Code.RUNE,
    Code.SPIRIT,
    Code.ARROW,
)


def tools_of(settings: MapSettings) -> tuple[int, ...]:
    """What the shaman may summon on a map."""
    listed = USUAL_TOOLS if settings.tools is None else settings.tools
    codes = (*listed, *(PORTALS if settings.portals else ()))
    return tuple(dict.fromkeys(int(code) for code in codes if code in BUILDS))


def may_be_placed(code: int, settings: MapSettings) -> bool:
    """Whether an object that a map holds takes part in the round."""
    is_pickup = settings.scrolling_race and code in RACE_PICKUPS
    return (code in BUILDS or code in ANCHORS) and code not in PORTALS and not is_pickup
