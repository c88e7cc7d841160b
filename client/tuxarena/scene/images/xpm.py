"""Decoding XPM. SDL knows few of the X11 colour names that real files use."""

import re
from collections.abc import Mapping
from itertools import islice

import pygame
from pygame import Surface

from tuxarena.scene.images.colours import colour_named, unknown_colour
from tuxarena.scene.images.limits import BYTES_PER_PIXEL, BadImageError, check_size
from tuxarena.text import quoted

LONGEST_KEY = 8
TOKEN = re.compile(rb'/\*.*?(?:\*/|\Z)|"([^"\r\n]*)"', re.DOTALL)
HEADER = re.compile(rb"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})(?:\s|\Z)")
VISUALS = ("c", "g", "g4", "m", "s")
"""The words that start each part of a palette entry, the best first. `s` gives no colour."""


def decode(content: bytes, spare_bytes: int) -> Surface:
    strings = (token for token in TOKEN.finditer(content) if token[1] is not None)
    first = next(strings, None)
    header = HEADER.match(first[1]) if first else None
    if header is None:
        raise BadImageError("the file is not an XPM or PNG image; save it as one of those")
    width, height, colours, key_length = map(int, header.groups())
    check_size(width, height, spare_bytes)
    if not 0 < key_length <= LONGEST_KEY:
        raise BadImageError(f"an XPM pixel must be 1 to {LONGEST_KEY} characters long")
    palette = {
        tuple(entry[1][:key_length]): _pixel(entry[1][key_length:], entry.start())
        for entry in islice(strings, colours)
    }
    rows = [_row(row, width, key_length, palette) for row in islice(strings, height)]
    if len(rows) < height:
        raise BadImageError(
            f"the image ends after {len(rows)} of its {height} rows; save it again", len(content)
        )
    return pygame.image.frombytes(b"".join(rows), (width, height), "BGRA")


def _pixel(description: bytes, offset: int) -> bytes:
    """A palette entry's colour as a pixel: blue, green, red and alpha."""
    words: dict[str, list[str]] = {}
    part: list[str] = []
    for word in description.decode("latin-1").split():
        if word in VISUALS:
            part = words[word] = []
        else:
            part.append(word)
    name = next((" ".join(words[visual]) for visual in VISUALS[:-1] if visual in words), "")
    if not name:
        raise BadImageError('this palette entry has no colour; write "KEY c #RRGGBB"', offset)
    if name.lower() == "none":
        return bytes(BYTES_PER_PIXEL)
    colour = colour_named(name)
    if colour is None:
        raise BadImageError(unknown_colour(name), offset)
    return bytes((*reversed(colour), 255))


def _row(
    row: re.Match[bytes], width: int, key_length: int, palette: Mapping[tuple[int, ...], bytes]
) -> bytes:
    characters = row[1][: width * key_length]
    if len(characters) < width * key_length:
        found = len(characters) // key_length
        raise BadImageError(f"this row has {found} of the image's {width} pixels", row.start())
    keys = zip(*[iter(characters)] * key_length, strict=True)
    try:
        return b"".join(map(palette.__getitem__, keys))
    except KeyError as error:
        key = bytes(error.args[0]).decode("latin-1")
        raise BadImageError(f"the pixel {quoted(key)} is not in the palette", row.start()) from None
