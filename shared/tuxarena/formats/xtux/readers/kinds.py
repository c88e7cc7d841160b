"""Reading an `entities` file."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from importlib.resources.abc import Traversable
from operator import or_
from typing import Any

from tuxarena.formats.files import Lookup
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.kinds import Ai, Animation, EntityClass, ItemAction, Kind, Pose, PowerUp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.readers.blocks import (
    Key,
    Settings,
    between,
    count,
    file_name,
    name_of,
    one_of,
    sentence,
    signed,
    switch,
)
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE, TypeNames
from tuxarena.formats.xtux.readers.definitions import Definition, read_definitions
from tuxarena.formats.xtux.readers.images import MAX_SIDE_PX
from tuxarena.formats.xtux.readers.lines import read_lines, whole
from tuxarena.formats.xtux.readers.sheets import with_fitted_pictures
from tuxarena.formats.xtux.readers.text import Lines
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.formats.xtux.weapons import Ammo

MAX_STEPS = 64
LAST_COLOUR = 20

_side = between(0, MAX_SIDE_PX)


def _columns(text: str, key: str) -> tuple[int, ...]:
    words = text.partition("#")[0].split(maxsplit=MAX_STEPS)
    return tuple(whole(word, key, 0, MAX_SIDE_PX) for word in words[:MAX_STEPS])


KEYS = {
    "class": Key(one_of(EntityClass), "class_"),
    "health": Key(count),
    "width": Key(_side),
    "height": Key(_side),
    "speed": Key(count),
    "accel": Key(count),
    "cliplevel": Key(one_of(Clip)),
    "ai": Key(one_of(Ai)),
    "sight": Key(count),
    "touchdamage": Key(signed),
    "explosive": Key(count),
    "bleeder": Key(switch),
    "draw_weapon": Key(switch),
    "dripping": Key(switch),
    "drip_time": Key(count, "drip_ms"),
    "drip1": Key(between(0, LAST_COLOUR)),
    "drip2": Key(between(0, LAST_COLOUR)),
    "item_action": Key(one_of(ItemAction)),
    "item_value": Key(signed),
    "item_respawn_time": Key(count, "item_respawn_seconds"),
    "item_ammo_type": Key(one_of(Ammo), "item_ammo"),
    "item_powerup": Key(one_of(PowerUp)),
    "item_pickup_str": Key(sentence(), "item_pickup_text"),
    "item_announce_str": Key(sentence(names=1), "item_announce_text"),
}
SUFFIXES = {
    "pixmap": Key(file_name, "image"),
    "img_w": Key(_side, "cell_width"),
    "img_h": Key(_side, "cell_height"),
    "images": Key(_side, "columns"),
    "dir": Key(between(1, HEADINGS), "directions"),
    "frames": Key(between(0, MAX_STEPS), "frames"),
    "order": Key(_columns, "order"),
    "framelen": Key(count, "step_ms"),
    "stationary_ani": Key(switch, "always_cycles"),
    "draw_hand": Key(switch, "unused"),
    "arm_x": Key(signed, "unused"),
    "arm_y": Key(signed, "unused"),
}
ANIMATION_KEYS = {
    f"{pose}_{suffix}": Key(key.parse, f"{pose}.{key.field}")
    for pose in Pose
    for suffix, key in SUFFIXES.items()
}


def read_kinds(
    file: Traversable, weapons: Collection[str] | None = None, lookup: Lookup | None = None
) -> Reading[dict[str, Kind]]:
    """Read an XTux `entities` file. Weapons are checked against `weapons`, if that is given.

    With a lookup, plain pictures are measured, and it is told what to pack in the file's place.
    """
    weapon = Key(name_of(None if weapons is None else TypeNames("weapon", weapons, WEAPONS_FILE)))
    keys = KEYS | ANIMATION_KEYS | {"weapon": weapon, "item_weapon": weapon}
    merge = partial(with_fitted_pictures, lookup) if lookup else or_

    def parse(lines: Lines, report: Report) -> dict[str, Kind]:
        definitions = read_definitions(lines, KINDS_FILE, keys, report, merge)
        if lookup and definitions.spelled_out:
            lookup.rewritten[KINDS_FILE] = definitions.spelled_out
        return {each.name: _kind(each) for each in definitions.types}

    return read_lines(file, parse)


def _kind(definition: Definition) -> Kind:
    values = {}
    poses: dict[Pose, Settings] = defaultdict(dict)
    for name, setting in definition.settings.items():
        pose, _, field = name.rpartition(".")
        if pose:
            poses[Pose(pose)][field] = setting
        else:
            values[field] = setting.value
    animations = {pose: _animation(settings) for pose, settings in poses.items()}
    return Kind(definition.name, animations=animations, line=definition.line, **values)


def _animation(settings: Settings) -> Animation:
    line = (settings.get("image") or next(iter(settings.values()))).line
    values: dict[str, Any] = {name: setting.value for name, setting in settings.items()}
    values.pop("unused", None)
    frames = max(1, values.pop("frames", 1))
    steps = (*values.pop("order", ()), *(0,) * frames)[:frames]
    return Animation(steps=steps, line=line, **values)
