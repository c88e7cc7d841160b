"""Reading a ground: `Z/S/S`."""

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.attributes import Attributes, parse_colour, parse_number
from tuxarena.formats.mice.model import AREA_TYPES, Ground, GroundType

SMALLEST_PX = 10
LARGEST_DOCUMENTED_PX = 3000
LARGEST_PX = 4000
USUAL_SURFACE = (0.3, 0.2)
SURFACES = {
    GroundType.ICE: (0, 0.2),
    GroundType.TRAMPOLINE: (0, 1.2),
    GroundType.LAVA: (0, 20),
    GroundType.CHOCOLATE: (20, 0.2),
    GroundType.SAND: (0.1, 0.2),
    GroundType.STONE: (0.3, 0),
    GroundType.SNOW: (0.05, 0.1),
    GroundType.ACID: (0.3, 0),
    GroundType.HONEY: (0.3, 0),
    GroundType.GALAXY: (0, 0),
}
"""The friction and restitution of a ground that gives none, or none that is a number."""
TUNING = ("friction", "arch", "linDamp", "angDamp")
"""How the attributes begin that tune honey, water and cobwebs."""


def read_ground(ground: Attributes) -> Ground:
    kind = _type(ground)
    x, y = ground.position()
    if kind is GroundType.CIRCLE:
        width = height = 2 * _size(ground, "L")
    else:
        width, height = _size(ground, "L"), _size(ground, "H")
    dynamic, mass, friction, restitution, angle, fixed, linear, angular = _properties(ground, kind)
    stops_mice, stops_objects = _stops(ground, kind)
    lifetime = ground.number("v", 0)
    return Ground(
        line=ground.line,
        type=kind,
        x=x,
        y=y,
        width=width,
        height=height,
        dynamic=dynamic == 1 and mass >= 0 and kind not in AREA_TYPES,
        mass=max(mass, 0),
        friction=max(friction, 0),
        restitution=max(restitution, 0),
        angle=angle,
        fixed_rotation=fixed == 1,
        linear_damping=max(linear, 0),
        angular_damping=max(angular, 0),
        stops_mice=stops_mice,
        stops_objects=stops_objects,
        gravity_scale=ground.number("grav", 1),
        vanishes_after_ms=lifetime if lifetime > 0 else None,
        visible=kind is not GroundType.INVISIBLE and not ground.flag("m"),
        in_front=ground.flag("N"),
        colour=parse_colour(ground.text("o")),
        has_picture=bool(ground.text("i")),
        ignored=tuple(key for key in ground.keys if key.startswith(TUNING)),
    )


def _type(ground: Attributes) -> GroundType:
    number = int(ground.number("T", 0))
    if 0 <= number <= max(GroundType):
        return GroundType(number)
    ground.warn(f"has the unknown type {number} and looks like wood; T goes from 0 to 21")
    return GroundType.WOOD


def _size(ground: Attributes, key: str) -> float:
    written = ground.required(key)
    size = clamp(written, SMALLEST_PX, LARGEST_PX)
    readable = parse_number(ground.text(key)) is not None
    if readable and not SMALLEST_PX <= written <= LARGEST_DOCUMENTED_PX:
        ground.warn(
            f"has the size {key}={written}, outside {SMALLEST_PX} to {LARGEST_DOCUMENTED_PX}; "
            f"{size} is used"
        )
    return size


def _properties(ground: Attributes, kind: GroundType) -> list[float]:
    friction, restitution = SURFACES.get(kind, USUAL_SURFACE)
    values = ground.numbers("P", 0, 0, friction, restitution, 0, 0, 0, 0)
    if values[2] < 0:
        ground.warn(f"has the negative friction {values[2]:g} in P; 0 is used")
    return values


def _stops(ground: Attributes, kind: GroundType) -> tuple[bool, bool]:
    """Whether it stops mice, and whether it stops objects."""
    if kind in AREA_TYPES:
        return False, False
    collision_class = max(0, int(ground.number("c", 0)))
    unmarked_and_firm = collision_class == 0 and kind is not GroundType.CLOUD
    return unmarked_and_firm or collision_class in (1, 3), collision_class <= 2
