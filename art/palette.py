"""The colours that every picture is mixed from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]
Floats = NDArray[np.floating[Any]]

INK: Colour = (24, 22, 44)
NIGHT: Colour = (46, 52, 84)
SLATE: Colour = (84, 94, 128)
STEEL: Colour = (146, 158, 184)
FROST: Colour = (208, 222, 240)
WHITE: Colour = (252, 250, 246)
ICE: Colour = (140, 206, 238)
CYAN: Colour = (84, 236, 232)
BLUE: Colour = (58, 126, 226)
DEEP: Colour = (36, 84, 152)
VIOLET: Colour = (156, 104, 232)
PINK: Colour = (248, 132, 178)
RED: Colour = (226, 58, 62)
RUST: Colour = (150, 54, 52)
ORANGE: Colour = (250, 136, 44)
GOLD: Colour = (254, 204, 66)
CREAM: Colour = (250, 226, 180)
WOOD: Colour = (188, 132, 84)
BARK: Colour = (116, 76, 62)
LIME: Colour = (140, 222, 74)
PINE: Colour = (44, 130, 106)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The first colour with that share of the second stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def floats(*values: float) -> Floats:
    """A colour or a point as an array."""
    return np.array(values, dtype=np.float32)
