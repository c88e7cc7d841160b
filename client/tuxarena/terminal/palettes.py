"""Colours as a terminal names them."""

import struct
from bisect import bisect
from collections.abc import Callable
from itertools import product
from math import dist

from tuxarena.scene import Colour

Cell = tuple[str, str, str]
"""A character, and the codes of its ink and its paper. A wide one is followed by an empty one."""
UPPER_HALF = "▀"
MOST_CELLS_KEPT = 100_000
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
FIRST_CUBE_CODE = 16
GREY_LEVELS = range(8, 239, 10)
FIRST_GREY_CODE = 232
ROUNDED = bytes(min((level + 4) // 8 * 8, 255) for level in range(256))
"""By level. The eye does not miss the rest, and neighbours that are alike need no new code."""
HUE_WEIGHT = 1.7
"""Of 256 colours, the nearest to a muted one is a grey, and grass would look like a road."""


class Palette(dict[int, str]):
    """From 0xRRGGBB to what follows 38; or 48; in a control sequence."""

    def __init__(self, name: Callable[[int, int, int], str], *, coloured: bool = True) -> None:
        self._name = name
        self.coloured = coloured
        self.cells = Cells(self)

    def __missing__(self, colour: int) -> str:
        code = self[colour] = self._name(colour >> 16 & 255, colour >> 8 & 255, colour & 255)
        return code

    def code(self, colour: Colour) -> str:
        return self[int.from_bytes(bytes(colour[:3]).translate(ROUNDED))]


class Cells(dict[int, Cell]):
    """From the bytes of two pixels, one over the other, to the cell that shows them.

    Without colour, each pixel is the number of a character, or 0 for none.
    """

    def __init__(self, palette: Palette) -> None:
        self._palette = palette

    def __missing__(self, pair: int) -> Cell:
        if len(self) >= MOST_CELLS_KEPT:
            self.clear()
        palette, (upper, lower) = self._palette, struct.unpack("II", struct.pack("Q", pair))
        if palette.coloured:
            cell = self[pair] = UPPER_HALF, palette[upper], palette[lower]
        else:
            cell = self[pair] = chr(lower or upper or ord(" ")), "", ""
        return cell


def _nearest_of_256(*colour: int) -> str:
    above = (min(bisect(CUBE_LEVELS, part), len(CUBE_LEVELS) - 1) for part in colour)
    near = {
        FIRST_CUBE_CODE + 36 * r + 6 * g + b: (CUBE_LEVELS[r], CUBE_LEVELS[g], CUBE_LEVELS[b])
        for r, g, b in product(*((step - 1, step) for step in above))
    }
    grey = min(GREY_LEVELS, key=lambda level: abs(3 * level - sum(colour)))
    near[FIRST_GREY_CODE + GREY_LEVELS.index(grey)] = (grey, grey, grey)
    wanted = _as_seen(*colour)
    return f"5;{min(near, key=lambda code: dist(_as_seen(*near[code]), wanted))}"


def _as_seen(*colour: int) -> list[float]:
    lightness = sum(colour) / 3
    return [lightness, *(HUE_WEIGHT * (part - lightness) for part in colour)]


TRUE_COLOUR = Palette("2;{};{};{}".format)
COLOURS_256 = Palette(_nearest_of_256)
NO_COLOUR = Palette(lambda *_: "", coloured=False)
