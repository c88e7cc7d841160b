"""Reading a `weapons` file."""

from collections.abc import Collection
from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.readers.blocks import (
    Block,
    Key,
    between,
    count,
    file_name,
    fraction,
    name_of,
    one_of,
    read_settings,
    sentence,
    signed,
    split_blocks,
    switch,
)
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
    file: Traversable, kinds: Collection[str] | None = None
) -> Reading[dict[str, Weapon]]:
    """Read an XTux `weapons` file. Projectiles are checked against `kinds`, if that is given."""
    keys = KEYS | {"projectile": Key(name_of("entity type", kinds))}

    def parse(lines: Lines, report: Report) -> dict[str, Weapon]:
        return {block.name: _weapon(block, keys, report) for block in split_blocks(lines, report)}

    return read_lines(file, parse)


def _weapon(block: Block, keys: dict[str, Key], report: Report) -> Weapon:
    values = {name: setting.value for name, setting in read_settings(block, keys, report).items()}
    values.pop("gun_frames", None)
    weapon = Weapon(block.name, line=block.line, **values)
    if weapon.class_ is WeaponClass.PROJECTILE and weapon.projectile is None:
        report.warning(
            block.line,
            f"{quoted(weapon.name)} fires nothing; give it an entity type as its projectile",
        )
    return weapon
