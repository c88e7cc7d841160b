"""Cutting all that a layer shows into pieces, each of which lies in one cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, floor

from PIL import Image

from tuxarena.formats.tiled.importing.geometry import SQUARE, Affine, Box
from tuxarena.formats.tiled.importing.layers import NO_TINT, Layer, Tint
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.tiles import Tile, flips_of

NEW_PIECE_CELLS = 32
"""What a new piece counts as, since it has to be drawn and not only put in place."""
SLIVER = 1e-6
"""Of a cell. What reaches no further into one has only been rounded there."""


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """What one cell shows of a picture."""

    source: Tile | Image.Image
    frame: Affine
    """From the unit square of the picture to that of the cell."""
    tint: Tint

    @property
    def picture(self) -> Image.Image:
        return self.source.picture if isinstance(self.source, Tile) else self.source

    @property
    def plain_tile(self) -> Tile | None:
        """Its tile, if that fills the cell just as the tileset has it."""
        is_plain = self.frame == Affine() and self.tint == NO_TINT
        return self.source if is_plain and isinstance(self.source, Tile) else None


Stack = tuple[Piece, ...]
"""From the bottom up."""
Footprint = list[tuple[int, int, Piece]]
"""Pieces with their columns and rows."""


def stacks_of(map: TiledMap, layer: Layer, scenery: set[MapObject]) -> Sequence[Stack]:
    """What a layer shows in each cell, row after row. Empty if it shows nothing at all."""
    cutter = _Cutter(map, layer)
    if layer.tiles:
        return cutter.tiles()
    if layer.own.image:
        return cutter.image()
    return cutter.objects([each for each in layer.objects if each in scenery and each.own.visible])


class _Cutter:
    def __init__(self, map: TiledMap, layer: Layer) -> None:
        self._map = map
        self._layer = layer

    def tiles(self) -> Sequence[Stack]:
        gids = self._layer.gids
        footprints = {gid: self._footprint(gid, tile) for gid, tile in self._layer.tiles.items()}
        if all(column == row == 0 for each in footprints.values() for column, row, _ in each):
            stacks = {gid: tuple(piece for *_, piece in each) for gid, each in footprints.items()}
            return list(map((stacks | {0: ()}).__getitem__, gids))
        count = sum(len(footprints[gid]) for gid in gids if gid)
        self._map.covered.spend(count, self._layer.place)
        return self._stacked(
            (column + across, row + down, piece)
            for row, column in self._render_order()
            for across, down, piece in footprints.get(gids[row * self._map.width + column], ())
        )

    def objects(self, objects: list[MapObject]) -> Sequence[Stack]:
        if self._layer.own.draworder == "topdown":
            objects.sort(key=lambda each: each.own.y)
        return self._stacked(
            piece
            for each in objects
            if each.tile
            for piece in self._cut(each.tile, flips_of(each.own.gid).then(each.frame), self._on_map)
        )

    def image(self) -> Sequence[Stack]:
        map, layer = self._map, self._layer
        image = map.sources.image(layer.own.image, layer.own.transparentcolor, layer.place)
        frame = Affine().scaled(*image.size).then(map.to_cells(layer))
        across = _repeats(frame.c, frame.a, map.width) if layer.own.repeatx else range(1)
        down = _repeats(frame.f, frame.e, map.height) if layer.own.repeaty else range(1)
        map.covered.spend(len(across) * len(down), layer.place)
        copies = (frame.moved(x * frame.a, y * frame.e) for y, x in product(down, across))
        return self._stacked(
            piece for copy in copies for piece in self._cut(image, copy, self._on_map)
        )

    @property
    def _on_map(self) -> Box:
        return Box(0, 0, self._map.width, self._map.height)

    def _footprint(self, gid: int, tile: Tile) -> Footprint:
        """The pieces of a tile in cell 0, 0. It stands on that cell's bottom left corner."""
        map, flips, offset = self._map, flips_of(gid), tile.tileset.tileoffset
        fills_cell = tile.tileset.tilerendersize == "grid" or tile.key is not None
        width, height = (map.own.tilewidth, map.own.tileheight) if fills_cell else tile.picture.size
        if flips.b and not fills_cell:
            width, height = height, width
        frame = flips.scaled(width, height).moved(offset.x, offset.y + map.own.tileheight - height)
        reach = Box(-map.width, -map.height, map.width, map.height)
        return self._cut(tile, frame.then(map.to_cells(self._layer)), reach)

    def _cut(self, source: Tile | Image.Image, frame: Affine, within: Box) -> Footprint:
        if abs(frame.determinant) < SLIVER:
            return []
        box = Box.around([frame.of(*corner) for corner in SQUARE])
        columns = _touched(max(box.left, within.left), min(box.right, within.right))
        rows = _touched(max(box.top, within.top), min(box.bottom, within.bottom))
        self._map.covered.spend(NEW_PIECE_CELLS * len(columns) * len(rows), self._layer.place)
        return [
            (column, row, Piece(source, frame.moved(-column, -row), self._layer.tint))
            for row, column in product(rows, columns)
        ]

    def _render_order(self) -> Iterator[tuple[int, int]]:
        order, rows, columns = (
            self._map.own.renderorder,
            range(self._map.height),
            range(self._map.width),
        )
        return product(
            rows[::-1] if order.endswith("up") else rows,
            columns[::-1] if order.startswith("left") else columns,
        )

    def _stacked(self, pieces: Iterable[tuple[int, int, Piece]]) -> Sequence[Stack]:
        map = self._map
        stacks = defaultdict(list)
        for column, row, piece in pieces:
            if 0 <= column < map.width and 0 <= row < map.height:
                stacks[row * map.width + column].append(piece)
        return [tuple(stacks.get(cell, ())) for cell in range(map.cells)] if stacks else []


def _touched(low: float, high: float) -> range:
    return range(floor(low + SLIVER), ceil(high - SLIVER))


def _repeats(start: float, step: float, size: int) -> range:
    """Which copies of an image, counted from the one at `start`, touch the map."""
    return range(floor(-start / step), ceil((size - start) / step))
