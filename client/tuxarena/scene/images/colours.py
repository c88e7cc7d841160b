"""Colours as X11 names them."""

import re

from pygame.colordict import THECOLORS

from tuxarena.scene.colours import Rgb
from tuxarena.text import quoted, suggestion

HEX_COLOUR = re.compile(r"#((?:[0-9a-f]{3}){1,4})")


def colour_named(name: str) -> Rgb | None:
    """An X11 colour name in any case, or `#` and one to four hex digits for each channel."""
    name = name.lower().replace(" ", "")
    if found := HEX_COLOUR.fullmatch(name):
        digits, each = found[1], len(found[1]) // 3
        red, green, blue = (int((digits[i * each :][:each] * 2)[:2], 16) for i in range(3))
        return red, green, blue
    return THECOLORS[name][:3] if name in THECOLORS else None


def unknown_colour(name: str) -> str:
    """What to say of a name that `colour_named` does not know."""
    remedy = suggestion(name, THECOLORS) or "; write it as #RRGGBB"
    return f"there is no colour called {quoted(name)}{remedy}"
