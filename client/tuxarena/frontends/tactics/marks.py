"""What is drawn over the board: where a unit can go and shoot, the cursor, and shots in flight."""

from collections.abc import Iterator

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.frontends.tactics.animation import ShownCommand
from tuxarena.frontends.tactics.board import BoardPainter
from tuxarena.frontends.tactics.camera import CELL
from tuxarena.frontends.tactics.colours import TILES
from tuxarena.frontends.tactics.selection import Selection
from tuxarena.frontends.tactics.wording import effect
from tuxarena.protocol.tactics import Fire, Step, Unit
from tuxarena.rules.tactics.movement import Routes
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.weapons import ON_ENEMIES, ON_FRIENDS, targets
from tuxarena.scene import Box, Colour, theme
from tuxarena.scene.colours import CLEAR, Rgb, mixed
from tuxarena.scene.geometry import part_way
from tuxarena.scene.things import Circle, Polyline, Rectangle, Text, Thing

FARTHEST_SHOWN = 24
"""In cells. A unit that outreaches this would light the whole board in every frame."""


def tint(weapon: Weapon) -> Rgb:
    if weapon.type in ON_ENEMIES:
        return theme.RED
    return theme.GREEN if weapon.type in ON_FRIENDS else theme.GOLD


def under_units(painter: BoardPainter, position: Position, selection: Selection) -> Iterator[Thing]:
    """The cells that the selected unit can walk to, or that its weapon covers."""
    unit = selection.unit(position)
    if unit is None:
        return
    if selection.armed is None:
        for cell in _routes(position, unit):
            yield from _lit(painter, cell, theme.INK, "+")
        return
    weapon = unit.weapons[selection.armed]
    if weapon.type is not WeaponType.NO_ACTION:
        for cell in position.cells_near(unit.head, min(weapon.range, FARTHEST_SHOWN)):
            if position.is_tile(cell):
                yield from _lit(painter, cell, tint(weapon), ":")


def over_units(painter: BoardPainter, position: Position, selection: Selection) -> Iterator[Thing]:
    """The selected unit, its targets, and its way to the cursor."""
    unit = selection.unit(position)
    if unit is None:
        return
    if painter.pixels:
        yield from _brackets(painter, unit.head, "()", painter.colours[unit.side])
    else:
        yield painter.face(unit.head, theme.INK, outline=3)
        if selection.armed is None:
            yield from _footprints(painter, position, unit, selection.cursor)
    if weapon := selection.weapon(unit):
        for cell in targets(position, unit, weapon):
            yield from _sights(painter, cell, tint(weapon))


def cursor(painter: BoardPainter, cell: Cell) -> Iterator[Thing]:
    if painter.pixels:
        yield from _brackets(painter, cell, "[]", theme.INK)
    else:
        frame = Box.around(painter.box(cell).centre, CELL + 2, CELL + 2)
        yield Rectangle(frame, theme.GOLD, outline=2, corner_radius=9)


def sliding_head(
    painter: BoardPainter, shown: ShownCommand | None, unit: Unit, now: float
) -> Box | None:
    """Where a unit's head is, if it is between two cells."""
    if painter.pixels or not (shown and isinstance(shown.command, Step)):
        return None
    was = shown.before.unit(shown.command.unit)
    if was is None or was.id != unit.id:
        return None
    start, end = painter.box(was.head), painter.box(unit.head)
    return Box(*part_way(start[:2], end[:2], shown.progress(now)), end.width, end.height)


def shot(painter: BoardPainter, shown: ShownCommand | None, now: float) -> Iterator[Thing]:
    """A beam, the sectors that it took fading away, and what it did in words."""
    if (
        not (shown and isinstance(shown.command, Fire) and shown.command.at)
        or shown.progress(now) == 1
    ):
        return
    user = shown.before.unit(shown.command.unit)
    assert user is not None
    weapon, share = user.weapons[shown.command.weapon], shown.progress(now)
    fading = round(255 * (1 - share))
    left = {cell for unit in shown.after.units for cell in unit.sectors}
    for cell in (cell for unit in shown.before.units for cell in unit.sectors if cell not in left):
        yield painter.face(cell, (*theme.INK, fading), glyph="*")
    x, y = aim = painter.box(shown.command.at).centre
    yield Polyline([painter.box(user.head).centre, aim], (*tint(weapon), fading), 6, glyph="*")
    yield Circle(aim, CELL * (0.2 + 0.5 * share), (*tint(weapon), fading), outline=4)
    at = (x, y - CELL * (0.5 + 0.3 * share))
    yield Text(effect(weapon), at, theme.INK, 15, bold=True, outlined=True)


def _lit(painter: BoardPainter, cell: Cell, colour: Colour, glyph: str) -> Iterator[Thing]:
    """Faint enough not to be taken for a sector."""
    yield painter.face(cell, mixed(TILES[0], colour, 0.4 if painter.pixels else 0.1), glyph)
    if not painter.pixels:
        yield painter.face(cell, mixed(TILES[0], colour, 0.45), outline=1.5)


def _routes(position: Position, unit: Unit) -> Routes:
    return Routes(position, unit, min(unit.steps_left, FARTHEST_SHOWN))


def _footprints(
    painter: BoardPainter, position: Position, unit: Unit, goal: Cell
) -> Iterator[Thing]:
    routes = _routes(position, unit)
    for cell in routes.to(goal) if goal in routes else ():
        yield Circle(painter.box(cell).centre, 7 if cell == goal else 4, theme.INK)


def _sights(painter: BoardPainter, cell: Cell, colour: Colour) -> Iterator[Thing]:
    if painter.pixels:
        yield from _brackets(painter, cell, "><", colour)
        return
    x, y = centre = painter.box(cell).centre
    # The white keeps them visible on a side of the same colour.
    for ink, width in ((colour, 6), (theme.INK, 2)):
        yield Circle(centre, 17 + width / 2, ink, outline=width)
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        yield Polyline([(x + 13 * dx, y + 13 * dy), (x + 23 * dx, y + 23 * dy)], theme.INK, 2.5)


def _brackets(painter: BoardPainter, cell: Cell, pair: str, colour: Colour) -> Iterator[Thing]:
    box, pixel = painter.box(cell), CELL / painter.pixels
    for glyph, x in zip(pair, (box.x - pixel, box.right), strict=True):
        place = Box(x, box.centre[1] - pixel / 2, pixel, pixel)
        yield Rectangle(place, CLEAR, glyph=glyph, marker=colour)
