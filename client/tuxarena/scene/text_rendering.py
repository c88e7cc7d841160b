"""Text as pixels."""

from functools import lru_cache
from itertools import groupby
from math import ceil
from unicodedata import normalize

import pygame
from pygame import Font, Rect, Surface

from tuxarena.arithmetic import clamp
from tuxarena.scene.colours import Colour
from tuxarena.scene.typefaces import USUAL, typeface_of
from tuxarena.text import printable

LONGEST_LINE = 400
LARGEST_SIZE = 256
EVENLY_SPACED_SIZE = 64
"""Hinting spaces smaller type badly, so that is set at a multiple of its size and scaled down."""
AROUND = [(x, y) for x in (0, 1, 2) for y in (0, 1, 2) if (x, y) != (1, 1)]


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size)) // _enlargement(size)


@lru_cache(maxsize=1024)
def render_text(text: str, size: int, colour: Colour, outlined: bool = False) -> Surface:
    """One line on a clear ground. The surface is shared, so do not change it."""
    extent = width_of(text, size), _font(USUAL, size).get_height() // _enlargement(size)
    if extent[0] == 0:
        return Surface(extent, pygame.SRCALPHA)
    letters = pygame.transform.smoothscale(_set_large(text, size, colour), extent)
    if outlined:
        letters = _edged(letters, max(1, size // 18))
    if len(colour) == 4:
        letters.set_alpha(colour[3])
    return letters


def _set_large(text: str, size: int, colour: Colour) -> Surface:
    usual, runs = _font(USUAL, size), _runs(text, size)
    if [font for font, _ in runs] == [usual]:
        return usual.render(runs[0][1], True, colour[:3])
    placed, left = [], 0
    for font, run in runs:
        if font.size(run)[0]:
            letters = font.render(run, True, colour[:3])
            placed.append((letters, (left, usual.get_ascent() - font.get_ascent())))
            left += letters.width
    # Other fonts reach higher and lower than the usual one.
    inked = [letters.get_bounding_rect().move(at) for letters, at in placed]
    area = Rect(0, 0, left, usual.get_height()).unionall(inked)
    line = Surface(area.size, pygame.SRCALPHA)
    line.fill((*colour[:3], 0))
    line.fblits([(letters, (x, y - area.top)) for letters, (x, y) in placed])
    return line


def _runs(text: str, size: int) -> list[tuple[Font, str]]:
    """The stretches of a line that are each in one font."""
    text = printable(text)[:LONGEST_LINE]
    if text.isascii():
        return [(_font(USUAL, size), text)]
    runs = groupby(normalize("NFC", text), typeface_of)
    return [(_font(file, size), "".join(letters)) for file, letters in runs]


@lru_cache(maxsize=64)
def _font(file: str, size: int) -> Font:
    pygame.font.init()
    return Font(file, clamp(size, 1, LARGEST_SIZE) * _enlargement(size))


def _enlargement(size: int) -> int:
    return ceil(EVENLY_SPACED_SIZE / max(size, 1))


def _edged(letters: Surface, edge: int) -> Surface:
    edged = Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    edged.fblits([(letters, (x * edge, y * edge)) for x, y in AROUND])
    edged.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    edged.blit(letters, (edge, edge))
    return edged
