"""How an xtux level looks, for the page. static/xtux/types.js describes the same data."""

from collections.abc import Iterable, Iterator, Mapping

from tuxarena.browser.interface import Contents, Picture, css_colour
from tuxarena.browser.pictures import LevelPictures
from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.kinds import Animation, EntityClass, ItemAction, Kind, Pose
from tuxarena.formats.xtux.maps import Arena, Grid, Mode
from tuxarena.formats.xtux.tiles import Clip, Tile
from tuxarena.formats.xtux.weapons import Weapon
from tuxarena.frontends.xtux.effects import PLAYER_COLOURS, SHORTEST_DRIP_MS, colours_of, sound_of
from tuxarena.frontends.xtux.floor_text import ASCENT, phrases
from tuxarena.frontends.xtux.hud import POWERUP_NAMES
from tuxarena.frontends.xtux.markers import marker_of
from tuxarena.frontends.xtux.particles import numbered_colour
from tuxarena.frontends.xtux.scenery import MINIMAP_COLOURS
from tuxarena.frontends.xtux.sprites import cell_size
from tuxarena.rules.xtux.placing import starting_events
from tuxarena.scene.images import placeholder
from tuxarena.scene.things import Text

MISSING = ""
"""The name of the picture that stands for any that is missing or broken."""


def contents(level: Level[Arena]) -> Contents:
    arena = level.content
    map, table, sheets = arena.map, arena.table, _Sheets(arena)
    numbers = {name: number for number, name in enumerate(arena.kinds)}
    data = {
        "ground": [sheets.layer(map.base, table.base), sheets.layer(map.objects, table.objects)],
        "roof": sheets.layer(map.toplevel, table.objects),
        "texts": list(_texts(arena)),
        "kinds": [_kind(kind, arena.mode, sheets) for kind in arena.kinds.values()],
        "weapons": [_weapon(weapon, sheets) for weapon in arena.weapons.values()],
        "events": [
            {"kind": numbers.get(event.picture or ""), "active": start.active, "on": start.on}
            for event, start in zip(arena.events, starting_events(arena.events), strict=True)
        ],
        "playerColours": [
            [css_colour(each) for each in colours_of(player)]
            for player in range(len(PLAYER_COLOURS))
        ],
        "minimapColours": [MINIMAP_COLOURS[clip] for clip in Clip],
        "powerupNames": POWERUP_NAMES,
    }
    first, later = _in_order_of_need(arena)
    needed = {MISSING: placeholder(), **sheets.files([*sheets.tiles, *first])}
    return Contents(data, needed, sheets.files(name for name in later if name not in needed))


class _Sheets:
    """The level's images, each under its own name or else MISSING."""

    def __init__(self, arena: Arena) -> None:
        self.tiles: list[str] = []
        """Those that the layers so far use."""
        self._pictures = LevelPictures(arena.images)

    def name(self, image: str | None) -> str:
        return image if image and self._pictures.find(image) else MISSING

    def files(self, images: Iterable[str | None]) -> dict[str, Picture]:
        found = {name: self._pictures.find(name) for name in images if name}
        return {name: each.picture for name, each in found.items() if each}

    def layer(self, grid: Grid, tiles: Mapping[str, Tile]) -> dict[str, object]:
        keys = sorted(set().union(*grid.rows) & tiles.keys())
        used = {key: self.name(tiles[key].image) for key in keys}
        self.tiles += used.values()
        return {"rows": grid.rows if used else (), "tiles": used}

    def animation(self, animation: Animation) -> dict[str, object]:
        name = self.name(animation.image)
        sheet = (name and self._pictures.find(name)) or placeholder()
        width, height = cell_size(animation, (sheet.width, sheet.height))
        return {
            "image": name,
            "width": width,
            "height": height,
            "directions": animation.directions,
            "steps": animation.steps,
            "stepMs": animation.step_ms,
            "alwaysCycles": animation.always_cycles,
        }


def _in_order_of_need(arena: Arena) -> tuple[list[str | None], list[str | None]]:
    """The images that the first frame may well show, and then the rest."""
    pictured = {event.picture for event in arena.events}
    placed = {placement.kind for placement in arena.placements}
    first = [
        image for weapon in arena.weapons.values() for image in (weapon.gun_image, weapon.icon)
    ]
    later: list[tuple[tuple[bool, bool], str | None]] = []
    for name, kind in arena.kinds.items():
        is_cast = name in placed or kind.class_ in (EntityClass.GOODIE, EntityClass.PROJECTILE)
        may_be_flag = kind.class_ is EntityClass.ITEM and kind.item_action is ItemAction.GIVEKEY
        for pose, animation in kind.animations.items():
            if name in pictured or ((is_cast or may_be_flag) and pose is Pose.ALIVE):
                first.append(animation.image)
            else:
                later.append(((not is_cast, pose is not Pose.ALIVE), animation.image))
    return first, [image for _, image in sorted(later, key=lambda each: each[0])]


def _kind(kind: Kind, mode: Mode, sheets: _Sheets) -> dict[str, object]:
    colours = [css_colour(numbered_colour(number)) for number in (kind.drip1, kind.drip2)]
    drip = {"colours": colours, "everyMs": max(kind.drip_ms, SHORTEST_DRIP_MS)}
    marker = marker_of(kind, rivals=mode is Mode.HOLYWAR).colour
    return {
        "animations": {pose: sheets.animation(each) for pose, each in kind.animations.items()},
        "showsWeapon": kind.draw_weapon,
        "drip": drip if kind.dripping else None,
        "marker": marker and css_colour(marker),
    }


def _weapon(weapon: Weapon, sheets: _Sheets) -> dict[str, object]:
    sound, volume = sound_of(weapon)
    return {
        "gun": sheets.name(weapon.gun_image),
        "icon": sheets.name(weapon.icon),
        "sound": sound,
        "volume": volume,
        "flashes": weapon.mflash,
        "traces": weapon.draw_particles,
    }


def _texts(arena: Arena) -> Iterator[dict[str, object]]:
    for line in arena.map.texts:
        for box, thing in phrases(line):
            if isinstance(thing, Text):
                baseline = box.y + round(thing.size * ASCENT)
                shape = {**box._asdict(), "words": thing.text, "size": thing.size, "base": baseline}
            else:
                shape = thing.box._asdict()
            yield {**shape, "colour": css_colour(thing.colour)}
