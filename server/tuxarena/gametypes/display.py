"""What a game type points out to players and bots, and its form on the wire."""

import re
from dataclasses import dataclass
from typing import get_args

from tuxarena.gametypes.entities import Entity, Place, point_of
from tuxarena.protocol.xtux import GoalAction, GoalInfo, MarkerInfo, ZoneInfo
from tuxarena.rules.xtux.geometry import ground_top
from tuxarena.text import printable

GOLD = "#fecc42"
COLOUR = re.compile("#[0-9a-fA-F]{6}")
GOAL_ACTIONS = get_args(GoalAction)
LONGEST_LINE = 80


@dataclass(frozen=True, slots=True)
class Marker:
    """A label on a place or an entity. Players see where it is even when it is out of view."""

    at: Place
    label: str = ""
    colour: str = GOLD

    def __post_init__(self) -> None:
        _check(self.at, self.colour)


@dataclass(frozen=True, slots=True)
class Zone:
    """A circle on the ground. `player in zone` tells whether a living player stands in it."""

    at: Place
    radius: float
    label: str = ""
    colour: str = GOLD

    def __post_init__(self) -> None:
        _check(self.at, self.colour)

    def __contains__(self, entity: Entity) -> bool:
        return entity.alive and entity.distance_to(self.at) <= self.radius


@dataclass(frozen=True, slots=True)
class Goal:
    """Something for a bot to reach, guard, attack or avoid. One whose place is None is left out."""

    action: GoalAction
    at: Place | None
    radius: float = 0
    """How near is near enough."""
    label: str = ""

    def __post_init__(self) -> None:
        if self.action not in GOAL_ACTIONS:
            raise ValueError(f"a goal's action is one of {', '.join(GOAL_ACTIONS)}")
        if self.at is not None:
            point_of(self.at)


def line_of(text: object) -> str:
    return printable(str(text)[:LONGEST_LINE])


def marker_info(marker: Marker) -> MarkerInfo:
    at = marker.at
    return MarkerInfo(_rounded(at), line_of(marker.label), marker.colour, _id_of(at))


def zone_info(zone: Zone) -> ZoneInfo:
    return ZoneInfo(_rounded(zone.at), round(zone.radius), line_of(zone.label), zone.colour)


def goal_info(goal: Goal, at: Place) -> GoalInfo:
    x, y = _rounded(at)
    if isinstance(at, Entity):
        # A body's centre may be over a wall, where nobody can walk. Its feet never are.
        y += ground_top(at._body.kind.height) // 2
    return GoalInfo(goal.action, (x, y), round(goal.radius), line_of(goal.label), _id_of(at))


def _check(at: Place, colour: str) -> None:
    point_of(at)
    if not COLOUR.fullmatch(colour):
        raise ValueError(f"write a colour as '#rrggbb', not {colour!r}")


def _rounded(at: Place) -> tuple[int, int]:
    x, y = point_of(at)
    return round(x), round(y)


def _id_of(at: Place) -> int:
    return at.id if isinstance(at, Entity) else 0
