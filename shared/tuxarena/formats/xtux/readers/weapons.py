"""Reading a `weapons` file."""

from collections.abc import Collection
from importlib.resources.abc import Traversable

from tuxarena.formats.files import Lookup
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.readers.blocks import (
    Key,
    between,
    count,
    file_name,
    fraction,
    name_of,
    one_of,
    sentence,
    signed,
    switch,
)
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE, TypeNames
from tuxarena.formats.xtux.readers.definitions import Definition, read_definitions
from tuxarena.formats.xtux.readers.lines import read_lines
from tuxarena.formats.xtux.readers.text import Lines
from tuxarena.formats.xtux.weapons import Ammo, Weapon, WeaponClass
from tuxarena.text import quoted

MAX_PELLETS = 256

KEYS = {
    "class": Key(one_of(WeaponClass), "class_"),
    "ammo": Key(one_of(Ammo)),
    "ammo_usage": Key(count),
    "initial_ammo": Key(count),
    "damage": Key(signed),
    "reload_time": Key(count, "reload_ms"),
    "number": Key(between(0, MAX_PELLETS), "pellets"),
    "spread": Key(count),
    "max_length": Key(count),
    "entstop": Key(switch),
    "wallstop": Key(switch),
    "speed": Key(count),
    "explosion": Key(count),
    "splashdamage": Key(signed),
    "push_factor": Key(fraction),
    "mflash": Key(switch),
    "draw_particles": Key(switch),
    "gun_image": Key(file_name),
    "gun_frames": Key(count),
    "icon": Key(file_name),
    "obituary": Key(sentence(names=2)),
}


def read_weapons(
    file: Traversable, kinds: Collection[str] | None = None, lookup: Lookup | None = None
) -> Reading[dict[str, Weapon]]:
    """Read an XTux `weapons` file. Projectiles are checked against `kinds`, if that is given.

    A lookup is told what to pack in the file's place.
    """
    known = None if kinds is None else TypeNames("entity type", kinds, KINDS_FILE)
    keys = KEYS | {"projectile": Key(name_of(known))}

    def parse(lines: Lines, report: Report) -> dict[str, Weapon]:
        definitions = read_definitions(lines, WEAPONS_FILE, keys, report)
        if lookup and definitions.spelled_out:
            lookup.rewritten[WEAPONS_FILE] = definitions.spelled_out
        return {each.name: _weapon(each, report) for each in definitions.types}

    return read_lines(file, parse)


def _weapon(definition: Definition, report: Report) -> Weapon:
    values = {name: setting.value for name, setting in definition.settings.items()}
    values.pop("gun_frames", None)
    weapon = Weapon(definition.name, line=definition.line, **values)
    if fault := _fault(weapon):
        report.warning(weapon.line, f"{quoted(weapon.name)} {fault}")
    return weapon


def _fault(weapon: Weapon) -> str | None:
    if weapon.class_ is WeaponClass.PROJECTILE:
        if weapon.projectile is None:
            return "fires nothing; give it an entity type as its projectile"
    elif weapon.class_ and not (weapon.wallstop or weapon.max_length):
        return "has no range; with wallstop 0, it needs a max_length"
    return None
