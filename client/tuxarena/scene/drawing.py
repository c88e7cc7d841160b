"""The world of a scene as pixels. It needs no display."""

from collections.abc import Iterable
from math import hypot
from typing import assert_never

import pygame
from pygame import Rect, Surface

from tuxarena.arithmetic import clamp
from tuxarena.scene import Scene, shapes
from tuxarena.scene.colours import CLEAR, Colour
from tuxarena.scene.geometry import Size, Viewport
from tuxarena.scene.shapes import pixels_of
from tuxarena.scene.surface_cache import Cutout, SurfaceCache
from tuxarena.scene.surfaces import faded, resized, trimmed
from tuxarena.scene.text_rendering import render_text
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

MOST_CACHED_PIXELS = 48 * 2**20
LARGEST_SPRITE_SIDE = 8192
PATCH_SIDE = 256
REGULAR_WIDTH = 0.92
"""The one typeface is bold. At this share of its width, it measures as regular Helvetica does."""


def draw(scene: Scene, size: Size) -> Surface:
    """One picture of a scene's world, without its panels. For many, keep a Renderer."""
    picture = Surface(size)
    Renderer(patch_side=None).draw(scene, picture)
    return picture


class Renderer:
    """Draws a scene's world as pixels, and caches scaled sprites and static layers for the next."""

    def __init__(self, patch_side: int | None = PATCH_SIDE, *, writing: bool = True) -> None:
        """With no `patch_side`, no layer is cached. Without `writing`, Text is left out."""
        self._patch_side = patch_side
        self._writing = writing
        self._cache = SurfaceCache(MOST_CACHED_PIXELS)

    def draw(self, scene: Scene, target: Surface) -> Viewport:
        view = scene.camera.viewport(target.size)
        things = scene.things
        if things and isinstance(things[0], StaticLayer) and self._patch_side:
            # Patches that hold the background too save painting every pixel twice.
            self._draw_layer(target, view, things[0], scene.background)
            things = things[1:]
        else:
            target.fill(scene.background)
        self._draw_all(target, view, things)
        return view

    def _draw_all(self, target: Surface, view: Viewport, things: Iterable[Thing]) -> None:
        for thing in things:
            match thing:
                case Sprite():
                    self._draw_sprite(target, view, thing)
                case StaticLayer():
                    self._draw_layer(target, view, thing)
                case Text():
                    self._draw_text(target, view, thing)
                case Rectangle():
                    shapes.draw_rectangle(target, view, thing)
                case Circle():
                    shapes.draw_circle(target, view, thing)
                case Polyline():
                    shapes.draw_line(target, view, thing)
                case Polygon():
                    shapes.draw_polygon(target, view, thing)
                case Dots():
                    shapes.draw_dots(target, view, thing)
                case Darkness():
                    shapes.draw_darkness(target, view, thing)
                case _:
                    assert_never(thing)

    def _draw_sprite(self, target: Surface, view: Viewport, sprite: Sprite) -> None:
        place = pixels_of(sprite.box, view)
        size, degrees = place.size, round(sprite.degrees) % 360
        reach = place.inflate(2 * [hypot(*size)]) if degrees else place
        if not reach.colliderect(0, 0, view.width, view.height):
            return
        if max(size) > LARGEST_SPRITE_SIDE:
            return
        picture, left, top = self._cache.get(
            (sprite.image, sprite.cell, size, sprite.flip, degrees),
            lambda: _posed(sprite, size, degrees),
        )
        target.blit(faded(picture, sprite.alpha), (place.x + left, place.y + top))

    def _draw_layer(
        self, target: Surface, view: Viewport, layer: StaticLayer, ground: Colour = CLEAR
    ) -> None:
        side = self._patch_side
        if side is None:
            self._draw_all(target, view, layer.things_in(view.world))
            return
        for top in range(view.top // side * side, view.top + view.height, side):
            for left in range(view.left // side * side, view.left + view.width, side):
                patch = self._patch(layer, Viewport(view.scale, left, top, side, side), ground)
                corner = (left + patch.left - view.left, top + patch.top - view.top)
                target.blit(patch.surface, corner)

    def _patch(self, layer: StaticLayer, view: Viewport, ground: Colour) -> Cutout:
        def make() -> Cutout:
            patch = Surface((view.width, view.height), pygame.SRCALPHA)
            patch.fill(ground)
            self._draw_all(patch, view, layer.things_in(view.world))
            return trimmed(patch)

        return self._cache.get((layer, view, ground), make)

    def _draw_text(self, target: Surface, view: Viewport, text: Text) -> None:
        size = round(text.size * view.scale)
        if not self._writing or size < 2:
            return
        letters = render_text(text.text, size, text.colour, text.outlined)
        if letters.width == 0:
            return
        if text.width is not None:
            letters = self._squeezed(letters, round(text.width * view.scale))
        elif not text.bold:
            letters = self._squeezed(letters, round(letters.width * REGULAR_WIDTH))
        target.blit(letters, letters.get_rect(**{text.anchor: view.to_screen(text.at)}))

    def _squeezed(self, letters: Surface, width: int) -> Surface:
        def make() -> Cutout:
            size = (clamp(width, 1, LARGEST_SPRITE_SIDE), letters.height)
            squeezed = pygame.transform.smoothscale(letters, size)
            squeezed.set_alpha(letters.get_alpha())
            return Cutout(squeezed)

        return self._cache.get((letters, width), make).surface


def _posed(sprite: Sprite, size: Size, degrees: int) -> Cutout:
    image = sprite.image
    if sprite.cell is not None:
        cell = Rect(sprite.cell).clip(image.get_rect())
        image = image.subsurface(cell) if cell else Surface((1, 1), pygame.SRCALPHA)
    picture = resized(image, size)
    if sprite.flip:
        picture = pygame.transform.flip(picture, True, False)
    if degrees % 90:
        picture = pygame.transform.rotozoom(picture, -degrees, 1)
    elif degrees:
        picture = pygame.transform.rotate(picture, -degrees)
    used, left, top = trimmed(picture)
    return Cutout(
        used, left + (size[0] - picture.width) // 2, top + (size[1] - picture.height) // 2
    )
