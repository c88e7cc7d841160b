"""The messages of the mice game.

Lengths are pixels, with y growing downward. Speeds are metres a second, which at 30 px to the
metre and 30 steps to the second is also pixels a step.
"""

from enum import IntFlag
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from tuxarena.protocol.messages import (
    LAST_PLAYER_ID,
    Coordinate,
    Dialect,
    Flag,
    HeldInput,
    LevelStart,
    Message,
    PlayerId,
    State,
)

MOUSE = -1
GROUND = -2
"""Kinds of entity. Every other kind is the code of an object or an anchor."""
FIRST_GROUND_ID = LAST_PLAYER_ID + 1

Status = Literal["playing", "home", "dead"]
Side = Literal[-1, 0, 1]
"""Left, neither or right."""
Anchor = Literal[11, 12, 13, 14, 15, 16, 22]


class Input(HeldInput, frozen=True):
    """The keys that a player holds: `run` is -1 for left, 1 for right and 0 for neither."""

    run: Side | None = None
    jump: Flag | None = None

    def after(self, earlier: Self) -> Self:
        return replace(
            self,
            run=earlier.run if self.run is None else self.run,
            jump=earlier.jump if self.jump is None else self.jump,
        )

    def keeping_presses_of(self, dropped: Self) -> Self:
        return replace(self, jump=True) if dropped.jump else self


class Summon(Message, tag="summon", frozen=True, omit_defaults=True):
    """The shaman begins to summon an object, centred on a point."""

    code: Annotated[int, Meta(ge=0, le=99)]
    x: Coordinate
    y: Coordinate
    angle: Coordinate = 0
    """Clockwise degrees."""
    ghost: Flag = False
    anchor: Anchor | None = None
    anchor_end: Side = 0
    """Where the anchor goes: the object's left end, its centre or its right end."""


class GroundPlan(Struct, frozen=True):
    """A ground as the round begins."""

    id: int
    type: int
    x: float
    y: float
    width: float
    height: float
    angle: float
    friction: float
    restitution: float
    stops_mice: bool
    live: bool
    """It can move or vanish, so it is among the `entities` for as long as it is there."""


class ObjectKind(Struct, frozen=True):
    code: int
    name: str
    width: float
    height: float


class MiceLevel(LevelStart, frozen=True):
    width: float
    height: float
    wind: float
    gravity: float
    grounds: tuple[GroundPlan, ...]
    holes: tuple[tuple[float, float], ...]
    cheeses: tuple[tuple[float, float], ...]
    kinds: tuple[ObjectKind, ...]
    tools: tuple[int, ...]
    hard_impacts_kill: bool


class Look(IntFlag):
    """The bits of an entity's `state`."""

    FACING_LEFT = 1
    RUNNING = 2
    AIRBORNE = 4
    CHEESE = 8
    SHAMAN = 16
    SUMMONING = 32
    GHOST = 64


class Entity(Struct, frozen=True, array_like=True):
    id: int
    kind: int
    x: int
    y: int
    angle: int
    """Tenths of a degree, clockwise."""
    state: int
    tied_to: int
    """The id at the other end of its string, or 0."""


class Me(Struct, frozen=True):
    """A player's own mouse."""

    id: PlayerId
    status: Status
    x: float
    y: float
    vx: float
    vy: float
    can_jump: bool
    cheeses: int
    shaman: bool
    summoning: float | None
    """How far a summon has got, from 0 to 1."""
    summons_left: int


class MiceState(State, frozen=True, kw_only=True):
    steps: int
    countdown: float
    clock: float
    mice_left: int
    shaman: PlayerId | None
    night: float | None
    me: Me | None
    entities: tuple[Entity, ...]


DIALECT = Dialect(MiceLevel, MiceState, idle=Input(run=0, jump=False), commands=(Summon,))
