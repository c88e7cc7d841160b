"""What a mice map says. Units are pixels and clockwise degrees, and y grows downward."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

SCREEN_WIDTH = 800
SCREEN_HEIGHT = 400
EARTH_GRAVITY = 10
HOLE_MOUTH_PX = 15


class Point(NamedTuple):
    x: float
    y: float


class Area(NamedTuple):
    left: float
    top: float
    width: float = 0
    height: float = 0


class GroundType(IntEnum):
    WOOD = 0
    ICE = 1
    TRAMPOLINE = 2
    LAVA = 3
    CHOCOLATE = 4
    EARTH = 5
    GRASS = 6
    SAND = 7
    CLOUD = 8
    WATER = 9
    STONE = 10
    SNOW = 11
    RECTANGLE = 12
    CIRCLE = 13
    INVISIBLE = 14
    COBWEB = 15
    PALE_WOOD = 16
    AUTUMN_GRASS = 17
    PINK_GRASS = 18
    ACID = 19
    HONEY = 20
    GALAXY = 21


AREA_TYPES = (GroundType.WATER, GroundType.COBWEB)
"""The grounds that are never solid, and act on what is inside them."""
LAST_DECORATION = 12
"""There are no pictures for higher ones, which are left out."""


class JointKind(Enum):
    ROD = "JD"
    PIVOT = "JR"
    SLIDER = "JP"
    PULLEY = "JPL"


@dataclass(frozen=True, slots=True)
class Night:
    radius: float
    blinds_mice: bool
    blinds_shaman: bool

    def blinds(self, is_shaman: bool) -> bool:
        return self.blinds_shaman if is_shaman else self.blinds_mice


@dataclass(frozen=True, slots=True)
class MapSettings:
    """The attributes of `C/P`, as written: whoever uses a number keeps it within bounds."""

    line: int = 1
    width: float = SCREEN_WIDTH
    height: float = SCREEN_HEIGHT
    wind: float = 0
    gravity: float = EARTH_GRAVITY
    backdrop: int = -1
    night: Night | None = None
    spawns: tuple[Area, ...] = ()
    tools: tuple[int, ...] | None = None
    object_mass: float | None = None
    collisions: bool = False
    soulmates: bool = False
    portals: bool = False
    cannons_fire_upward: bool = False
    several_cheeses: bool = False
    hard_impacts_kill: bool = False
    hides_anchors: bool = False
    scrolling_race: bool = False
    has_pictures: bool = False


@dataclass(frozen=True, slots=True)
class Ground:
    line: int
    type: GroundType
    x: float
    y: float
    width: float
    height: float
    """For a circle, both `width` and `height` are the diameter."""
    dynamic: bool
    mass: float
    """0 derives it from the area."""
    friction: float
    restitution: float
    angle: float
    fixed_rotation: bool
    linear_damping: float
    angular_damping: float
    stops_mice: bool
    stops_objects: bool
    gravity_scale: float
    vanishes_after_ms: float | None
    visible: bool
    in_front: bool
    colour: int | None
    has_picture: bool
    ignored: tuple[str, ...]
    """Attributes that change play in Transformice, and not here."""

    @property
    def live(self) -> bool:
        """Whether it can move or vanish."""
        return self.dynamic or self.vanishes_after_ms is not None

    @property
    def round(self) -> bool:
        return self.type is GroundType.CIRCLE


@dataclass(frozen=True, slots=True)
class Spot:
    """A hole, a cheese or a spawn."""

    line: int
    x: float
    y: float
    in_front: bool
    for_two_shamans: bool
    """It is the second shaman's spawn, or the hole of one shaman's team."""


@dataclass(frozen=True, slots=True)
class Decoration:
    picture: int
    x: float
    y: float
    in_front: bool
    mirrored: bool


@dataclass(frozen=True, slots=True)
class PlacedObject:
    """A shaman object or an anchor that is there from the start."""

    line: int
    code: int
    """With any skin taken off."""
    x: float
    y: float
    angle: float
    ghost: bool
    motor_speed: float | None
    motor_power: float | None


@dataclass(frozen=True, slots=True)
class Stroke:
    colour: int
    width: float
    alpha: float
    in_front: bool


@dataclass(frozen=True, slots=True)
class Joint:
    """Limits and speeds are in metres or radians."""

    line: int
    kind: JointKind
    grounds: tuple[int, int] | None
    """Places in the list of grounds, or None if the map has no such ground."""
    points: tuple[Point | None, ...]
    """`P1` to `P4`."""
    hertz: float
    damping: float
    limits: tuple[float | None, float | None]
    motor: tuple[float, float] | None
    """Force and speed."""
    axis: Point
    angle: float | None
    ratio: float
    stroke: Stroke | None


@dataclass(frozen=True, slots=True)
class MiceMap:
    settings: MapSettings
    grounds: tuple[Ground, ...]
    holes: tuple[Spot, ...]
    cheeses: tuple[Spot, ...]
    mouse_spawns: tuple[Spot, ...]
    shaman_spawns: tuple[Spot, ...]
    decorations: tuple[Decoration, ...]
    objects: tuple[PlacedObject, ...]
    joints: tuple[Joint, ...]

    @property
    def mouths(self) -> tuple[Point, ...]:
        """The point of each hole that a mouse must reach."""
        return tuple(Point(hole.x, hole.y - HOLE_MOUTH_PX) for hole in self.holes)

    @property
    def working_joints(self) -> Iterator[tuple[Joint, int, int]]:
        """Those that hold something that moves, with their grounds. The rest only draw lines."""
        for joint in self.joints:
            one, other = joint.grounds or (0, 0)
            if one != other and (self.grounds[one].dynamic or self.grounds[other].dynamic):
                yield joint, one, other

    @property
    def starts(self) -> tuple[Area, ...]:
        """The places over which the mice are spread when a round begins."""
        if self.mouse_spawns:
            return (Area(self.mouse_spawns[-1].x, self.mouse_spawns[-1].y),)
        fallback = self.mouths[0] if self.holes else (SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2)
        return self.settings.spawns or (Area(*fallback),)
