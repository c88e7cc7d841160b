"""Text as pixels, in the typeface that comes with pygame."""

from functools import lru_cache
from importlib.resources import files

import pygame
from pygame import Font, Surface

from tuxarena.scene.things import Colour
from tuxarena.text import printable

LONGEST_LINE = 400
LARGEST_SIZE = 256
AROUND = [(x, y) for x in (0, 1, 2) for y in (0, 1, 2) if (x, y) != (1, 1)]


@lru_cache(maxsize=32)
def font(size: int) -> Font:
    pygame.font.init()
    return Font(str(files("pygame") / pygame.font.get_default_font()), max(size, 1))


def width_of(text: str, size: int) -> int:
    return font(size).size(printable(text)[:LONGEST_LINE])[0]


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, colour: Colour, outlined: bool = False) -> Surface:
    """One line on a clear ground. The surface is shared, so do not change it."""
    face = font(min(size, LARGEST_SIZE))
    text = printable(text)[:LONGEST_LINE]
    if face.size(text)[0] == 0:
        return Surface((1, face.get_height()), pygame.SRCALPHA)
    letters = face.render(text, True, colour[:3])
    if outlined:
        letters = _edged(letters, face.render(text, True, (0, 0, 0)), max(1, size // 18))
    if len(colour) == 4:
        letters.set_alpha(colour[3])
    return letters


def _edged(letters: Surface, shadow: Surface, edge: int) -> Surface:
    edged = Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    edged.fblits([(shadow, (x * edge, y * edge)) for x, y in AROUND])
    edged.blit(letters, (edge, edge))
    return edged
