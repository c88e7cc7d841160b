"""A Tiled map with its layers, tiles and objects read, and refused if it cannot be played."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from pathlib import Path

from tuxarena.formats.tiled.importing import schema
from tuxarena.formats.tiled.importing.geometry import Affine, Box, Run, runs_along, runs_inside
from tuxarena.formats.tiled.importing.layers import Layer, read_gids, ungrouped
from tuxarena.formats.tiled.importing.objects import MapObject, ObjectReader
from tuxarena.formats.tiled.importing.places import Budget, Place
from tuxarena.formats.tiled.importing.sources import Sources, read_document
from tuxarena.formats.tiled.importing.tiles import Tiles
from tuxarena.formats.xtux.readers.maps import MAX_SIDE_TILES
from tuxarena.formats.xtux.readers.sections import GRIDS
from tuxarena.text import quoted

MAX_LAYER_CELLS = 16 * MAX_SIDE_TILES**2
MAX_COVERED_CELLS = 4 * MAX_SIDE_TILES**2
MAX_TILES = 2**16


class TiledMap:
    def __init__(self, file: Path, sources: Sources) -> None:
        """Raises a DataError."""
        self.own = read_document(file, "map", schema.Map)
        self.place = Place(file, self.own.line)
        self.sources = sources
        self.width, self.height = self.own.width, self.own.height
        self.cells = self.width * self.height
        self._refuse_if_unplayable()
        self.covered = Budget(
            MAX_COVERED_CELLS,
            f"objects and large tiles cover over {MAX_COVERED_CELLS:,} cells between them; "
            "use fewer or smaller ones",
        )
        self.layers = list(ungrouped(self.own.layers, file))
        if len(self.layers) * self.cells > MAX_LAYER_CELLS:
            raise self.place.error(
                f"its {len(self.layers):,} layers are over the limit of {MAX_LAYER_CELLS:,} cells "
                "in all; merge some, or make the map smaller"
            )
        self._fill_layers(Tiles(self.own.tilesets, file, sources))

    @property
    def objects(self) -> Iterator[MapObject]:
        return (each for layer in self.layers for each in layer.objects)

    def to_cells(self, layer: Layer) -> Affine:
        """From a layer's px."""
        return Affine().moved(*layer.offset).scaled(1 / self.own.tilewidth, 1 / self.own.tileheight)

    def runs_under(self, thing: MapObject) -> tuple[Run, ...]:
        """The cells that an object covers."""
        outline = thing.outline
        box = Box.around(outline)
        columns = min(ceil(box.right - box.left) + 1, self.width)
        rows = min(ceil(box.bottom - box.top) + 1, self.height)
        self.covered.spend(columns * rows + len(outline) * (columns + rows), thing.place)
        find = runs_along if thing.own.polyline else runs_inside
        return tuple(find(outline, self.width, self.height))

    def slice_of(self, run: Run) -> slice:
        """Where a run is among the map's cells, row after row."""
        start = run.row * self.width
        return slice(start + run.columns.start, start + run.columns.stop)

    def first_use(self, layer: Layer, gid: int) -> Place:
        row, column = divmod(layer.gids.index(gid), self.width)
        return layer.place.at_cell(column, row)

    def _refuse_if_unplayable(self) -> None:
        if self.own.orientation != "orthogonal":
            raise self.place.error(
                f"the map is {quoted(self.own.orientation)}; only orthogonal maps can be played"
            )
        if self.own.infinite:
            raise self.place.error("the map is infinite; clear Infinite in its Map Properties")
        if not (self.cells and max(self.width, self.height) <= MAX_SIDE_TILES):
            raise self.place.error(
                f"the map is {self.width:,} x {self.height:,} tiles, "
                f"but a side must be from 1 to {MAX_SIDE_TILES:,}; resize it"
            )

    def _fill_layers(self, tiles: Tiles) -> None:
        reader = ObjectReader(tiles, self.sources)
        variety = Budget(MAX_TILES, f"the layers use over {MAX_TILES:,} tiles; use fewer")
        is_export = "table" in self.own.values
        for layer in self.layers:
            # Authors hide these to see what is below, and would not expect to lose them.
            layer.visible |= is_export and layer.own.name in GRIDS
            to_cells = self.to_cells(layer)
            layer.objects = [reader.read(node, layer.place, to_cells) for node in layer.own.objects]
            if layer.own.type == "tilelayer":
                layer.gids = read_gids(layer, self.cells)
                used = set(layer.gids) - {0}
                variety.spend(len(used), layer.place)
                for gid in sorted(used):
                    layer.tiles[gid] = tiles.get(gid, partial(self.first_use, layer, gid))
