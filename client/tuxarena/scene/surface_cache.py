"""Pictures that took time to make, kept within a bound."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from pygame import Surface

BOOKKEEPING_PIXELS = 128


class Cutout(NamedTuple):
    """A picture, and how far it lies from the corner that it is placed by."""

    surface: Surface
    left: int = 0
    top: int = 0


class SurfaceCache:
    """When it is full, what was used longest ago goes first."""

    def __init__(self, most_pixels: int) -> None:
        self._pieces: OrderedDict[Hashable, Cutout] = OrderedDict()
        self._spare_pixels = most_pixels

    def get(self, key: Hashable, make: Callable[[], Cutout]) -> Cutout:
        piece = self._pieces.get(key)
        if piece is not None:
            self._pieces.move_to_end(key)
            return piece
        piece = self._pieces[key] = make()
        self._spare_pixels -= _cost(piece)
        while self._spare_pixels < 0:
            self._spare_pixels += _cost(self._pieces.popitem(last=False)[1])
        return piece


def _cost(piece: Cutout) -> int:
    return piece.surface.width * piece.surface.height + BOOKKEEPING_PIXELS
