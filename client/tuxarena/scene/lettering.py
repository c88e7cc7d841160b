"""Text as pixels, in the typeface that comes with pygame."""

from functools import lru_cache
from importlib.resources import files
from math import ceil

import pygame
from pygame import Font, Surface

from tuxarena.scene.colours import Colour
from tuxarena.text import printable

LONGEST_LINE = 400
LARGEST_SIZE = 256
EVENLY_SPACED_SIZE = 64
"""Hinting spaces smaller type badly, so that is set at a multiple of its size and scaled down."""
AROUND = [(x, y) for x in (0, 1, 2) for y in (0, 1, 2) if (x, y) != (1, 1)]


@lru_cache(maxsize=32)
def _font(size: int) -> tuple[Font, int]:
    """Also gives how many times too large it is."""
    pygame.font.init()
    size = min(max(size, 1), LARGEST_SIZE)
    times = ceil(EVENLY_SPACED_SIZE / size)
    return Font(str(files("pygame") / pygame.font.get_default_font()), size * times), times


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    font, times = _font(size)
    return font.size(printable(text)[:LONGEST_LINE])[0] // times


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, colour: Colour, outlined: bool = False) -> Surface:
    """One line on a clear ground. The surface is shared, so do not change it."""
    font, times = _font(size)
    extent = width_of(text, size), font.get_height() // times
    if extent[0] == 0:
        return Surface(extent, pygame.SRCALPHA)
    large = font.render(printable(text)[:LONGEST_LINE], True, colour[:3])
    letters = pygame.transform.smoothscale(large, extent)
    if outlined:
        letters = _edged(letters, max(1, size // 18))
    if len(colour) == 4:
        letters.set_alpha(colour[3])
    return letters


def _edged(letters: Surface, edge: int) -> Surface:
    edged = Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    edged.fblits([(letters, (x * edge, y * edge)) for x, y in AROUND])
    edged.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    edged.blit(letters, (edge, edge))
    return edged
