"""The board as things to draw: tiles, credits, start locations and units."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from pygame import Surface

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.frontends.tactics.camera import CELL, TERMINAL_CELLS, cell_at, corner, whole
from tuxarena.frontends.tactics.colours import COIN_EDGE, TILE_EDGE, TILES, VOID, side_colour
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.position import Position, distance, neighbours
from tuxarena.scene import Box, Camera, Colour, Scene, theme
from tuxarena.scene.colours import Rgb, mixed
from tuxarena.scene.images import Images
from tuxarena.scene.things import Circle, Rectangle, Sprite, StaticLayer, Text, Thing

ROUNDING = 7
SEAM = 5
DEPTH = 3
LINK_WIDTH = 14


class UnitPictures:
    """The picture of each kind of unit, where there is one."""

    def __init__(self, scenario: Scenario) -> None:
        self._names = {kind: found.name for kind, found in enumerate(scenario.pictures) if found}
        self._images = Images({found.name: found.file for found in scenario.pictures if found})

    def of(self, kind: int) -> Surface | None:
        return self._images.find(self._names[kind]) if kind in self._names else None


class BoardPainter:
    """Paints for a window or, given a cell's size in its pixels, for a terminal."""

    def __init__(self, colours: Sequence[int], pictures: UnitPictures, pixels: int = 0) -> None:
        self.colours = [side_colour(colour) for colour in colours]
        self.pixels = pixels
        self._pictures = pictures
        self._seam = SEAM if not pixels else CELL / pixels * (pixels > 2)
        self._rounding = 0 if pixels else ROUNDING
        self._ground: tuple[tuple[str, ...], StaticLayer] | None = None

    def box(self, cell: Cell) -> Box:
        """A cell's face. In a terminal the seam is one whole pixel, at the right and below."""
        (x, y), before = corner(cell), 0 if self.pixels else SEAM / 2
        return Box(x + before, y + before, CELL - self._seam, CELL - self._seam)

    def face(self, cell: Cell, colour: Colour, glyph: str = "", outline: float = 0) -> Rectangle:
        return Rectangle(self.box(cell), colour, outline, self._rounding, glyph=glyph)

    def ground(self, position: Position) -> Iterator[Thing]:
        """All that units stand on."""
        if self._ground is None or self._ground[0] != position.rows:
            self._ground = position.rows, StaticLayer(partial(self._tiles, position))
        yield self._ground[1]
        if position.deploying:
            for side, cells in enumerate(position.starts):
                yield from self.starts(dict.fromkeys(cells if side >= position.turn else (), side))

    def starts(self, sides: Mapping[Cell, int]) -> Iterator[Thing]:
        for cell, side in sides.items():
            colour = self.colours[side]
            yield self.face(cell, mixed(TILES[0], colour, 0.6 if self.pixels else 0.3), glyph="o")
            if not self.pixels:
                yield Circle(self.box(cell).centre, 9, colour, outline=2.5)

    def credits(self, position: Position) -> Iterator[Thing]:
        for cell, value in position.credits.items():
            box = self.box(cell)
            if self.pixels:
                yield Rectangle(box, mixed(TILES[0], theme.GOLD, 0.3), glyph="$", marker=theme.GOLD)
                continue
            x, y = box.centre
            yield Circle((x, y + 2), 15, COIN_EDGE)
            yield Circle((x, y), 15, theme.GOLD)
            yield Text(
                str(value) if value < 1000 else "$", (x, y + 0.5), (84, 52, 4), 12, bold=True
            )

    def unit(self, position: Position, unit: Unit, head: Box | None = None) -> Iterator[Thing]:
        """A chain, with its head at its cell or else on the way there."""
        colour = self.colours[unit.side]
        if unit.finished:
            colour = mixed(colour, TILES[0], 0.5)
        tail = mixed(colour, VOID, 0.35)
        mark = str(unit.side + 1)
        body = [
            part for cell in unit.sectors[1:] for part in self._block(self.box(cell), tail, mark)
        ]
        spine = [
            self._link(*pair, tail if self.pixels else colour) for pair in _links(unit.sectors)
        ]
        # A terminal has room for a link only in the seam.
        yield from spine + body if self.pixels else body + spine
        box = head or self.box(unit.head)
        yield from self._block(box, colour, mark)
        name = position.kinds[unit.kind].name
        if self.pixels:
            initials = name[: 2 if self.pixels > 2 else 1]
            yield Rectangle(box, colour, glyph=f"{initials}{unit.side + 1}", marker=colour)
        elif picture := self._pictures.of(unit.kind):
            scale = 0.84 * box.width / max(picture.size)
            frame = Box.around(box.centre, picture.width * scale, picture.height * scale)
            yield Sprite(picture, frame, alpha=140 if unit.finished else 255)
        else:
            yield Text(name[:2].title(), box.centre, size=21, bold=True, outlined=True)

    def _block(self, box: Box, colour: Rgb, glyph: str) -> Iterator[Rectangle]:
        if not self.pixels:
            yield Rectangle(box._replace(y=box.y + DEPTH), mixed(colour, VOID, 0.5), 0, ROUNDING)
        yield Rectangle(box, colour, 0, self._rounding, glyph=glyph)

    def _link(self, one: Cell, other: Cell, colour: Colour) -> Rectangle:
        (x, y), (to_x, to_y) = sorted((self.box(one).centre, self.box(other).centre))
        width = CELL / self.pixels if self.pixels else LINK_WIDTH
        box = Box(x - width / 2, y - width / 2, to_x - x + width, to_y - y + width)
        return Rectangle(box, colour, 0, self._rounding, glyph="-" if y == to_y else "|")

    def _tiles(self, position: Position, area: Box) -> Iterator[Thing]:
        (left, top), (right, bottom) = cell_at((area.x, area.y)), cell_at((area.right, area.bottom))
        for y in range(max(top - 1, 1), min(bottom, position.height) + 1):
            for x in range(max(left, 1), min(right, position.width) + 1):
                if position.is_tile((x, y)):
                    box = self.box((x, y))
                    if not self.pixels:
                        yield Rectangle(box._replace(y=box.y + DEPTH), TILE_EDGE, 0, ROUNDING)
                    yield self.face((x, y), TILES[(x + y) % 2], glyph=".")


def _links(sectors: Sequence[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """Each sector is joined to the one before it, or if they do not touch, to any that does."""
    own = set(sectors)
    for before, cell in pairwise(sectors):
        touching = [before] if distance(before, cell) == 1 else neighbours(cell)
        yield from [(near, cell) for near in touching if near in own][:1]


def overview(
    scenario: Scenario, pictures: UnitPictures | None = None, coarse: bool = False
) -> Scene:
    """The opening position, with the start locations of every side."""
    position, board = opening(scenario), scenario.board
    colours = [side.colour for side in scenario.sides]
    painter = BoardPainter(colours, pictures or UnitPictures(scenario), TERMINAL_CELLS[0] * coarse)
    sides = {side.id: number for number, side in enumerate(scenario.sides)}
    things = [
        *painter.ground(position),
        *painter.starts({cell: sides[id] for cell, id in board.starts.items() if id in sides}),
        *painter.credits(position),
        *(thing for unit in position.units for thing in painter.unit(position, unit)),
    ]
    return Scene(Camera.on(whole(position)), things, VOID)
