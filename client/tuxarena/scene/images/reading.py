"""Reading an image file, and keeping the images of a level."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable

import pygame
from pygame import Surface

from tuxarena.formats.files import read_bytes
from tuxarena.formats.problems import Reading, Report
from tuxarena.scene.images import png, xpm
from tuxarena.scene.images.limits import BYTES_PER_PIXEL, MOST_DECODED_BYTES, BadImageError
from tuxarena.text import printable, quoted

log = logging.getLogger(__name__)


def read_image(file: Traversable, spare_bytes: int = MOST_DECODED_BYTES) -> Reading[Surface]:
    """A picture in 32 bits with alpha. Its content tells its format, whatever its name."""
    report = Report(file)
    content = report.include(read_bytes(file))
    if content is None:
        return report.reading(None)
    decode = png.decode if content.startswith(png.SIGNATURE) else xpm.decode
    try:
        return report.reading(decode(content, spare_bytes))
    except BadImageError as error:
        report.error(len(content[: error.offset + 1].splitlines()) or 1, str(error))
        return report.reading(None)


class Images:
    """The images of one level by name, each decoded on first use."""

    def __init__(self, files: Mapping[str, Traversable]) -> None:
        self._files = files
        self._decoded: dict[str, Surface | None] = {}
        self._spare_bytes = MOST_DECODED_BYTES

    def __getitem__(self, name: str) -> Surface:
        """The image, or the placeholder if it is missing or broken."""
        return self.find(name) or placeholder()

    def find(self, name: str) -> Surface | None:
        """The image. If it is missing or broken, None, and the first time a logged warning."""
        if name not in self._decoded:
            self._decoded[name] = self._decode(name)
        return self._decoded[name]

    def _decode(self, name: str) -> Surface | None:
        if name not in self._files:
            log.warning("warning: there is no image called %s", quoted(name))
            return None
        reading = read_image(self._files[name], self._spare_bytes)
        if reading.value is None:
            reason = printable(reading.problems[0].message)
            log.warning("warning: cannot draw %s: %s", quoted(name), reason)
            return None
        self._spare_bytes -= reading.value.width * reading.value.height * BYTES_PER_PIXEL
        return reading.value


@cache
def placeholder() -> Surface:
    """A chequer that nobody will take for art."""
    chequer = Surface((4, 4), pygame.SRCALPHA)
    for x in range(4):
        for y in range(4):
            chequer.set_at((x, y), (40, 0, 40) if (x + y) % 2 else (255, 0, 255))
    return pygame.transform.scale(chequer, (64, 64))
