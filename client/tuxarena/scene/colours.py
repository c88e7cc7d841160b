"""Colours, and making one from others."""

from pygame import Color

from tuxarena.scene import theme

Rgb = tuple[int, int, int]
Colour = Rgb | tuple[int, int, int, int]
"""Red, green, blue and perhaps opacity, each from 0 to 255."""
CLEAR = (0, 0, 0, 0)
DARK_BELOW = 110


def rgb(number: int) -> Rgb:
    """From 0xRRGGBB."""
    red, green, blue = number.to_bytes(3)
    return red, green, blue


def mixed(colour: Colour, other: Colour, share: float) -> Rgb:
    """A colour with a share of another in it."""
    blend = Color(colour).lerp(other, share)
    return blend.r, blend.g, blend.b


def dimmed(colour: Colour, share: float) -> Rgb:
    """With only a share of its brightness."""
    return mixed((0, 0, 0), colour, share)


def brightness(colour: Colour) -> float:
    """As the eye judges it, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def contrasting(colour: Colour) -> Rgb:
    """What to write in on a colour, or to write it on."""
    return theme.INK if brightness(colour) < DARK_BELOW else theme.NIGHT
