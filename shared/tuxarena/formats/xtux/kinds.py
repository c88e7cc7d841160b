"""What an `entities` file describes: the kinds of entity, and their animations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tuxarena.formats.xtux.tiles import Clip
from tuxarena.formats.xtux.weapons import Ammo


class EntityClass(StrEnum):
    GOODIE = "GOODIE"
    BADDIE = "BADDIE"
    NEUTRAL = "NEUTRAL"
    ITEM = "ITEM"
    PROJECTILE = "PROJECTILE"
    VIRTUAL = "VIRTUAL"


class Ai(StrEnum):
    NONE = "NONE"
    """Whatever is usual for the entity's class."""
    FIGHT = "FIGHT"
    FLEE = "FLEE"
    SEEK = "SEEK"
    ROTATE = "ROTATE"


class ItemAction(StrEnum):
    HEAL = "HEAL"
    FULLHEAL = "FULLHEAL"
    GIVEWEAPON = "GIVEWEAPON"
    GIVEAMMO = "GIVEAMMO"
    POWERUP = "POWERUP"
    GIVEKEY = "GIVEKEY"


class PowerUp(StrEnum):
    HALF_AMMO_USAGE = "HALF_AMMO_USAGE"
    DOUBLE_FIRE_RATE = "DOUBLE_FIRE_RATE"
    WOUND = "WOUND"
    RESISTANCE = "RESISTANCE"
    FROZEN = "FROZEN"
    INVISIBILITY = "INVISIBILITY"
    E = "E"
    FIXED_WEAPON = "FIXED_WEAPON"
    RANDOM = "RANDOM"


class Pose(StrEnum):
    """The states that can have an animation, as their keys spell them."""

    ALIVE = "alive"
    DYING = "dying"
    DEAD = "dead"
    FIDGETING = "fidgeting"
    GIBBED = "gibbed"
    FROZEN = "frozen"
    PATROL = "patrol"
    SLEEP = "sleep"
    ATTACK = "attack"
    ENLIGHTENED = "enlightened"
    COMEDOWN = "comedown"


@dataclass(frozen=True, slots=True)
class Animation:
    """A cycle through the columns of a sprite sheet, which has a row for each direction."""

    image: str | None = None
    cell_width: int = 0
    cell_height: int = 0
    columns: int = 1
    directions: int = 8
    """At least 1."""
    steps: tuple[int, ...] = (0,)
    """The column for each step of the cycle. Never empty."""
    step_ms: int = 0
    always_cycles: bool = False
    line: int = 1

    @property
    def duration_ms(self) -> int:
        return len(self.steps) * self.step_ms


@dataclass(frozen=True, slots=True)
class Kind:
    """A type of entity. Names are in upper case, and most fields are named after their keys."""

    name: str
    class_: EntityClass = EntityClass.GOODIE
    health: int = 1
    width: int = 0
    height: int = 0
    speed: int = 0
    accel: int = 0
    cliplevel: Clip = Clip.GROUNDCLIP
    weapon: str | None = None
    ai: Ai = Ai.NONE
    sight: int = 0
    touchdamage: int = 0
    explosive: int = 0
    bleeder: bool = False
    draw_weapon: bool = False
    dripping: bool = False
    drip_ms: int = 0
    drip1: int = 0
    drip2: int = 0
    item_action: ItemAction = ItemAction.HEAL
    item_value: int = 0
    item_respawn_seconds: int = 0
    item_weapon: str | None = None
    item_ammo: Ammo = Ammo.INFINITE
    item_powerup: PowerUp = PowerUp.RANDOM
    item_pickup_text: str | None = None
    item_announce_text: str | None = None
    """Holds `%s` once, for the taker's name. Any other `%` is plain text."""
    animations: Mapping[Pose, Animation] = field(default_factory=dict, compare=False)
    """Only those that the file gives."""
    line: int = 1


def characters(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    """The kinds that a player can be. The first is the default."""
    return {name: kind for name, kind in kinds.items() if kind.class_ is EntityClass.GOODIE}
