"""The messages of the tactics game. A side is known by its place in the order of play, from 0."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import UnitKind, Weapon
from tuxarena.protocol.messages import Dialect, LevelStart, Message, PlayerId, State

Index = Annotated[int, Meta(ge=0, le=2**31)]
Direction = Literal["up", "right", "down", "left"]


class Deploy(Message, tag="deploy", frozen=True):
    """Put a unit of a kind that is on offer on one of your start locations."""

    kind: Index
    at: tuple[Index, Index]


class Withdraw(Message, tag="withdraw", frozen=True):
    """Take back a unit while you are still deploying."""

    unit: Index


class Step(Message, tag="step", frozen=True):
    """Move a unit's head by one cell."""

    unit: Index
    direction: Direction


class Fire(Message, tag="fire", frozen=True, omit_defaults=True):
    """Use a weapon, by its place among the unit's, and so finish the unit's turn."""

    unit: Index
    weapon: Index
    at: tuple[Index, Index] | None = None


class Undo(Message, tag="undo", frozen=True):
    """Take back the latest unbroken run of steps by one unit."""


class EndTurn(Message, tag="end_turn", frozen=True):
    """End your turn, or your deployment."""


Command = Deploy | Withdraw | Step | Fire | Undo | EndTurn
"""What the side to move can do."""


class Sit(Message, tag="sit", frozen=True):
    """Take a `local` seat that no person holds, besides any that you have."""

    side: Index


class Delegate(Message, tag="delegate", frozen=True):
    """Let the computer play an empty seat, or one of yours."""

    side: Index


class Rematch(Message, tag="rematch", frozen=True):
    """Ask to start again, which happens once everybody who holds a seat has asked."""


class ShowLegal(Message, tag="show_legal", frozen=True):
    """Have the frames of your turns in this match say what is legal, for this unit above all."""

    unit: Index | None = None


class Unit(Struct, frozen=True):
    """A chain of sectors. Its size is its health."""

    id: int
    side: int
    kind: int
    """An index into the level's kinds."""
    sectors: Annotated[tuple[Cell, ...], Meta(min_length=1)]
    """The head first."""
    speed: int
    max_size: int
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1)]
    """The last is always "no action"."""
    steps: int = 0
    """Taken in this turn."""
    finished: bool = False

    @property
    def head(self) -> Cell:
        return self.sectors[0]

    @property
    def size(self) -> int:
        return len(self.sectors)

    @property
    def steps_left(self) -> int:
        return 0 if self.finished else max(0, self.speed - self.steps)


class Run(Struct, frozen=True):
    """What an undo would bring back: a unit as it was, and the credits that it has taken."""

    unit: Unit
    credits: tuple[tuple[Cell, int], ...] = ()


class Seat(Struct, frozen=True):
    """Who plays a side."""

    name: str
    colour: int
    """0xRRGGBB."""
    local: bool
    """Whether a person may take it."""
    player: PlayerId | None
    computer: bool
    """With neither a player nor the computer, the seat is empty, and its turn waits."""


class Options(Struct, frozen=True):
    """What one unit may do now, for a client that does not know the rules."""

    unit: int
    routes: tuple[tuple[Cell, Direction], ...]
    """Each cell that it can walk to, with the last step of a shortest way there."""
    targets: tuple[tuple[Cell, ...] | None, ...]
    """For each weapon, the cells to fire at, or None if the unit is too small for it."""
    strongest_hit: int | None
    """The weapon to fire if the player names none."""


class TacticsLevel(LevelStart, frozen=True, tag="level"):
    """What never changes in a match."""

    kinds: tuple[UnitKind, ...]
    offer: tuple[int, ...]
    starts: tuple[tuple[Cell, ...], ...]
    """For each side, where it may deploy; nowhere if the script has placed its units."""


class TacticsState(State, frozen=True, tag="state", kw_only=True):
    """The whole position, and who sits where."""

    rows: Annotated[tuple[str, ...], Meta(min_length=1)]
    units: tuple[Unit, ...]
    credits: tuple[tuple[Cell, int], ...]
    scores: tuple[int, ...]
    round: int
    turn: int
    run: Run | None
    next_id: int
    over: bool
    winner: int | None
    seats: tuple[Seat, ...]
    played: int
    """How many commands have been played."""
    ticks_left: int | None
    """Until the clock ends this turn, if it is running."""
    legal: tuple[Options, ...] | None = None
    """Present if the player to move has sent `show_legal`."""


class Played(Message, tag="played", frozen=True):
    """The side to move has played this, the match's command of that number."""

    number: int
    command: Command
    chains: tuple[tuple[int, tuple[Cell, ...]], ...] | None = None
    """The id and new sectors of each unit whose sectors it changed, unless they are too many."""


DIALECT = Dialect(
    level=TacticsLevel,
    state=TacticsState,
    commands=(Deploy, Withdraw, Step, Fire, Undo, EndTurn, Sit, Delegate, Rematch, ShowLegal),
    news=(Played,),
)
