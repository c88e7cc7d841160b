"""The messages of the xtux game. A position is a body's top-left corner, in px."""

from enum import IntEnum, IntFlag
from sys import float_info
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, PowerUp
from tuxarena.formats.xtux.maps import HEADINGS, Goal
from tuxarena.formats.xtux.tiles import Cell, Clip
from tuxarena.formats.xtux.weapons import Ammo, WeaponClass
from tuxarena.protocol.messages import Dialect, Flag, HeldInput, LevelStart, Message, State, Word

MOVE_STEPS = 127
HEADING_STEPS = 64
"""A heading is kept to this fraction of a unit."""
NEXT, PREVIOUS = "next", "previous"
UNARMED = -1
"""In place of an index into `level.weapons`."""

Axis = Annotated[float, Meta(ge=-1, le=1)]
Finite = Annotated[float, Meta(ge=-float_info.max, le=float_info.max)]


class Input(HeldInput, tag="input", frozen=True, omit_defaults=True):
    move: tuple[Axis, Axis] | None = None
    heading: Finite | None = None
    fire: Flag | None = None
    seen: Finite | None = None
    """The tick, possibly fractional, at which the sender's screen showed the others."""

    def after(self, earlier: Self) -> Self:
        """Also rounds `move` and `heading` to what the rules will see."""
        move, heading = self.move, self.heading
        same_keys = (
            move == earlier.move and heading == earlier.heading and self.fire is earlier.fire
        )
        if same_keys and (self.seen is not None or earlier.seen is None):
            return self
        return type(self)(
            self.seq,
            earlier.move if move is None or move == earlier.move else _on_axes(*move),
            earlier.heading if heading is None else _on_compass(heading),
            earlier.fire if self.fire is None else bool(self.fire),
            earlier.seen if self.seen is None else self.seen,
        )

    def keeping_presses_of(self, dropped: Self) -> Self:
        return replace(self, fire=True) if dropped.fire else self


IDLE = Input(move=(0.0, 0.0), fire=False)
"""It has no heading, so a player who has sent none faces wherever the rules say."""


def _on_axes(x: float, y: float) -> tuple[float, float]:
    return round(x * MOVE_STEPS) / MOVE_STEPS, round(y * MOVE_STEPS) / MOVE_STEPS


def _on_compass(heading: float) -> float:
    return round(heading % HEADINGS * HEADING_STEPS) / HEADING_STEPS % HEADINGS


class ChooseWeapon(Message, tag="weapon", frozen=True):
    name: Word
    """A weapon's, or NEXT or PREVIOUS."""


class GiveUp(Message, tag="give_up", frozen=True):
    """Die, at the cost of a frag, and so return to a spawn point."""


class ItemInfo(Struct, frozen=True):
    """What an item does to its taker. Only the fields that its action uses are set."""

    action: ItemAction
    value: int = 0
    weapon: str | None = None
    ammo: Ammo | None = None
    powerup: PowerUp | None = None
    respawn_seconds: int = 0


class KindInfo(Struct, frozen=True):
    name: str
    class_: EntityClass = field(name="class")
    width: int
    height: int
    health: int = 1
    speed: int = 0
    accel: int = 0
    cliplevel: Clip = Clip.GROUNDCLIP
    weapon: str | None = None
    sight: int = 0
    touchdamage: int = 0
    explosive: int = 0
    item: ItemInfo | None = None


class WeaponInfo(Struct, frozen=True):
    name: str
    class_: WeaponClass | None = field(name="class")
    ammo: Ammo
    ammo_usage: int
    damage: int
    pellets: int
    spread: int
    reload_ms: int
    range: int
    """In px, and 0 for no limit."""
    speed: int
    """A projectile's, in px/s."""
    projectile: str | None
    explosion: int
    splashdamage: int


class EventInfo(Struct, frozen=True, omit_defaults=True):
    id: int
    type: str
    cells: tuple[Cell, ...]
    visible: bool
    exclusive: bool
    repeat: bool
    to: Cell | None = None
    """The tile to which a TELEPORT leads."""
    target: int | None = None
    """The id of the event that a TRIGGER works on."""
    amount: int | None = None
    """What a TRIGGER adds to its target's counter, or a DAMAGE takes off health."""
    key: int | None = None
    key_above: bool = False
    """Whether the counter must exceed `key`, rather than equal it."""
    map: str | None = None
    """The map to which an ENDLEVEL leads."""


class ObjectiveInfo(Struct, frozen=True):
    type: Goal
    class_: EntityClass | None = field(name="class")
    """The class to wipe out, if that is how this level is won in this mode."""
    next_map: str | None
    text: str


