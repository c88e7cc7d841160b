"""A map file as it is written, and the arena that it makes together with the other files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.resources.abc import Traversable
from typing import Final

from tuxarena.formats.xtux.events import Event
from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.formats.xtux.tiles import Table
from tuxarena.formats.xtux.weapons import Weapon

HEADINGS: Final = 256
SPAWN = "SPAWN"
TEAM_SPAWNS = ("RED_SPAWN", "BLUE_SPAWN")
MARKS = (*TEAM_SPAWNS, "RED_BASE", "BLUE_BASE", "HILL")
"""ENTITY types that mark a place for a game type, as does any that starts with MARK_PREFIX."""
MARK_PREFIX = "MARK_"
CAMPAIGN_ONLY = (EntityClass.GOODIE, EntityClass.BADDIE)


class Mode(StrEnum):
    SAVETHEWORLD = "SAVETHEWORLD"
    HOLYWAR = "HOLYWAR"

    def places(self, kind: Kind) -> bool:
        """Whether an ENTITY line of that kind counts in this mode."""
        return self is Mode.SAVETHEWORLD or kind.class_ not in CAMPAIGN_ONLY


@dataclass(frozen=True, slots=True)
class Grid:
    """As many rows as the map is high, each as long as the map is wide."""

    rows: tuple[str, ...] = field(repr=False)
    line: int = 1
    """The line of the first row."""


@dataclass(frozen=True, slots=True)
class Placement:
    """An ENTITY line. The position is that of the body's top-left corner, in px."""

    kind: str
    x: int
    y: int
    heading: int = 0
    speed: int = 0
    line: int = 1


@dataclass(frozen=True, slots=True)
class FloorText:
    """Lettering on the floor. The colour is `#RRGGBB` or an X11 name, as the file has it."""

    x: int
    y: int
    colour: str
    font: int
    words: str
    line: int = 1


class Goal(StrEnum):
    EXIT_LEVEL = "EXIT_LEVEL"
    ELIMINATE_CLASS = "ELIMINATE_CLASS"
    GAME_STAY_ALIVE = "GAME_STAY_ALIVE"


@dataclass(frozen=True, slots=True)
class Objective:
    goal: Goal = Goal.EXIT_LEVEL
    class_: EntityClass = EntityClass.BADDIE
    success_text: str = "Sorted."
    next_map: str | None = None
    """Without one, the same map is played again."""
    goal_line: int = 1
    next_map_line: int = 1


@dataclass(frozen=True, slots=True)
class Setup:
    """The lines of a map that hold in one mode."""

    events: tuple[Event, ...] = ()
    spawn_points: tuple[Placement, ...] = ()
    placements: tuple[Placement, ...] = ()
    objective: Objective = Objective()


@dataclass(frozen=True, slots=True)
class Map:
    """A grid that the file leaves out is filled with NOTHING."""

    title: str
    author: str
    width: int
    height: int
    table: str
    base: Grid
    objects: Grid
    toplevel: Grid
    symbols: Grid
    """The EVENT grid."""
    texts: tuple[FloorText, ...]
    setups: Mapping[Mode, Setup]
    table_line: int = 1


@dataclass(frozen=True, slots=True)
class Arena:
    """A map in one mode, with all that it refers to. This is the content of an XTux level.

    Every kind and weapon that anything here names is in `kinds` or `weapons`.
    """

    map: Map
    mode: Mode
    table: Table
    clips: tuple[bytes, ...] = field(repr=False)
    """The clip level of a cell is `clips[row][column]`."""
    events: tuple[Event, ...]
    """One for each symbol that is defined in this mode, in the order of the file."""
    spawn_points: tuple[Placement, ...]
    placements: tuple[Placement, ...]
    """None is VIRTUAL. The rules decide which of them are created."""
    objective: Objective
    kinds: Mapping[str, Kind] = field(repr=False)
    """In the order of the file, as are the weapons."""
    weapons: Mapping[str, Weapon] = field(repr=False)
    images: Mapping[str, Traversable] = field(repr=False)
    """By name as it is written: those of the tiles in use, the kinds and the weapons that exist."""
    marks: tuple[Placement, ...] = ()

    @property
    def width(self) -> int:
        return self.map.width

    @property
    def height(self) -> int:
        return self.map.height
