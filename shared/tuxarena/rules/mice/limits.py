"""The bounds within which any map is played, whatever it says."""

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.attributes import FARTHEST_PX
from tuxarena.formats.mice.model import SCREEN_HEIGHT, SCREEN_WIDTH, JointKind, MapSettings, MiceMap
from tuxarena.rules.mice.objects import BUILDS, Build

STRONGEST_PULL = 1000
MAX_PAIRS = 250_000
MAX_WORKING_JOINTS = 2000
MAX_PULLEYS = 100
DEATH_BELOW_PX = 10
DEATH_ABOVE_PX = 600
DEATH_ASIDE_PX = 400


def size_of(settings: MapSettings) -> tuple[float, float]:
    """A map's width and height, never less than one screen."""
    return (
        clamp(settings.width, SCREEN_WIDTH, FARTHEST_PX),
        clamp(settings.height, SCREEN_HEIGHT, FARTHEST_PX),
    )


def pull_of(settings: MapSettings) -> tuple[float, float]:
    """Wind and gravity, in m/s²."""
    return (
        clamp(settings.wind, -STRONGEST_PULL, STRONGEST_PULL),
        clamp(settings.gravity, -STRONGEST_PULL, STRONGEST_PULL),
    )


def is_lost(x: float, y: float, width: float, height: float) -> bool:
    """Whether a mouse at that point has left the map for good."""
    return not (
        -DEATH_ASIDE_PX <= x <= width + DEATH_ASIDE_PX
        and -DEATH_ABOVE_PX <= y <= height + DEATH_BELOW_PX
    )


def overload(map: MiceMap) -> str | None:
    """Why a map is too much to simulate, if it is. All that moves may come to touch all else."""
    objects = sum(len(BUILDS.get(each.code, Build()).parts) or 1 for each in map.objects)
    live = objects + sum(ground.live for ground in map.grounds)
    total = objects + len(map.grounds)
    if live * total > MAX_PAIRS:
        return (
            f"{live:,} of the map's {total:,} grounds and objects can move or vanish, and those "
            f"two numbers multiplied are over the limit of {MAX_PAIRS:,}; remove some"
        )
    kinds = [joint.kind for joint, _, _ in map.working_joints]
    for noun, count, most in (
        ("joints", len(kinds), MAX_WORKING_JOINTS),
        ("pulleys", kinds.count(JointKind.PULLEY), MAX_PULLEYS),
    ):
        if count > most:
            return f"{count:,} {noun} hold moving grounds, over the limit of {most:,}; remove some"
    return None
