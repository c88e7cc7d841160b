"""The events of a map, and what each type of them does."""

from dataclasses import dataclass
from typing import ClassVar

from tuxarena.formats.xtux.tiles import Cell


@dataclass(frozen=True, slots=True)
class ShowMessage:
    TYPE: ClassVar[str] = "MESSAGE"
    text: str = ""


@dataclass(frozen=True, slots=True)
class Teleport:
    TYPE: ClassVar[str] = "TELEPORT"
    to: Cell
    heading: int = 0
    speed: int = 0


@dataclass(frozen=True, slots=True)
class EndLevel:
    TYPE: ClassVar[str] = "ENDLEVEL"
    map: str


@dataclass(frozen=True, slots=True)
class Damage:
    TYPE: ClassVar[str] = "DAMAGE"
    amount: int


@dataclass(frozen=True, slots=True)
class MapTarget:
    TYPE: ClassVar[str] = "MAP_TARGET"
    on: bool
    cell: Cell
    text: str = ""


@dataclass(frozen=True, slots=True)
class Trigger:
    TYPE: ClassVar[str] = "TRIGGER"
    target: str
    """The symbol of another event, which may have no definition."""
    starts_on: bool = False
    amount: int = 1
    text: str = ""


@dataclass(frozen=True, slots=True)
class Door:
    TYPE: ClassVar[str] = "DOOR"


@dataclass(frozen=True, slots=True)
class LoseWeapons:
    TYPE: ClassVar[str] = "LOSEWEAPONS"
    text: str = ""


@dataclass(frozen=True, slots=True)
class LookAt:
    TYPE: ClassVar[str] = "LOOKAT"
    heading: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class SetObjective:
    TYPE: ClassVar[str] = "SET_OBJECTIVE"
    text: str = ""


@dataclass(frozen=True, slots=True)
class CompleteObjective:
    TYPE: ClassVar[str] = "OBJECTIVE_COMPLETE"
    text: str = ""


@dataclass(frozen=True, slots=True)
class NoEffect:
    TYPE: ClassVar[str] = "NONE"


Effect = (
    ShowMessage
    | Teleport
    | EndLevel
    | Damage
    | MapTarget
    | Trigger
    | Door
    | LoseWeapons
    | LookAt
    | SetObjective
    | CompleteObjective
    | NoEffect
)


@dataclass(frozen=True, slots=True)
class Lock:
    """`KEY=n`, or `KEY>n` if `above`. A file's `KEY=0` and `KEY>0` lock nothing."""

    key: int
    above: bool = False

    def opens_at(self, counter: int) -> bool:
        return counter > self.key if self.above else counter == self.key


@dataclass(frozen=True, slots=True)
class Event:
    symbol: str
    effect: Effect
    active: bool = True
    repeat: bool = True
    visible: bool = True
    exclusive: bool = False
    lock: Lock | None = None
    picture: str | None = None
    """The name of a kind."""
    cells: tuple[Cell, ...] = ()
    """Where the EVENT grid shows its symbol, row after row."""
    line: int = 1

    @property
    def type(self) -> str:
        return self.effect.TYPE
