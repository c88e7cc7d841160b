"""Shapes as pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import ceil

import pygame
from pygame import Rect, Surface

from tuxarena.scene.colours import Colour
from tuxarena.scene.geometry import Box, Point, Viewport
from tuxarena.scene.surfaces import with_alpha
from tuxarena.scene.things import Circle, Darkness, Dots, Polygon, Polyline, Rectangle

FARTHEST_PIXEL = 10**6
"""pygame takes time for every row of a shape, even one off the surface."""
LARGEST_SMOOTH_RADIUS = 2000
LIGHT_STEPS = 48
LIGHT_EDGE = 0.35
"""The part of a light's radius over which it fades."""


def pixels_of(box: Box, view: Viewport) -> Rect:
    """Each edge is rounded by itself, so that boxes that touch leave no seam."""
    (x, y, width, height), scale = box, view.scale
    left, top = round(x * scale), round(y * scale)
    right, bottom = round((x + width) * scale), round((y + height) * scale)
    return Rect(left - view.left, top - view.top, max(right - left, 1), max(bottom - top, 1))


def draw_rectangle(target: Surface, view: Viewport, shape: Rectangle) -> None:
    area = pixels_of(shape.box, view)
    edge, radius = _thickness(shape.outline, view), round(shape.corner_radius * view.scale)
    with _sheet(target, area, shape.colour) as (sheet, x, y):
        pygame.draw.rect(sheet, shape.colour, area.move(x, y), edge, radius)


def draw_circle(target: Surface, view: Viewport, shape: Circle) -> None:
    centre_x, centre_y = view.to_screen(shape.centre)
    radius = min(max(shape.radius * view.scale, 1), FARTHEST_PIXEL)
    area = Rect(centre_x - radius - 2, centre_y - radius - 2, 2 * radius + 4, 2 * radius + 4)
    circle = pygame.draw.aacircle if 2 < radius < LARGEST_SMOOTH_RADIUS else pygame.draw.circle
    with _sheet(target, area, shape.colour) as (sheet, x, y):
        if sheet.width and sheet.height:
            centre = (centre_x + x, centre_y + y)
            circle(sheet, shape.colour, centre, radius, _thickness(shape.outline, view))


def draw_line(target: Surface, view: Viewport, shape: Polyline) -> None:
    points = on_screen(shape.points, view)
    if len(points) < 2:
        return
    width = _thickness(shape.width, view)
    with _sheet(target, _bounds(points, width), shape.colour) as (sheet, x, y):
        points = _moved(points, x, y)
        if width <= 1:
            pygame.draw.aalines(sheet, shape.colour, False, points)
            return
        pygame.draw.lines(sheet, shape.colour, False, points, width)
        for point in points if width > 2 else ():
            pygame.draw.circle(sheet, shape.colour, point, width / 2)


def draw_polygon(target: Surface, view: Viewport, shape: Polygon) -> None:
    if len(shape.points) < 3:
        return
    if shape.outline:
        closed = [*shape.points, shape.points[0]]
        draw_line(target, view, Polyline(closed, shape.colour, shape.outline))
        return
    points = on_screen(shape.points, view)
    colour = shape.colour if shape.texture is None else (255, 255, 255, 255)
    with _sheet(target, _bounds(points, 1), colour) as (sheet, x, y):
        if sheet.width and sheet.height:
            pygame.draw.polygon(sheet, colour, _moved(points, x, y))
            if shape.texture is not None:
                _apply_texture(sheet, shape.texture, view.scale, view.left - x, view.top - y)


def draw_dots(target: Surface, view: Viewport, shape: Dots) -> None:
    side = _thickness(shape.size, view)
    scale, left, top = view.scale, view.left + side / 2, view.top + side / 2
    dot = Surface((side, side))
    dot.fill(shape.colour)
    target.fblits([(dot, (x * scale - left, y * scale - top)) for x, y in shape.points])


def draw_darkness(target: Surface, view: Viewport, darkness: Darkness) -> None:
    dark = Surface(target.size, pygame.SRCALPHA)
    dark.fill("black")
    light = _light(min(ceil(darkness.radius * view.scale), max(target.size)))
    for centre in darkness.lights:
        place = light.get_rect(center=view.to_screen(centre))
        dark.blit(light, place, special_flags=pygame.BLEND_RGBA_MIN)
    target.blit(dark)


@lru_cache(maxsize=4)
def _light(radius: int) -> Surface:
    light = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    light.fill((255, 255, 255, 255))
    for step in range(1, LIGHT_STEPS + 1):
        depth = step / LIGHT_STEPS
        shade = (255, 255, 255, round(255 * (1 - depth) ** 2))
        pygame.draw.circle(light, shade, (radius, radius), radius * (1 - LIGHT_EDGE * depth))
    return light


@contextmanager
def _sheet(target: Surface, area: Rect, colour: Colour) -> Iterator[tuple[Surface, int, int]]:
    """Where to draw, and by how much to shift: pygame's shapes replace pixels, and do not blend."""
    if len(colour) == 3:
        yield target, 0, 0
        return
    area = area.clip(target.get_rect())
    sheet = Surface(area.size, pygame.SRCALPHA)
    sheet.fill((*colour[:3], 0))
    yield sheet, -area.x, -area.y
    target.blit(sheet, area)


def _apply_texture(sheet: Surface, texture: Surface, scale: float, left: int, top: int) -> None:
    """Multiply by a texture that repeats from the world's origin, which is at -left, -top."""
    width, height = (max(round(side * scale), 1) for side in texture.size)
    tile = pygame.transform.smoothscale(with_alpha(texture), (width, height))
    columns = range(-(left % width), sheet.width, width)
    rows = range(-(top % height), sheet.height, height)
    sheet.fblits([(tile, (x, y)) for x in columns for y in rows], pygame.BLEND_RGBA_MULT)


def _thickness(width: float, view: Viewport) -> int:
    return max(round(width * view.scale), 1) if width else 0


def on_screen(points: Sequence[Point], view: Viewport) -> list[Point]:
    return [(_near(x), _near(y)) for x, y in map(view.to_screen, points)]


def _near(pixel: float) -> float:
    return min(max(pixel, -FARTHEST_PIXEL), FARTHEST_PIXEL)


def _moved(points: Sequence[Point], right: int, down: int) -> list[Point]:
    return [(x + right, y + down) for x, y in points]


def _bounds(points: Sequence[Point], margin: int) -> Rect:
    xs, ys = zip(*points, strict=True)
    area = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return area.inflate(2 * margin + 2, 2 * margin + 2)
