"""Players, monsters, items and projectiles, as one frame shows them."""

from collections.abc import Mapping

from msgspec import Struct

from tuxarena.formats.xtux.tiles import Cell
from tuxarena.protocol.messages import LAST_PLAYER_ID
from tuxarena.protocol.xtux import KindInfo, Stance, WeaponInfo
from tuxarena.rules.xtux.geometry import Point, feet_of

_DYING = int(Stance.DYING)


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
        return self.stance != _DYING

    @property
    def is_player(self) -> bool:
        return self.id <= LAST_PLAYER_ID

    @property
    def centre(self) -> Point:
        kind = self.kind
        return self.x + kind.width / 2, self.y + kind.height / 2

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


def rounds_in(ammo: Mapping[str, int], weapon: WeaponInfo) -> int | None:
    return None if weapon.ammo == "INFINITE" else ammo.get(weapon.ammo, 0)
