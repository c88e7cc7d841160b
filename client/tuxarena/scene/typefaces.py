"""Which font file sets a letter: the one that comes with pygame, or else one of the system's."""

import warnings
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

import pygame
from pygame import freetype

USUAL = str(files("pygame") / pygame.font.get_default_font())
FALLBACK_FONTS = (
    *("Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback", "DejaVu Sans"),  # Linux
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),  # Windows
    *("Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode"),  # macOS
    "Arial",
)


@lru_cache(maxsize=8192)
def typeface_of(letter: str) -> str:
    """If no font has the letter, the usual one, which draws a box."""
    if _has(USUAL, letter):
        return USUAL
    with warnings.catch_warnings(action="ignore"):  # pygame warns of a system without fontconfig.
        installed = [pygame.font.match_font(name, bold=True) for name in FALLBACK_FONTS]
    return next((file for file in installed if file and _has(file, letter)), USUAL)


def _has(file: str, letter: str) -> bool:
    face = _opened(file)
    return face is not None and face.get_metrics(letter)[0] is not None


@cache
def _opened(file: str) -> freetype.Font | None:
    freetype.init()
    with suppress(OSError):
        return freetype.Font(file, size=16)
    return None
