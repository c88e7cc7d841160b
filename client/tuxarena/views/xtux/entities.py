"""Players, monsters, items and projectiles, as one frame shows them."""

from collections.abc import Mapping
from math import ceil

from msgspec import Struct

from tuxarena.formats.xtux.tiles import Cell
from tuxarena.protocol import xtux as wire
from tuxarena.protocol.messages import LAST_PLAYER_ID
from tuxarena.protocol.xtux import KindInfo, Stance, WeaponInfo, XtuxLevel
from tuxarena.rules.xtux.geometry import Point, ground_top


class Entity(Struct, frozen=True, gc=False):
    """Anything with a body. `x` and `y` are its top-left corner in px, and speeds are in px/s."""

    id: int
    kind: KindInfo
    name: str
    """A player's own name. For anything else, that of its kind."""
    x: float
    y: float
    vx: float
    vy: float
    heading: float
    """From 0 up to 256, clockwise: 0 is up and 64 is right."""
    health: int
    """Exact for oneself, and to a hundredth of the full amount for others."""
    weapon: WeaponInfo | None
    stance: int
    """A Stance."""
    looks: int
    """The bits of Looks."""
    owner: int
    """The id of whoever launched a projectile, or 0."""

    @property
    def alive(self) -> bool:
        return self.stance != Stance.DYING

    @property
    def is_player(self) -> bool:
        return self.id <= LAST_PLAYER_ID

    @property
    def centre(self) -> Point:
        return self.x + self.kind.width / 2, self.y + self.kind.height / 2

    @property
    def feet(self) -> Point:
        """The middle of the ground box, which is all that meets walls and steps on events."""
        return feet_of(self.kind, self.x, self.y)


class Me(Entity, frozen=True):
    """One's own player, of whom more is known."""

    speed: float
    """The present cap."""
    frags: int
    weapons: tuple[WeaponInfo, ...]
    ammo: Mapping[str, int]
    """Rounds by kind of ammunition. A kind that was never held is left out."""
    powerups: Mapping[str, int]
    """Seconds left of each."""
    stuck: bool
    """Dying, frozen or being turned, and so unable to move or turn."""
    guide: Cell | None
    """The tile at which the map's guide arrow points."""

    def rounds_for(self, weapon: WeaponInfo) -> int | None:
        """The ammunition left for a weapon, or None if it needs none."""
        return rounds_in(self.ammo, weapon)


def feet_of(kind: KindInfo, x: float, y: float) -> Point:
    return x + kind.width / 2, y + (ground_top(kind.height) + kind.height) / 2


def rounds_in(ammo: Mapping[str, int], weapon: WeaponInfo) -> int | None:
    return None if weapon.ammo == "INFINITE" else ammo.get(weapon.ammo, 0)


def entity_from(row: wire.Row, level: XtuxLevel, names: Mapping[int, str]) -> Entity:
    kind = level.kinds[row.kind]
    return Entity(
        row.id,
        kind,
        names.get(row.id, kind.name),
        row.x,
        row.y,
        row.vx,
        row.vy,
        row.heading,
        ceil(kind.health * row.health_percent / 100),
        level.weapons[row.weapon] if 0 <= row.weapon < len(level.weapons) else None,
        row.state,
        row.looks,
        row.owner,
    )


def me_from(me: wire.Me, kind: KindInfo, name: str, weapons: Mapping[str, WeaponInfo]) -> Me:
    return Me(
        id=me.id,
        kind=kind,
        name=name,
        x=me.x,
        y=me.y,
        vx=me.vx,
        vy=me.vy,
        heading=me.heading,
        health=me.health,
        weapon=weapons.get(me.weapon or ""),
        stance=Stance.ALIVE if me.alive else Stance.DYING,
        looks=me.looks,
        owner=0,
        speed=me.speed,
        frags=me.frags,
        weapons=tuple(weapons[owned] for owned in me.weapons if owned in weapons),
        ammo=me.ammo,
        powerups=me.powerups,
        stuck=me.stuck,
        guide=me.guide,
    )
