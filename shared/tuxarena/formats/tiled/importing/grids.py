"""From any number of layers to XTux's three grids of tiles, and the table that they need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from tuxarena.formats.tiled.importing.flattening import CLEAR, Colour, Flattener
from tuxarena.formats.tiled.importing.keys import EMPTY, free_keys, rows_of
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.pieces import Stack, stacks_of
from tuxarena.formats.tiled.importing.schema import rgba
from tuxarena.formats.tiled.pictures import fingerprint
from tuxarena.formats.xtux.tiles import Clip, Table, Tile


@dataclass(frozen=True, slots=True)
class Grids:
    rows: dict[str, list[str]]
    """By label."""
    table: str | None
    """The name of a new table, unless the map's own will do."""
    files: dict[str, bytes]
    """That table and its images, by their names in the data."""


class Entry(NamedTuple):
    """A line of a table. A new one has no key yet."""

    image: str
    clip: int = Clip.NOCLIP
    key: str | None = None


def make_grids(map: TiledMap, table: Table, scenery: set[MapObject], clips: bytes) -> Grids:
    flattener = Flattener(map)
    floor, standing, overhead = _sorted_into_grids(map, scenery)
    background = (*rgba(map.own.backgroundcolor or "000000")[:3], 255)
    base, objects = _List("BASE", table.base, flattener), _List("OBJECT", table.objects, flattener)
    floors = base.entries(floor, map.cells, background)
    things = objects.entries(standing, map.cells, CLEAR)
    tops = objects.entries(overhead, map.cells, CLEAR)
    keys = {
        "BASE": base.keys(_with_clips(floors, things, clips)),
        "OBJECT": objects.keys(things),
        "TOPLEVEL": objects.keys(tops),
    }
    rows = {label: rows_of(each, map.width) for label, each in keys.items()}
    if not (base.has_grown or objects.has_grown):
        return Grids(rows, None, {})
    text = f"{base.text()}\n{objects.text()}".encode()
    name = f"tiled-{fingerprint(text)}.table"
    images = {f"images/tiles/{image}": png for image, png in flattener.files.items()}
    return Grids(rows, name, {name: text} | images)


def _sorted_into_grids(map: TiledMap, scenery: set[MapObject]) -> list[list[Sequence[Stack]]]:
    """The lowest layer is the floor. Flattening the rest apart from it makes far fewer tiles."""
    below: list[Sequence[Stack]] = []
    overhead: list[Sequence[Stack]] = []
    current = below
    for layer in map.layers:
        if layer.is_called("TOPLEVEL"):
            current = overhead
        if layer.visible and (stacks := stacks_of(map, layer, scenery)):
            current.append(stacks)
    return [below[:1], below[1:], overhead]


def _with_clips(
    floors: list[Entry | None], things: list[Entry | None], clips: bytes
) -> list[Entry | None]:
    """The floor carries a cell's clip level, unless the table's own tiles already give it."""

    @cache
    def with_clip(floor: Entry | None, thing: Entry | None, clip: int) -> Entry | None:
        if floor is None or clip == max(floor.clip, thing.clip if thing else Clip.NOCLIP):
            return floor
        return Entry(floor.image, clip)

    return list(map(with_clip, floors, things, clips))


class _List:
    """The BASE or the OBJECT list of the table, which grows by the tiles that it lacks."""

    def __init__(self, label: str, own: Mapping[str, Tile], flattener: Flattener) -> None:
        self._label = label
        self._own = own
        self._flattener = flattener
        self._keys = {Entry(tile.image, tile.clip, key): key for key, tile in own.items()}
        self._free = free_keys(own)

    @property
    def has_grown(self) -> bool:
        return len(self._keys) > len(self._own)

    def entries(
        self, layers: list[Sequence[Stack]], cells: int, background: Colour
    ) -> list[Entry | None]:
        @cache
        def entry(*stacks: Stack) -> Entry | None:
            stack = tuple(chain(*stacks))
            if own := self._own_entry(stack):
                return own
            image = self._flattener.flatten(stack, background)
            return Entry(image) if image else None

        return list(map(entry, *layers)) if layers else [entry()] * cells

    def keys(self, entries: list[Entry | None]) -> list[str]:
        keys = {entry: self._key(entry) if entry else EMPTY for entry in dict.fromkeys(entries)}
        return list(map(keys.__getitem__, entries))

    def text(self) -> str:
        lines = (f"{key} {each.image} {Clip(each.clip).name}\n" for each, key in self._keys.items())
        return f"{self._label}\n{''.join(lines)}"

    def _key(self, entry: Entry) -> str:
        if entry not in self._keys:
            self._keys[entry] = next(self._free)
        return self._keys[entry]

    def _own_entry(self, stack: Stack) -> Entry | None:
        """The table's entry, if the stack is one of its tiles and nothing has been changed."""
        tile = stack[0].plain_tile if len(stack) == 1 else None
        own = self._own.get(tile.key or "") if tile and tile.tileset.name == self._label else None
        if tile is None or own is None:
            return None
        is_same = tile.own.values.get("clip", "").strip().upper() == own.clip.name
        return Entry(own.image, own.clip, tile.key) if is_same else None
