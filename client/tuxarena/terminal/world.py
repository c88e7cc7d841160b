"""The world in characters: half blocks of colour or else plain glyphs, and then the markers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist

import pygame
from pygame import Rect, Surface, Vector2

from tuxarena.scene import Box, Point, Scene, Viewport
from tuxarena.scene.colours import contrasting
from tuxarena.scene.drawing import Renderer
from tuxarena.scene.shapes import on_screen, pixels_of
from tuxarena.scene.things import (
    Circle,
    Darkness,
    Dots,
    Polygon,
    Polyline,
    Rectangle,
    Sprite,
    StaticLayer,
    Text,
    Thing,
)
from tuxarena.terminal.grid import CharacterGrid, width_of
from tuxarena.terminal.palettes import ROUNDED
from tuxarena.text import printable

Figure = Sprite | Rectangle | Polygon | Circle | Polyline | Dots
Primitive = Figure | Text | Darkness
REGION_STEP = 32


def draw_world(grid: CharacterGrid, area: Rect, scene: Scene, renderer: Renderer) -> Viewport:
    pixels = Surface((area.width, 2 * area.height), depth=32)
    view = scene.camera.viewport(pixels.size)
    if grid.palette.coloured:
        renderer.draw(scene, pixels)
    else:
        _draw_glyphs(pixels, view, _unfolded(scene.things, view.world))
    _show(grid, area, pixels)
    # Writing comes first, so that a name tag never hides an enemy.
    lit = _lit(_notable(scene.things, _region_around(view)))
    for thing in lit:
        if isinstance(thing, Text):
            _write(grid, area, view, thing)
    figures = (thing for thing in lit if not isinstance(thing, Text))
    for figure in sorted(figures, key=lambda each: each.on_top):
        _mark(grid, area, view, figure)
    return view


def _unfolded(things: Iterable[Thing], box: Box) -> Iterator[Primitive]:
    for thing in things:
        if isinstance(thing, StaticLayer):
            yield from _unfolded(thing.things_in(box), box)
        else:
            yield thing


def _notable(things: Iterable[Thing], region: Box) -> Iterator[Primitive]:
    """The writing, the marked figures and whatever may hide them."""
    for thing in things:
        if isinstance(thing, StaticLayer):
            yield from _notable_in(thing, region)
        elif isinstance(thing, Text | Darkness) or (thing.marker and thing.glyph):
            yield thing


@lru_cache(maxsize=16)
def _notable_in(layer: StaticLayer, region: Box) -> list[Primitive]:
    return list(_notable(layer.things_in(region), region))


def _region_around(view: Viewport) -> Box:
    """Holds all that is in view, and stays the same while the camera moves a little."""
    left, top = (edge // REGION_STEP * REGION_STEP for edge in (view.left, view.top))
    return Viewport(
        view.scale, left, top, view.width + REGION_STEP, view.height + REGION_STEP
    ).world


def _lit(things: Iterable[Primitive]) -> list[Figure | Text]:
    lit: list[Figure | Text] = []
    for thing in things:
        if isinstance(thing, Darkness):
            lit = [each for each in lit if _is_lit(_centre(each), thing)]
        else:
            lit.append(thing)
    return lit


def _is_lit(point: Point, darkness: Darkness) -> bool:
    return any(dist(point, light) <= darkness.radius for light in darkness.lights)


def _centre(thing: Figure | Text) -> Point:
    match thing:
        case Text():
            return thing.at
        case Circle():
            return thing.centre
        case Sprite() | Rectangle():
            return thing.box.centre
    count = len(thing.points) or 1
    return sum(x for x, _ in thing.points) / count, sum(y for _, y in thing.points) / count


def _show(grid: CharacterGrid, area: Rect, pixels: Surface) -> None:
    # With columns for rows, the two pixels of each character lie side by side, as one number.
    turned = pygame.transform.flip(pygame.transform.rotate(pixels, 90), False, True)
    raw = turned.get_buffer().raw
    pairs = memoryview(raw.translate(ROUNDED) if grid.palette.coloured else raw).cast("Q")
    cell_of = grid.palette.cells.__getitem__
    for y, row in enumerate(grid.rows[area.top : area.bottom]):
        row[area.left : area.right] = map(cell_of, pairs[y :: area.height].tolist())


def _draw_glyphs(pixels: Surface, view: Viewport, things: Iterable[Primitive]) -> None:
    """Each pixel's number is that of the character to show there."""
    for thing in things:
        if isinstance(thing, Darkness):
            lit = Surface(pixels.size, depth=32)
            for light in thing.lights:
                pygame.draw.circle(lit, "white", view.to_screen(light), thing.radius * view.scale)
            pixels.blit(lit, special_flags=pygame.BLEND_RGB_MIN)
        elif not isinstance(thing, Text) and thing.glyph and not thing.marker:
            glyph = printable(thing.glyph)[0]
            _draw_silhouette(pixels, view, thing, ord(glyph if width_of(glyph) == 1 else "#"))


def _draw_silhouette(pixels: Surface, view: Viewport, figure: Figure, code: int) -> None:
    match figure:
        case Sprite() if figure.degrees:
            centre = Vector2(figure.box.centre)
            x, y = figure.box.width / 2, figure.box.height / 2
            arms = (Vector2(arm) for arm in ((-x, -y), (x, -y), (x, y), (-x, y)))
            corners = (centre + arm.rotate(figure.degrees) for arm in arms)
            pygame.draw.polygon(pixels, code, on_screen([(c.x, c.y) for c in corners], view))
        case Sprite():
            pygame.draw.rect(pixels, code, pixels_of(figure.box, view))
        case Rectangle():
            pygame.draw.rect(pixels, code, pixels_of(figure.box, view), bool(figure.outline))
        case Circle():
            box = Box.around(figure.centre, 2 * figure.radius, 2 * figure.radius)
            pygame.draw.ellipse(pixels, code, pixels_of(box, view), bool(figure.outline))
        case Polygon() if len(figure.points) > 2:
            pygame.draw.polygon(pixels, code, on_screen(figure.points, view), bool(figure.outline))
        case Polyline() if len(figure.points) > 1:
            pygame.draw.lines(pixels, code, False, on_screen(figure.points, view))
        case Dots():
            for x, y in on_screen(figure.points, view):
                pixels.set_at((int(x), int(y)), code)


def _cell_at(point: Point, area: Rect, view: Viewport) -> tuple[float, int]:
    x, y = view.to_screen(point)
    return area.left + x, area.top + int(y // 2)


def _write(grid: CharacterGrid, area: Rect, view: Viewport, text: Text) -> None:
    x, y = _cell_at(text.at, area, view)
    if text.anchor != "topleft":
        x -= width_of(text.text) / 2
    if text.anchor == "midbottom":
        y -= 1
    grid.write(round(x), y, text.text, text.colour, contrasting(text.colour), area)


def _mark(grid: CharacterGrid, area: Rect, view: Viewport, figure: Figure) -> None:
    """On a ground of the marker's colour, which no picture behind it can drown."""
    assert figure.marker
    x, y = _cell_at(_centre(figure), area, view)
    left = round(x - width_of(figure.glyph) / 2)
    if figure.on_top:
        left, y = Rect(left, y, width_of(figure.glyph), 1).clamp(area).topleft
    grid.write(left, y, figure.glyph, contrasting(figure.marker), figure.marker, area)
