"""What never changes in a level: its tile layers, its floor text and its minimap."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import ceil, floor

import pygame
from pygame import Surface

from tuxarena.formats.xtux.maps import Arena, Grid
from tuxarena.formats.xtux.tiles import NOTHING, TILE_PX, Cell, Clip, Tile
from tuxarena.frontends.xtux.floor_text import phrases
from tuxarena.scene import Box
from tuxarena.scene.colours import CLEAR
from tuxarena.scene.images import Images
from tuxarena.scene.surfaces import with_alpha
from tuxarena.scene.things import Rectangle, Sprite, StaticLayer, Thing

BASE_GLYPHS = {Clip.GROUNDCLIP: "~", Clip.ALLCLIP: "#"}
OBJECT_GLYPHS = {Clip.GROUNDCLIP: ":", Clip.ALLCLIP: "#"}
MINIMAP_COLOURS = {
    Clip.NOCLIP: (84, 96, 128),
    Clip.AICLIP: (84, 96, 128),
    Clip.GROUNDCLIP: (36, 70, 150),
    Clip.ALLCLIP: (20, 25, 42),
}


def box_of(cell: Cell) -> Box:
    return Box(cell[0] * TILE_PX, cell[1] * TILE_PX, TILE_PX, TILE_PX)


def cells_in(box: Box, arena: Arena) -> Iterator[Cell]:
    """The cells of the map that a box touches, row after row."""
    columns, rows = _reach_of(box, arena)
    return ((column, row) for row in rows for column in columns)


def keys_in(box: Box, arena: Arena, grid: Grid) -> Iterator[tuple[Cell, str]]:
    """The same cells with their keys, but for the rows in which there is nothing."""
    columns, rows = _reach_of(box, arena)
    for row in rows:
        keys = grid.rows[row][columns.start : max(columns.stop, 0)]
        if keys.strip(NOTHING):
            yield from (((column, row), key) for column, key in enumerate(keys, columns.start))


def _reach_of(box: Box, arena: Arena) -> tuple[range, range]:
    columns = range(max(floor(box.x / TILE_PX), 0), min(ceil(box.right / TILE_PX), arena.width))
    rows = range(max(floor(box.y / TILE_PX), 0), min(ceil(box.bottom / TILE_PX), arena.height))
    return columns, rows


class Scenery:
    def __init__(self, arena: Arena, images: Images) -> None:
        self._arena = arena
        self._images = images
        self._phrases = [phrase for line in arena.map.texts for phrase in phrases(line)]
        self.bounds = Box(0, 0, arena.width * TILE_PX, arena.height * TILE_PX)
        self.ground = StaticLayer(self._ground_in)
        """BASE, OBJECT and TEXT."""
        has_top_layer = any(row.strip(NOTHING) for row in arena.map.toplevel.rows)
        self.top_layer = [StaticLayer(self._top_layer_in)] if has_top_layer else []
        """TOPLEVEL, if there is any."""
        self.floor_dots = StaticLayer(self._floor_dots_in)
        """A dot on each open tile, seen only as a character: a blank floor shows no movement."""

    @cached_property
    def minimap_image(self) -> Surface:
        """A pixel for each tile, coloured by what the tile stops."""
        arena = self._arena
        image = pygame.image.frombytes(b"".join(arena.clips), (arena.width, arena.height), "P")
        image.set_palette([MINIMAP_COLOURS[clip] for clip in Clip])
        return with_alpha(image)

    def _ground_in(self, box: Box) -> Iterator[Thing]:
        map, table = self._arena.map, self._arena.table
        yield from self._tiles_in(box, map.base, table.base, BASE_GLYPHS)
        yield from self._tiles_in(box, map.objects, table.objects, OBJECT_GLYPHS)
        area = pygame.FRect(box)
        yield from (phrase for place, phrase in self._phrases if area.colliderect(place))

    def _top_layer_in(self, box: Box) -> Iterator[Thing]:
        return self._tiles_in(box, self._arena.map.toplevel, self._arena.table.objects, {})

    def _floor_dots_in(self, box: Box) -> Iterator[Thing]:
        for column, row in cells_in(box, self._arena):
            if self._arena.clips[row][column] < Clip.GROUNDCLIP:
                yield Rectangle(Box(*box_of((column, row)).centre, 1, 1), CLEAR, glyph=".")

    def _tiles_in(
        self, box: Box, grid: Grid, tiles: Mapping[str, Tile], glyphs: Mapping[Clip, str]
    ) -> Iterator[Sprite]:
        for cell, key in keys_in(box, self._arena, grid):
            if tile := tiles.get(key):
                image = self._images[tile.image]
                side = min(image.size)
                glyph = glyphs.get(tile.clip, "")
                yield Sprite(image, box_of(cell), (0, 0, side, side), glyph=glyph)
