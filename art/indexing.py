"""Reducing a picture to a palette, which makes its PNG file about a quarter of the size."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.uint8]
"""A row for each colour or pixel: red, green, blue and opacity."""
Numbers = NDArray[Any]

MOST_COLOURS = 256
TOLERANCE = 3.0
"""How far the pixels that show may be off: the root mean square for a channel, out of 255."""
REFINEMENTS = 4


def palette_for(pixels: Colours) -> Colours:
    """One clear colour, and as few others as keep within the tolerance, if so many fit."""
    colours, places = _distinct(pixels[pixels[:, 3] > 0])
    points, counts = _looks(colours), np.bincount(places)
    groups = _split(points, counts)
    for _ in range(REFINEMENTS):
        nearest = _nearest(points, _means(points, counts, groups))
        groups = np.unique(nearest, return_inverse=True)[1]
    shades = _means(colours[:, :3], counts * colours[:, 3], groups)
    opacities = _means(colours[:, 3:], counts, groups)
    return np.vstack([np.zeros(4), np.hstack([shades, opacities])]).round().astype(np.uint8)


def indices(pixels: Colours, palette: Colours) -> NDArray[np.uint8]:
    """For each pixel, the place in the palette of the colour that looks most like it."""
    colours, places = _distinct(pixels)
    return _nearest(_looks(colours), _looks(palette))[places].astype(np.uint8)


def _distinct(pixels: Colours) -> tuple[Colours, Numbers]:
    """Each colour once, and each pixel's place among them."""
    codes, places = np.unique(pixels.view("<u4").ravel(), return_inverse=True)
    return codes.view(np.uint8).reshape(-1, 4), places


def _looks(colours: Colours) -> Numbers:
    """Each over black and over white, so that its opacity counts for as much as it shows."""
    opacity = colours[:, 3:] / 255
    over_black = colours[:, :3] * opacity
    return np.hstack([over_black, over_black + 255 * (1 - opacity)])


def _split(points: Numbers, counts: Numbers) -> Numbers:
    """Each point's group. The one with the most error is cut in two, again and again."""
    groups = np.zeros(len(points), np.intp)
    for new in range(1, MOST_COLOURS - 1):
        offsets = points - _means(points, counts, groups)[groups]
        errors = np.bincount(groups, counts * (offsets**2).mean(axis=1))
        if errors.sum() <= TOLERANCE**2 * counts.sum():
            break
        worst = np.flatnonzero(groups == errors.argmax())
        longest_axis = np.linalg.eigh(offsets[worst].T * counts[worst] @ offsets[worst])[1][:, -1]
        groups[worst[offsets[worst] @ longest_axis > 0]] = new
    return groups


def _means(points: Numbers, weights: Numbers, groups: Numbers) -> Numbers:
    sums = np.array([np.bincount(groups, weights * column) for column in points.T])
    return np.transpose(sums / np.bincount(groups, weights))


def _nearest(points: Numbers, centres: Numbers) -> Numbers:
    nearest: Numbers = ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
    return nearest
