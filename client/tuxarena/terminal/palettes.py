"""Colours as a terminal names them."""

from collections.abc import Callable
from math import dist

from tuxarena.scene import Colour

CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
FIRST_CUBE_CODE = 16
GREY_LEVELS = range(8, 239, 10)
FIRST_GREY_CODE = 232
KEPT_BITS = 0xF8F8F8
"""The eye does not miss the rest, and without them more neighbours are alike and need no code."""
DARK_LEVEL = 110
HUE_PREFERENCE = 1.4
"""Of 256 colours the nearest to a dark one is nearly always a grey, which makes maps drab."""


class Palette(dict[int, str]):
    """From 0xRRGGBB to what follows 38; or 48; in a control sequence."""

    def __init__(self, name: Callable[[int, int, int], str], *, coloured: bool = True) -> None:
        self._name = name
        self.coloured = coloured

    def __missing__(self, colour: int) -> str:
        code = self[colour] = self._name(colour >> 16 & 255, colour >> 8 & 255, colour & 255)
        return code

    def code(self, colour: Colour) -> str:
        return self[(colour[0] << 16 | colour[1] << 8 | colour[2]) & KEPT_BITS]


def _nearest_of_256(*colour: int) -> str:
    steps = [min(range(6), key=lambda step: abs(CUBE_LEVELS[step] - part)) for part in colour]
    cube = [CUBE_LEVELS[step] for step in steps]
    grey = min(GREY_LEVELS, key=lambda level: abs(3 * level - sum(colour)))
    preference = HUE_PREFERENCE if len(set(steps)) > 1 and grey < DARK_LEVEL else 1
    if dist(colour, 3 * [grey]) * preference < dist(colour, cube):
        return f"5;{FIRST_GREY_CODE + GREY_LEVELS.index(grey)}"
    return f"5;{FIRST_CUBE_CODE + 36 * steps[0] + 6 * steps[1] + steps[2]}"


TRUE_COLOUR = Palette("2;{};{};{}".format)
COLOURS_256 = Palette(_nearest_of_256)
NO_COLOUR = Palette(lambda *_: "", coloured=False)
