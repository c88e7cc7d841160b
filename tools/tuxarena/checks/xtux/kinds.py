"""Entity types that load, but lack a key without which they cannot do their job."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Problem
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, Kind, PowerUp
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, bundled_blocks, how_to_extend
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.formats.xtux.weapons import Ammo, Weapon
from tuxarena.text import quoted

BODIES = (EntityClass.GOODIE, EntityClass.BADDIE, EntityClass.NEUTRAL)


def omissions(
    kinds: Iterable[Kind], weapons: Mapping[str, Weapon], kinds_file: Traversable
) -> Iterator[Problem]:
    launched = {weapon.projectile for weapon in weapons.values() if weapon.speed}
    for kind in kinds:
        for fault in _faults(kind, launched):
            yield Problem("warning", str(kinds_file), kind.line, f"{quoted(kind.name)} {fault}")


def _faults(kind: Kind, launched: Collection[str | None]) -> Iterator[str]:
    if kind.name in bundled_blocks(KINDS_FILE) and not kind.animations:
        yield f"replaces the whole bundled type; to change some keys, {how_to_extend(KINDS_FILE)}"
    elif kind.class_ in BODIES and not (kind.width and kind.height):
        yield "has no size; give it a width and a height, or start it from another with 'like'"
    if kind.cliplevel is Clip.NOCLIP and kind.class_ is not EntityClass.VIRTUAL:
        yield "is stopped by every tile, as its cliplevel is NOCLIP; use GROUNDCLIP or ALLCLIP"
    if kind.class_ is EntityClass.GOODIE and not (kind.speed and kind.accel):
        yield "is playable but cannot move; give it a speed and an accel, or another class"
    if kind.name in launched and not kind.speed:
        yield "will hang in the air when it is fired; give it a speed, which caps the weapon's"
    if kind.class_ is EntityClass.ITEM and (key := _missing_item_key(kind)):
        yield f"gives nothing; add an {key}"


def _missing_item_key(item: Kind) -> str | None:
    match item.item_action:
        case ItemAction.GIVEWEAPON if item.item_weapon is None:
            return "item_weapon"
        case ItemAction.GIVEAMMO if item.item_ammo is Ammo.INFINITE:
            return "item_ammo_type"
        case ItemAction.GIVEAMMO if not item.item_value:
            return "item_value"
        case ItemAction.POWERUP if item.item_powerup is not PowerUp.RANDOM and item.item_value <= 0:
            return "item_value"
    return None
