"""The board's colours, and those of the sides."""

from tuxarena.scene.colours import Rgb, brightness, mixed, rgb

VOID = (7, 10, 18)
TILES = ((44, 56, 82), (38, 49, 73))
TILE_EDGE = (24, 31, 49)
COIN_EDGE = (168, 116, 22)
DIMMEST_SIDE = 75
"""The brightness of pure red, which stands out well from the tiles."""
DULLEST_SIDE = 150
"""The least that a side's strongest channel may be."""


def side_colour(team_colour: int) -> Rgb:
    """A script's 0xRRGGBB, with enough white in it not to be taken for a tile or a gap."""
    colour = rgb(team_colour)
    white = max(_short_of(DIMMEST_SIDE, brightness(colour)), _short_of(DULLEST_SIDE, max(colour)))
    return mixed(colour, (255, 255, 255), white)


def _short_of(least: float, level: float) -> float:
    """The share of white that raises a level so far."""
    return (least - level) / (255 - level) if level < least else 0
