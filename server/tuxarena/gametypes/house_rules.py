"""The options that every game type has, applied to a level before it starts."""

from dataclasses import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, Kind, characters
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.weapons import Ammo, Weapon, WeaponClass
from tuxarena.gametypes.base import GameType
from tuxarena.gametypes.entities import one_of

LETHAL_DAMAGE = 1_000_000
PICKUP_OF = {
    ItemAction.HEAL: "health",
    ItemAction.FULLHEAL: "health",
    ItemAction.GIVEWEAPON: "weapons",
    ItemAction.GIVEAMMO: "ammo",
    ItemAction.POWERUP: "powerups",
}


def under_house_rules(arena: Arena, rules: GameType) -> Arena:
    """The rules change the kinds and weapons themselves, so clients and bots are told of them."""
    kinds, weapons = dict(arena.kinds), dict(arena.weapons)
    lethal = _instagib_weapon(arena, rules) if rules.instagib else None
    if lethal:
        weapons[lethal.name] = replace(lethal, damage=LETHAL_DAMAGE, ammo=Ammo.INFINITE)
    for name, kind in characters(arena.kinds).items():
        weapon = lethal.name if lethal else kind.weapon
        kinds[name] = replace(kind, health=rules.health or kind.health, weapon=weapon)
    absent = {name for name, kind in kinds.items() if not _appears(kind, rules)}
    placements = tuple(each for each in arena.placements if each.kind not in absent)
    return replace(arena, kinds=kinds, weapons=weapons, placements=placements)


def starting_weapons(arena: Arena, rules: GameType) -> list[Weapon]:
    try:
        return [arena.weapons[one_of(name, arena.weapons, "weapon")] for name in rules.weapons]
    except ValueError as error:
        raise TuxarenaError(f"the option weapons: {error}") from None


def _instagib_weapon(arena: Arena, rules: GameType) -> Weapon:
    """The first starting weapon, or else a slug thrower, or else any that fires."""
    firing = [weapon for weapon in arena.weapons.values() if weapon.class_]
    slugs = [weapon for weapon in firing if weapon.class_ is WeaponClass.SLUG]
    if not firing:
        raise TuxarenaError("instagib needs a weapon, and the weapons file has none")
    return (starting_weapons(arena, rules) or slugs or firing)[0]


def _appears(kind: Kind, rules: GameType) -> bool:
    if kind.class_ is not EntityClass.ITEM or kind.item_action not in PICKUP_OF:
        return True
    return not rules.instagib and PICKUP_OF[kind.item_action] in rules.pickups
