"""What a `weapons` file describes."""

from dataclasses import dataclass
from enum import StrEnum


class WeaponClass(StrEnum):
    PROJECTILE = "PROJECTILE"
    BULLET = "BULLET"
    SLUG = "SLUG"
    BEAM = "BEAM"


class Ammo(StrEnum):
    INFINITE = "INFINITE"
    BULLET = "BULLET"
    SHELL = "SHELL"
    ROCKET = "ROCKET"
    SLUG = "SLUG"
    CELL = "CELL"


@dataclass(frozen=True, slots=True)
class Weapon:
    """Names are in upper case, and fields without a comment are named after their keys."""

    name: str
    class_: WeaponClass | None = None
    """Without one, it fires nothing."""
    ammo: Ammo = Ammo.INFINITE
    ammo_usage: int = 1
    initial_ammo: int = 0
    damage: int = 0
    reload_ms: int = 0
    pellets: int = 1
    spread: int = 0
    max_length: int = 0
    entstop: bool = True
    wallstop: bool = True
    projectile: str | None = None
    """The kind that it launches."""
    speed: int = 0
    explosion: int = 0
    """The radius of the blast, in px."""
    splashdamage: int = 0
    push_factor: float = 0.0
    mflash: bool = False
    draw_particles: bool = True
    gun_image: str | None = None
    icon: str | None = None
    obituary: str | None = None
    """Holds `%s` twice, for the victim and then the killer. Any other `%` is plain text."""
    line: int = 1
