"""What each cell of a Tiled map stops."""

import re
from collections.abc import Callable
from functools import partial

from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.importing.layers import Layer
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.xtux.readers.lines import no_such
from tuxarena.formats.xtux.tiles import Clip

FOR_COLLISIONS = re.compile(r"colli[sd]", re.IGNORECASE)
NOT_FOR_COLLISIONS = re.compile(r"(?<![a-z])(no[nt]?|without|un)[\W_]*colli[sd]", re.IGNORECASE)
MOST_UNKNOWN_LEVELS = 20
NO_WALLS = (
    "nothing marks a wall, so all of the map is walkable; give the wall tiles a property 'clip' "
    "with the value ALLCLIP, or paint the walls on a layer named 'Collision'"
)


def is_for_collisions(layer: Layer) -> bool:
    """Of its own name and those of its groups, the innermost that speaks of them counts."""
    name = next(filter(FOR_COLLISIONS.search, reversed(layer.names)), None)
    return name is not None and not NOT_FOR_COLLISIONS.search(name)


def marks_walls(thing: MapObject, layer: Layer) -> bool:
    return bool(thing.values.get("clip") or layer.clip) or is_for_collisions(layer)


def read_clips(map: TiledMap, scenery: set[MapObject], report: Report) -> bytes:
    """The highest level in each cell, row after row. Of the objects, only `scenery` counts."""
    marker = _Marker(map, report)
    for layer in map.layers:
        if is_for_collisions(layer) or (layer.visible and not layer.is_called("TOPLEVEL")):
            marker.mark_tiles(layer)
        for thing in layer.objects:
            if thing in scenery and marks_walls(thing, layer):
                marker.mark_object(thing, layer)
    if not (marker.said_anything or any(is_for_collisions(layer) for layer in map.layers)):
        map.place.warn(report, NO_WALLS)
    return bytes(marker.clips)


class _Marker:
    def __init__(self, map: TiledMap, report: Report) -> None:
        self._map = map
        self._report = report
        self._unknown: set[str] = set()
        self.clips = bytearray(map.cells)
        self.said_anything = False

    def mark_tiles(self, layer: Layer) -> None:
        levels = {0: 0} | {
            gid: self._level(
                tile.own.values.get("clip"), layer, partial(self._map.first_use, layer, gid)
            )
            for gid, tile in layer.tiles.items()
        }
        if any(levels.values()):
            self.clips = bytearray(map(max, self.clips, map(levels.__getitem__, layer.gids)))

    def mark_object(self, thing: MapObject, layer: Layer) -> None:
        level = self._level(thing.values.get("clip"), layer, lambda: thing.place)
        at_least = bytes(max(level, other) for other in range(256))
        for cells in map(self._map.slice_of, self._map.runs_under(thing)):
            self.clips[cells] = self.clips[cells].translate(at_least)

    def _level(self, own: str | None, layer: Layer, place: Callable[[], Place]) -> int:
        """A tile's or an object's own level, or else its layer's."""
        level = self._named(own, place) or self._named(layer.clip, lambda: layer.place)
        return level or (Clip.ALLCLIP if is_for_collisions(layer) else Clip.NOCLIP)

    def _named(self, word: str | None, place: Callable[[], Place]) -> int:
        if not word:
            return Clip.NOCLIP
        self.said_anything = True
        name = word.strip().upper()
        if name not in Clip.__members__ and name not in self._unknown:
            self._unknown.add(name)
            if len(self._unknown) <= MOST_UNKNOWN_LEVELS:
                fault = no_such("clip level", word, Clip.__members__)
                place().warn(self._report, f"its 'clip' counts as NOCLIP: {fault}")
        return Clip.__members__.get(name, Clip.NOCLIP)
