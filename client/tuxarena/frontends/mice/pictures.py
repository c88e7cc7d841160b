"""The game's own pictures. A mice map brings none, so they are not in its pack."""

from functools import cache

from pygame import Surface

from tuxarena.formats.files import BUNDLED
from tuxarena.scene import Box, Point
from tuxarena.scene.images import read_image

DETAIL = 3
"""A sprite's pixels to one of the map's."""


@cache
def picture(name: str) -> Surface:
    return read_image(BUNDLED / "mice" / "pictures" / f"{name}.png").require()


def centred(image: Surface, at: Point, scale: float = 1) -> Box:
    return Box.around(at, image.width * scale / DETAIL, image.height * scale / DETAIL)


def standing(image: Surface, on: Point) -> Box:
    return centred(image, (on[0], on[1] - image.height / DETAIL / 2))
