"""Weapons and names in a few words."""

from collections.abc import Mapping

from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.scene.layout import shorten

EFFECTS: Mapping[WeaponType, str] = {
    WeaponType.NO_ACTION: "nothing",
    WeaponType.HIT: "{} damage",
    WeaponType.SELF_DESTRUCT: "{} damage",
    WeaponType.SLOW: "speed -{}",
    WeaponType.BOOST: "speed +{}",
    WeaponType.ADD_RANGE: "range +{}",
    WeaponType.DECREASE_RANGE: "range -{}",
    WeaponType.ADD_SIZE: "max size +{}",
    WeaponType.DECREASE_SIZE: "max size -{}",
    WeaponType.HEAL: "heals {}",
    WeaponType.MAP_ON: "adds a tile",
    WeaponType.MAP_OFF: "removes a tile",
}


def shortened(name: str) -> str:
    """A name from a file, no longer than a player's may be."""
    return shorten(name, LONGEST_NAME, len)


def effect(weapon: Weapon) -> str:
    return EFFECTS[weapon.type].format(weapon.power)


def weapon_summary(weapon: Weapon) -> str:
    """All that a weapon does, needs and costs."""
    if weapon.type is WeaponType.NO_ACTION:
        return "does nothing"
    parts = [effect(weapon), f"range {weapon.range}"]
    if weapon.min_size > 1:
        parts.append(f"needs size {weapon.min_size}")
    if weapon.type is WeaponType.SELF_DESTRUCT:
        parts.append("destroys its user")
    elif weapon.health_cost:
        parts.append(f"costs {weapon.health_cost}")
    return ", ".join(parts)
