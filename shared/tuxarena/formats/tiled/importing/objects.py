"""An object with all that its template and its tile give it, measured in the map's cells."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from math import cos, floor, sin, tau
from pathlib import Path

from msgspec.structs import replace

from tuxarena.formats.tiled.importing import schema
from tuxarena.formats.tiled.importing.geometry import SQUARE, Affine, Box, Point
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.importing.sources import Sources, read_document, validated
from tuxarena.formats.tiled.importing.tiles import Tile, Tiles
from tuxarena.formats.tiled.tmx import Json
from tuxarena.formats.xtux.tiles import Cell
from tuxarena.text import quoted

CIRCLE = tuple((0.5 + cos(tau * n / 24) / 2, 0.5 + sin(tau * n / 24) / 2) for n in range(24))
ALIGNMENTS: dict[str, Point] = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}
"""The point of a tile object that its position names."""


@dataclass(eq=False, slots=True)
class MapObject:
    own: schema.Object
    place: Place
    values: Mapping[str, str]
    tile: Tile | None
    to_cells: Affine
    """From px that are measured from its position, before it is turned."""

    @property
    def type(self) -> str:
        inherited = self.tile and (self.tile.own.type or self.tile.own.class_)
        return (self.own.type or self.own.class_ or inherited or "").strip()

    @property
    def frame(self) -> Affine:
        """From the unit square to its rectangle."""
        width, height = self.own.width, self.own.height
        if self.tile is None:
            return Affine().scaled(width, height).then(self.to_cells)
        if not (width and height):
            width, height = self.tile.picture.size
        tileset = self.tile.tileset
        x, y = ALIGNMENTS.get(tileset.objectalignment, ALIGNMENTS["bottomleft"])
        if tileset.tileoffset != schema.Point():
            x -= tileset.tileoffset.x / self.tile.picture.width
            y -= tileset.tileoffset.y / self.tile.picture.height
        return Affine().moved(-x, -y).scaled(width, height).then(self.to_cells)

    @property
    def outline(self) -> list[Point]:
        if points := self.own.polygon or self.own.polyline:
            return [self.to_cells.of(point.x, point.y) for point in points]
        frame = self.frame
        return [frame.of(*point) for point in (CIRCLE if self.own.ellipse else SQUARE)]

    @property
    def centre(self) -> Point:
        return Box.around(self.outline).centre

    @property
    def cell(self) -> Cell:
        x, y = self.centre
        return floor(x), floor(y)


class ObjectReader:
    def __init__(self, tiles: Tiles, sources: Sources) -> None:
        self._tiles = tiles
        self._sources = sources
        self._templates: dict[Path, MapObject] = {}

    def read(self, node: Json, layer: Place, layer_to_cells: Affine) -> MapObject:
        own = validated(node, schema.Object, layer)
        name = f" ({quoted(own.name)})" if own.name else ""
        place = Place(layer.file, own.line, f"object {own.id}{name}")
        tile = self._tiles.get(own.gid, lambda: place) if own.gid else None
        values = ChainMap(own.values)
        if own.template:
            template = self._template(self._sources.find(own.template, place))
            overrides = {key: getattr(own, key) for key in node.keys() & own.__struct_fields__}
            overrides["class_"] = own.class_ or template.own.class_
            own, tile = replace(template.own, **overrides), tile or template.tile
            values.maps.append(template.own.values)
        if tile:
            values.maps.append(tile.own.values)
        to_cells = Affine().turned(own.rotation).moved(own.x, own.y).then(layer_to_cells)
        return MapObject(own, place, values, tile, to_cells)

    def _template(self, file: Path) -> MapObject:
        if file not in self._templates:
            template = read_document(file, "template", schema.Template)
            tiles = Tiles([template.tileset] if template.tileset else [], file, self._sources)
            node = template.object | {"template": ""}  # Tiled has no templates of templates.
            reader = ObjectReader(tiles, self._sources)
            self._templates[file] = reader.read(node, Place(file), Affine())
        return self._templates[file]
