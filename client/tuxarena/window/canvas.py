"""The text and shapes that panels are made of, sized for the window so that they stay crisp."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from tuxarena.scene import Colour, Gauge, Point, Size, theme
from tuxarena.scene.colours import CLEAR
from tuxarena.scene.layout import Measure, shorten, wrap
from tuxarena.scene.surfaces import faded, resized, with_alpha
from tuxarena.scene.text_rendering import render_text, width_of

DESIGN_SIZE = (1120, 720)
"""Lengths are given as they are in a window of this size."""
SMALLEST_ZOOM = 0.7
SMOOTHING = 3


def zoom_for(window: Size) -> float:
    return max(min(window[0] / DESIGN_SIZE[0], window[1] / DESIGN_SIZE[1]), SMALLEST_ZOOM)


class Canvas:
    """Draws one frame's panels, and notes where they can be clicked."""

    def __init__(self, target: Surface, zoom: float, mouse: Point | None = None) -> None:
        self.target = target
        self.zoom = zoom
        self.hotspots: list[tuple[Rect, str | None]] = []
        self._mouse = mouse

    def px(self, length: float) -> int:
        return round(length * self.zoom)

    def measure(self, size: int) -> Measure:
        return lambda text: width_of(text, self.px(size))

    def wrap(self, text: str, size: int, width: int) -> list[str]:
        return _wrapped(text, self.px(size), width)

    def is_pointed_at(self, area: Rect) -> bool:
        return self._mouse is not None and area.collidepoint(self._mouse)

    def write(
        self,
        text: str,
        size: int,
        colour: Colour,
        *,
        width: int | None = None,
        outlined: bool = False,
        alpha: int = 255,
        **anchor: tuple[int, int],
    ) -> Rect:
        """One line, cut to `width`, and placed by one point of its Rect."""
        if width is not None:
            text = _shortened(text, self.px(size), width)
        letters = render_text(text, self.px(size), colour, outlined)
        place = letters.get_rect(**anchor)
        self.target.blit(faded(letters, alpha), place)
        return place

    def round_box(
        self, area: Rect, colour: Colour, radius: int = 8, edge: Colour | None = None
    ) -> None:
        if area.width > 0 and area.height > 0:
            self.target.blit(_round_box(area.size, colour, self.px(radius), edge), area)

    def bar(self, area: Rect, gauge: Gauge) -> None:
        self.round_box(area, theme.RAISED, 5)
        filled = round(area.width * gauge.share)
        self.round_box(Rect(area.topleft, (filled, area.height)), gauge.colour, 5)

    def icon(self, image: Surface, area: Rect) -> None:
        picture = _icon(image, area.size)
        self.target.blit(picture, picture.get_rect(center=area.center))


@lru_cache(maxsize=256)
def _wrapped(text: str, size: int, width: int) -> list[str]:
    return wrap(text, width, lambda line: width_of(line, size))


@lru_cache(maxsize=256)
def _shortened(text: str, size: int, width: int) -> str:
    return shorten(text, width, lambda line: width_of(line, size))


@lru_cache(maxsize=96)
def _round_box(size: Size, colour: Colour, radius: int, edge: Colour | None) -> Surface:
    """A rounded rectangle. Only its corners are drawn large and scaled down, to smooth them."""
    radius = min(radius, size[0] // 2, size[1] // 2)
    round_box = Surface(size, pygame.SRCALPHA)
    round_box.fill(edge or colour)
    round_box.fill(colour, round_box.get_rect().inflate(-2, -2))
    large = Surface(2 * [2 * radius * SMOOTHING], pygame.SRCALPHA)
    large.fill((*(edge or colour)[:3], 0))
    pygame.draw.circle(large, edge or colour, large.get_rect().center, radius * SMOOTHING)
    pygame.draw.circle(large, colour, large.get_rect().center, (radius - 1) * SMOOTHING)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = Rect(right * (size[0] - radius), low * (size[1] - radius), radius, radius)
        round_box.fill(CLEAR, corner)
        quarter = Rect(right * radius, low * radius, radius, radius)
        round_box.blit(disc, corner, quarter, pygame.BLEND_RGBA_MAX)
    return round_box


@lru_cache(maxsize=128)
def _icon(image: Surface, room: Size) -> Surface:
    used = with_alpha(image).get_bounding_rect()
    if not used:
        return image
    return resized(image.subsurface(used), used.fit(Rect((0, 0), room)).size)
