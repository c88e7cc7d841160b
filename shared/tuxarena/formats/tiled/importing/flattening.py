"""Drawing the pieces in a cell as one PNG tile."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, hypot

from PIL import Image, ImageChops

from tuxarena.formats.snapshots import MAX_PACK_FILES
from tuxarena.formats.tiled.importing.layers import NO_TINT
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.pieces import Piece, Stack
from tuxarena.formats.tiled.importing.places import Budget
from tuxarena.formats.tiled.pictures import fingerprint, png_of
from tuxarena.formats.xtux.tiles import TILE_PX

Colour = tuple[int, int, int, int]
CLEAR: Colour = (0, 0, 0, 0)
TILE = (TILE_PX, TILE_PX)
MAX_PIECES = 2**17
TOO_VARIED = (
    f"flattened, the map needs more different tiles than the {MAX_PACK_FILES:,} files that a "
    "level's pack may hold; make it smaller, or use fewer layers and tile objects"
)


class Flattener:
    def __init__(self, map: TiledMap) -> None:
        self._map = map
        self.files: dict[str, bytes] = {}
        """The PNG files so far. Each is named after its pixels, so none is there twice."""
        self._files_left = Budget(MAX_PACK_FILES, TOO_VARIED)
        self._pieces_left = Budget(MAX_PIECES, TOO_VARIED)
        self._shrunk: dict[tuple[int, tuple[int, int]], Image.Image] = {}
        self._drawn: Callable[[Piece], Image.Image] = lru_cache(1024)(self._draw)

    def flatten(self, stack: Stack, background: Colour) -> str | None:
        """The name of the tile that shows a stack, or None if nothing is to be seen."""
        self._pieces_left.spend(len(stack), self._map.place)
        tile = Image.new("RGBA", TILE, background)
        for piece in stack:
            tile = Image.alpha_composite(tile, self._drawn(piece))
        if tile.getbbox() is None:
            return None
        name = f"tiled-{fingerprint(tile.tobytes())}.png"
        if name not in self.files:
            self._files_left.spend(1, self._map.place)
            self.files[name] = png_of(tile)
        return name

    def _draw(self, piece: Piece) -> Image.Image:
        """Enlarged pixels stay sharp, as they do in Tiled."""
        frame = piece.frame.scaled(*TILE)
        picture = self._no_larger(piece.picture, hypot(frame.a, frame.d), hypot(frame.b, frame.e))
        drawn = picture.transform(
            TILE, Image.Transform.AFFINE, frame.inverse().scaled(*picture.size)
        )
        if piece.tint == NO_TINT:
            return drawn
        tint = tuple(round(255 * channel) for channel in piece.tint)
        return ImageChops.multiply(drawn, Image.new("RGBA", TILE, tint))

    def _no_larger(self, picture: Image.Image, width: float, height: float) -> Image.Image:
        """Shrinking by a transform would skip pixels, where this blends them."""
        size = min(picture.width, ceil(width)), min(picture.height, ceil(height))
        if size == picture.size:
            return picture
        if (key := (id(picture), size)) not in self._shrunk:
            self._map.sources.pixels.spend(picture.width * picture.height // 4, self._map.place)
            self._shrunk[key] = picture.resize(size, Image.Resampling.BOX)
        return self._shrunk[key]
