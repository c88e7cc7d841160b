"""The layers, types and properties by which a Tiled map says what an XTux map says."""

from collections.abc import Mapping
from typing import NamedTuple

from tuxarena.formats.xtux.kinds import Kind, characters
from tuxarena.formats.xtux.maps import SPAWN, TEAM_SPAWNS, Mode
from tuxarena.formats.xtux.readers.events import FOR_PLAYERS
from tuxarena.formats.xtux.tiles import TILE_PX


class ObjectId(int):
    """The value of a property that points at an object. 0 points at none."""


Value = str | int | bool

AREA = "AREA"
"""The type of an object that adds its cells to an event."""
TARGET = "TARGET"
"""The type of an object that is only there to be pointed at."""

BOTH_MODES = "both"
MODE_PREFIXES = {BOTH_MODES: "", Mode.SAVETHEWORLD.value: "$", Mode.HOLYWAR.value: "%"}

ARGUMENTS: dict[str, dict[str, Value]] = {
    "MESSAGE": {"text": ""},
    "TELEPORT": {"target": ObjectId(), "direction": 0, "speed": 0},
    "ENDLEVEL": {"map": ""},
    "DAMAGE": {"amount": 10},
    "MAP_TARGET": {"on": True, "target": ObjectId(), "text": ""},
    "TRIGGER": {"target": ObjectId(), "starts_on": False, "amount": 1, "text": ""},
    "DOOR": {},
    "LOSEWEAPONS": {"text": ""},
    "LOOKAT": {"direction": 0, "text": ""},
    "SET_OBJECTIVE": {"text": ""},
    "OBJECTIVE_COMPLETE": {"text": ""},
    "NONE": {},
}
"""The properties of each type of event, with their defaults, in the order of its line."""


def usual_flags(event_type: str) -> dict[str, bool]:
    """What an EVENTMETA line with no flags means."""
    exclusive = any(event_type == effect.TYPE for effect in FOR_PLAYERS)
    return {"active": event_type != "DOOR", "repeat": True, "visible": True, "exclusive": exclusive}


def properties_of(type: str) -> list[str]:
    """Those that an author may give an object of an event's or an entity's type."""
    if type in ARGUMENTS:
        return [*usual_flags(type), "lock", "picture", *ARGUMENTS[type], "mode", "comment"]
    return ["direction", "speed", "mode", "comment"]


class Font(NamedTuple):
    px: int
    bold: bool


FONTS = {1: Font(18, bold=False), 2: Font(14, bold=True), 3: Font(24, bold=True)}
LARGE_FONT = 3
"""XTux takes any number but 1 and 2 for this one."""


def comment_property(section: str) -> str:
    """The map's property for the comment above a label, or above "header" or "end"."""
    return f"comment.{section.lower()}"


def objective_property(prefix: str, key: str) -> str:
    return f"{prefix}objective.{key}"


def body_of(type: str, kinds: Mapping[str, Kind]) -> tuple[int, int]:
    """The size of what an ENTITY line places: a kind, the first character, or a mark."""
    is_spawn = type in (SPAWN, *TEAM_SPAWNS)
    kind = next(iter(characters(kinds).values()), None) if is_spawn else kinds.get(type)
    return (kind.width, kind.height) if kind else (TILE_PX, TILE_PX)
