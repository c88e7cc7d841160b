"""A level's images as the page is sent them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from tuxarena.browser.interface import Picture
from tuxarena.formats.files import read_bytes
from tuxarena.scene.images import BYTES_PER_PIXEL, MOST_DECODED_BYTES, png, read_image
from tuxarena.scene.images.limits import BadImageError


class Measured(NamedTuple):
    picture: Picture
    width: int
    height: int


class LevelPictures:
    """A PNG file is sent as it is, since its author has often made it smaller than we would.

    It is not even decoded, which would take most of a digest's time.
    """

    def __init__(self, files: Mapping[str, Traversable]) -> None:
        self._files = files
        self._spare_bytes = MOST_DECODED_BYTES
        self.find = cache(self._find)

    def _find(self, name: str) -> Measured | None:
        """None if it is missing, broken or over the limits."""
        found = self._read(self._files[name]) if name in self._files else None
        if found:
            self._spare_bytes -= found.width * found.height * BYTES_PER_PIXEL
        return found

    def _read(self, file: Traversable) -> Measured | None:
        content = read_bytes(file).value or b""
        if png.is_intact(content):
            with suppress(BadImageError):
                return Measured(content, *png.measure(content, self._spare_bytes))
        image = read_image(file, self._spare_bytes).value
        return None if image is None else Measured(image, *image.size)
