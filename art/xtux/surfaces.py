"""Brush strokes the size of a tile, from which floors and walls are painted."""

from collections.abc import Iterable

import numpy as np

from art.painting import Area, Spot, disc, line, noise, rectangle
from art.palette import INK, WHITE, Colour, Floats, mix
from art.pictures import Picture, stack, wash

TILE = 64
SQUARE = (TILE, TILE)


def plain(colour: Colour) -> Picture:
    return wash(colour, np.ones(SQUARE, dtype=np.float32))


def patch(colour: Colour, area: Area, radius: float = 0, opacity: float = 1) -> Picture:
    return wash(colour, rectangle(SQUARE, area, radius) * opacity)


def dots(colour: Colour, centres: Iterable[Spot], radius: float, squash: float = 1) -> Picture:
    return wash(colour, np.max([disc(SQUARE, at, radius, squash) for at in centres], axis=0))


def stroke(colour: Colour, points: list[Spot], width: float, opacity: float = 1) -> Picture:
    return wash(colour, line(SQUARE, points, width) * opacity)


def blotches(grain: Spot, seed: int, above: float) -> Floats:
    """Soft-edged patches, which are fewer the higher `above` is."""
    return ((noise(SQUARE, grain, seed) - above) * 4).clip(0, 1)


def speckled(picture: Picture, strength: float) -> Picture:
    """With a fine grain, so that flat colour does not look like plastic."""
    grained = picture.copy()
    grained[..., :3] += noise(SQUARE, (2, 2), 1)[..., None] * strength
    return grained


def slab(colour: Colour, area: Area, radius: float = 3, relief: float = 0.2) -> Picture:
    """A raised block, lit along its top edge and dark along its bottom one."""
    left, top, right, bottom = area
    return stack(
        patch(mix(colour, INK, relief), area, radius),
        patch(mix(colour, WHITE, relief), (left, top, right - 1, bottom - 2), radius),
        patch(colour, (left + 1, top + 1.5, right - 1, bottom - 2), radius),
    )


def bricks(colour: Colour, top: int, rows: int, width: int, relief: float = 0.2) -> Picture:
    """Staggered courses from `top` to the foot of the tile, which join up side by side."""
    height = (TILE - top) / rows
    blocks = []
    for row in range(rows):
        y = top + row * height
        for x in range(-(row % 2) * width // 2, TILE, width):
            shade = mix(colour, INK, (x % TILE * 7 + row * 3) % 5 * 0.02)
            blocks.append(
                slab(shade, (x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5), 3, relief)
            )
    return stack(patch(mix(colour, INK, relief * 1.8), (0, top, TILE, TILE)), *blocks)
