"""From a tile's number to its properties and its picture. No file is read before it is needed."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from tuxarena.formats.tiled.importing import schema
from tuxarena.formats.tiled.importing.geometry import Affine
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.importing.sources import Sources, read_document
from tuxarena.text import quoted

FLIPS = {
    1 << 29: Affine(0, 1, 0, 1, 0, 0),
    1 << 31: Affine(a=-1, c=1),
    1 << 30: Affine(e=-1, f=1),
}
"""Diagonal, horizontal and vertical: the order in which Tiled applies them."""
NUMBER_BITS = (1 << 28) - 1


def flips_of(gid: int) -> Affine:
    """What a gid's flips do to the unit square."""
    flips = Affine()
    for bit, flip in FLIPS.items():
        if gid & bit:
            flips = flips.then(flip)
    return flips


@dataclass(eq=False)
class Tile:
    own: schema.Tile
    tileset: schema.Tileset
    place: Place
    used_at: Callable[[], Place]
    sources: Sources

    @property
    def key(self) -> str | None:
        """Its key in a tile table, if it is of an export's palette."""
        return self.own.values.get("key") if self.tileset.name in ("BASE", "OBJECT") else None

    @cached_property
    def picture(self) -> Image.Image:
        """An animated tile shows its first frame."""
        id = self.own.animation[0].tileid if self.own.animation else self.own.id
        whole, box = self._on_sheet(id) if self.tileset.image else self._in_own_image(id)
        if box == (0, 0, *whole.size):
            return whole
        if box[2] > whole.width or box[3] > whole.height:
            raise self.used_at().error(f"its tile lies outside the image of {self.place.label}")
        self.sources.pixels.spend((box[2] - box[0]) * (box[3] - box[1]), self.place)
        return whole.crop(box)

    def _on_sheet(self, id: int) -> tuple[Image.Image, tuple[int, int, int, int]]:
        tileset = self.tileset
        width, height, spacing = tileset.tilewidth, tileset.tileheight, tileset.spacing
        if not (width and height):
            raise self.place.error("it has no tile width or height")
        sheet = self.sources.image(tileset.image, tileset.transparentcolor, self.place)
        columns = (sheet.width - tileset.margin + spacing) // (width + spacing)
        row, column = divmod(id, max(columns, 1))
        left = tileset.margin + column * (width + spacing)
        top = tileset.margin + row * (height + spacing)
        return sheet, (left, top, left + width, top + height)

    def _in_own_image(self, id: int) -> tuple[Image.Image, tuple[int, int, int, int]]:
        tile = self.tileset.by_id.get(id)
        if tile is None or not tile.image:
            raise self.used_at().error(f"its tile has no image file in {self.place.label}")
        image = self.sources.image(tile.image, tile.transparentcolor, self.place)
        width, height = tile.width or image.width, tile.height or image.height
        return image, (tile.x, tile.y, tile.x + width, tile.y + height)


class Tiles:
    """The tiles of a map or of a template."""

    def __init__(self, tilesets: Sequence[schema.Tileset], file: Path, sources: Sources) -> None:
        self._entries = sorted(tilesets, key=lambda entry: entry.firstgid)
        self._file = file
        self._sources = sources
        self._external: dict[Path, schema.Tileset] = {}
        self._tiles: dict[int, Tile] = {}

    def get(self, gid: int, used_at: Callable[[], Place]) -> Tile:
        """Raises a DataError if no tileset has it."""
        number = gid & NUMBER_BITS
        if number not in self._tiles:
            after = bisect_right(self._entries, number, key=lambda entry: entry.firstgid)
            tile = self._tile(self._entries[after - 1], number, used_at) if after else None
            if tile is None:
                raise used_at().error(f"no tileset has the tile {number}; replace it with another")
            self._tiles[number] = tile
        return self._tiles[number]

    def _tile(
        self, entry: schema.Tileset, number: int, used_at: Callable[[], Place]
    ) -> Tile | None:
        file, tileset, id = self._file, entry, number - entry.firstgid
        if entry.source:
            file = self._sources.find(entry.source, Place(file, entry.line))
            if file not in self._external:
                self._external[file] = read_document(file, "tileset", schema.Tileset)
            tileset = self._external[file]
        if not (tileset.image or id in tileset.by_id):
            return None
        own = tileset.by_id.get(id) or schema.Tile(id=id, line=tileset.line)
        place = Place(file, own.line, f"tileset {quoted(tileset.name)}")
        return Tile(own, tileset, place, used_at, self._sources)
