"""Telling what each object of a map is for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.importing.clips import marks_walls
from tuxarena.formats.tiled.importing.layers import Layer
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.vocabulary import AREA, ARGUMENTS, TARGET, properties_of
from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.formats.xtux.maps import MARK_PREFIX, MARKS, SPAWN
from tuxarena.text import counted, offer, quoted, suggestion

NEVER_PLACED = (EntityClass.PROJECTILE, EntityClass.VIRTUAL)
MOST_LISTED = 5
MOST_COMPARED = 100
"""Different names of properties, since near names are slow to find."""


@dataclass(slots=True)
class Roles:
    """The events and the entities come with their types."""

    events: list[tuple[str, MapObject]] = field(default_factory=list)
    areas: list[MapObject] = field(default_factory=list)
    entities: list[tuple[str, MapObject]] = field(default_factory=list)
    texts: list[MapObject] = field(default_factory=list)
    scenery: set[MapObject] = field(default_factory=set)
    """All the rest, of which tile objects are drawn and some mark walls."""


def assign_roles(map: TiledMap, kinds: Mapping[str, Kind], report: Report) -> Roles:
    roles, unknown = Roles(), []
    targets = {each.values.get("target") for each in map.objects}
    for layer in map.layers:
        for thing in layer.objects:
            type = (thing.type or ("" if thing.tile else thing.own.name)).strip().upper()
            if thing.own.text:
                if thing.own.visible and (layer.visible or layer.own.name == "TEXT"):
                    roles.texts.append(thing)
            elif _is_entity(type, thing, kinds):
                roles.entities.append((type, thing))
            elif type in ARGUMENTS:
                roles.events.append((type, thing))
            elif type == AREA:
                roles.areas.append(thing)
            elif type != TARGET:
                roles.scenery.add(thing)
                if not (str(thing.own.id) in targets or _is_plain_scenery(thing, layer)):
                    unknown.append(thing)
    if unknown:
        placeable = (name for name, kind in kinds.items() if kind.class_ not in NEVER_PLACED)
        _report_unknown(unknown, [SPAWN, *MARKS, *ARGUMENTS, *placeable], report)
    _report_misspelt([*roles.events, *roles.entities], report)
    return roles


def _is_entity(type: str, thing: MapObject, kinds: Mapping[str, Kind]) -> bool:
    """A tile of the palette says so, even if the data has no such kind or an event has its name."""
    if type and "body_width" in thing.values:
        return True
    is_known = type == SPAWN or type in MARKS or type.startswith(MARK_PREFIX) or type in kinds
    return is_known and type not in (*ARGUMENTS, AREA, TARGET)


def _is_plain_scenery(thing: MapObject, layer: Layer) -> bool:
    return marks_walls(thing, layer) or bool(thing.tile and not thing.type)


def _report_misspelt(things: list[tuple[str, MapObject]], report: Report) -> None:
    """Only a near miss is reported, since the map may have properties for other programs."""
    firsts: dict[tuple[str, str], MapObject] = {}
    for type, thing in things:
        for name in sorted(thing.own.values.keys() - {*properties_of(type), "target_symbol"}):
            firsts.setdefault((type, name), thing)
    for (type, name), thing in islice(firsts.items(), MOST_COMPARED):
        for meant in get_close_matches(name[:40], properties_of(type), n=1, cutoff=0.75):
            thing.place.warn(report, f"its property {quoted(name)} does nothing{offer(meant)}")


def _report_unknown(objects: list[MapObject], known: list[str], report: Report) -> None:
    first = objects[0]
    named = [
        f"{each.own.id} ({quoted(each.type) if each.type else 'no type'})"
        for each in objects[:MOST_LISTED]
    ]
    more = f" and {len(objects) - MOST_LISTED:,} more" if objects[MOST_LISTED:] else ""
    drawn = "; those with a tile are only drawn" if any(each.tile for each in objects) else ""
    report.warning(
        first.place.line,
        f"left out {counted(len(objects), 'object')} of no known type: object "
        f"{', '.join(named)}{more}{drawn}{suggestion(first.type, known)}",
    )