class XtuxLevel(LevelStart, tag="level", frozen=True):
    title: str
    author: str
    width: int
    height: int
    clips: tuple[str, ...]
    view: tuple[int, int]
    objective: ObjectiveInfo
    kinds: tuple[KindInfo, ...]
    weapons: tuple[WeaponInfo, ...]
    events: tuple[EventInfo, ...]
    """An event's id is its index."""
    frag_limit: int = 0
    time_limit_seconds: float = 0
    friendly_fire: bool = True
    gametype: str = ""


class Stance(IntEnum):
    """The `state` of a row."""

    ALIVE = 0
    DYING = 1
    FIDGETING = 2


class Looks(IntFlag):
    """The bits of `looks`."""

    FIRING = 1
    HURT = 2
    PATROLLING = 4
    CHASING = 8
    FROZEN = 16
    RESISTANT = 32
    WOUNDED = 64
    ENLIGHTENED = 128
    COMING_DOWN = 256
    INVISIBLE = 512
    SHIELDED = 1024


class Row(Struct, array_like=True, frozen=True, gc=False):
    """Another entity, in whole numbers."""

    id: int
    kind: int
    x: int
    y: int
    heading: int
    state: int
    vx: int = 0
    vy: int = 0
    looks: int = 0
    weapon: int = UNARMED
    health_percent: int = 100
    owner: int = 0
    """The id of whoever launched a projectile."""


class Me(Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    kind: int
    x: float
    y: float
    vx: float
    vy: float
    heading: float
    speed: float
    alive: bool
    health: int
    frags: int
    weapon: str | None
    weapons: tuple[str, ...]
    ammo: dict[str, int]
    """Whole rounds, by kind of ammunition. A kind that was never held is left out."""
    looks: int = 0
    turns: int = 0
    """Rises when the rules turn the player. The held heading is then ignored until it changes."""
    stuck: bool = False
    """Dying, frozen or being turned: `move` and `heading` do nothing."""
    guide: Cell | None = None
    powerups: dict[str, int] = {}
    """Seconds left, rounded up, by PowerUp or COMEDOWN."""


COMEDOWN = "COMEDOWN"
"""The slow spell that follows the power-up E."""


class EffectType(IntEnum):
    SHOT = 0
    """A hitscan ray from (x, y) to (x2, y2). `detail` is the weapon's index."""
    LAUNCH = 1
    """A projectile left the muzzle at (x, y). `detail` is the weapon's index."""
    BLAST = 2
    """`detail` is the radius."""
    BLOOD = 3
    """`detail` is the damage."""
    SPAWN = 4
    PICKUP = 5
    """`detail` is the item's kind."""
    PUFF = 6
    """An invisible player moved."""


class Effect(Struct, array_like=True, frozen=True, gc=False):
    """Something to show or sound once. It is in a few frames running, under one rising `id`."""

    id: int
    type: int
    x: int
    y: int
    source: int = 0
    """The id of the entity that shot, bled, arrived or took."""
    detail: int = 0
    x2: int = 0
    y2: int = 0


class MarkerInfo(Struct, frozen=True, omit_defaults=True):
    """Something to point out, even when it is out of view."""

    at: tuple[int, int]
    label: str
    colour: str
    entity: int = 0
    """The id of the entity whose centre `at` is."""


class ZoneInfo(Struct, frozen=True):
    """A circle on the ground."""

    at: tuple[int, int]
    radius: int
    label: str
    colour: str


GoalAction = Literal["reach", "guard", "attack", "avoid"]


class GoalInfo(Struct, frozen=True, omit_defaults=True):
    """What a game type would have a bot do."""

    action: str
    """A GoalAction, or one that a later release adds."""
    at: tuple[int, int]
    """A point on the ground."""
    radius: int = 0
    label: str = ""
    entity: int = 0
    """The id of the entity that stands there."""


class XtuxState(State, tag="state", frozen=True, kw_only=True):
    me: Me | None = None
    """Absent for a spectator who follows nobody."""
    centre: tuple[float, float] | None = None
    """Where such a spectator is looking."""
    entities: tuple[Row, ...] = ()
    events: tuple[tuple[int, bool], ...] = ()
    """The id of each event in view, and whether it is active."""
    switched_on: tuple[int, ...] = ()
    """The triggers in view that are on."""
    swinging: tuple[tuple[int, int], ...] = ()
    """The id of each door in view that is opening or closing, and the percentage that it is open.

    A door is solid unless it is active and not swinging.
    """
    effects: tuple[Effect, ...] = ()
    seconds_left: int | None = None
    remaining: int | None = None
    """How many are left of the class to wipe out."""
    status: tuple[str, ...] = ()
    markers: tuple[MarkerInfo, ...] = ()
    zones: tuple[ZoneInfo, ...] = ()
    goals: tuple[GoalInfo, ...] = ()
    """The most urgent first."""


DIALECT = Dialect(level=XtuxLevel, state=XtuxState, idle=IDLE, commands=(ChooseWeapon, GiveUp))
