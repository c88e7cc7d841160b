"""XPM and PNG files as surfaces, within limits and with no display.

XPM is decoded here because SDL knows few of the X11 colour names that real files use.
"""

import io
import logging
import re
import struct
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources.abc import Traversable
from itertools import islice

import pygame
from pygame import Surface
from pygame.colordict import THECOLORS

from tuxarena.formats.files import read_bytes
from tuxarena.formats.problems import Reading, Report
from tuxarena.scene.shapes import with_alpha
from tuxarena.text import printable, quoted, suggestion

LARGEST_IMAGE_SIDE = 4096
MOST_DECODED_BYTES = 256 * 2**20
"""For all the images of one level."""
BYTES_PER_PIXEL = 4
LONGEST_XPM_KEY = 8

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
XPM_TOKEN = re.compile(rb'/\*.*?(?:\*/|\Z)|"([^"\r\n]*)"', re.DOTALL)
XPM_HEADER = re.compile(rb"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})(?:\s|\Z)")
XPM_VISUALS = ("c", "g", "g4", "m", "s")
"""The words that start each part of a palette entry, the best first. `s` gives no colour."""
HEX_COLOUR = re.compile(r"#((?:[0-9a-f]{3}){1,4})")

Rgb = tuple[int, int, int]
log = logging.getLogger(__name__)


class _UnusableError(Exception):
    """What is wrong with an image, and at which byte of its file."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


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


def read_image(file: Traversable, spare_bytes: int = MOST_DECODED_BYTES) -> Reading[Surface]:
    """A picture in 32 bits with alpha. Its content tells its format, whatever its name."""
    report = Report(file)
    content = report.include(read_bytes(file))
    if content is None:
        return report.reading(None)
    decode = _decode_png if content.startswith(PNG_SIGNATURE) else _decode_xpm
    try:
        return report.reading(decode(content, spare_bytes))
    except _UnusableError as error:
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


def _check_size(width: int, height: int, spare_bytes: int) -> None:
    if not (0 < width <= LARGEST_IMAGE_SIDE and 0 < height <= LARGEST_IMAGE_SIDE):
        raise _UnusableError(
            f"the image is {width} x {height} px; make each side 1 to {LARGEST_IMAGE_SIDE} px"
        )
    if width * height * BYTES_PER_PIXEL > spare_bytes:
        raise _UnusableError(
            f"the level's images are over the limit of {MOST_DECODED_BYTES >> 20} MiB "
            "when decoded; use fewer or smaller ones"
        )


def _decode_png(content: bytes, spare_bytes: int) -> Surface:
    damaged = _UnusableError("the PNG file is damaged or cut short; save it again")
    if content[12:16] != b"IHDR" or len(content) < 24:
        raise damaged
    width, height = struct.unpack_from(">II", content, 16)
    _check_size(width, height, spare_bytes)
    bare = PNG_SIGNATURE + b"".join(_picture_chunks(content))
    try:
        return with_alpha(pygame.image.load(io.BytesIO(bare), "image.png"))
    except pygame.error as error:
        raise damaged from error


def _picture_chunks(png: bytes) -> Iterator[bytes]:
    """libpng would unpack the other chunks, however large, and print its doubts about them."""
    start = len(PNG_SIGNATURE)
    while start + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        end = start + length + 12
        if kind in PNG_PICTURE_CHUNKS:
            yield png[start:end]
        start = end


def _decode_xpm(content: bytes, spare_bytes: int) -> Surface:
    strings = (token for token in XPM_TOKEN.finditer(content) if token[1] is not None)
    first = next(strings, None)
    header = XPM_HEADER.match(first[1]) if first else None
    if header is None:
        raise _UnusableError("the file is not an XPM or PNG image; save it as one of those")
    width, height, colours, key_length = map(int, header.groups())
    _check_size(width, height, spare_bytes)
    if not 0 < key_length <= LONGEST_XPM_KEY:
        raise _UnusableError(f"an XPM pixel must be 1 to {LONGEST_XPM_KEY} characters long")
    palette = {
        tuple(entry[1][:key_length]): _xpm_colour(entry[1][key_length:], entry.start())
        for entry in islice(strings, colours)
    }
    rows = [_xpm_row(row, width, key_length, palette) for row in islice(strings, height)]
    if len(rows) < height:
        raise _UnusableError(
            f"the image ends after {len(rows)} of its {height} rows; save it again", len(content)
        )
    return pygame.image.frombytes(b"".join(rows), (width, height), "BGRA")


def _xpm_colour(description: bytes, offset: int) -> bytes:
    """A palette entry's colour as a pixel: blue, green, red and alpha."""
    words: dict[str, list[str]] = {}
    part: list[str] = []
    for word in description.decode("latin-1").split():
        if word in XPM_VISUALS:
            part = words[word] = []
        else:
            part.append(word)
    name = next((" ".join(words[visual]) for visual in XPM_VISUALS[:-1] if visual in words), "")
    if not name:
        raise _UnusableError('this palette entry has no colour; write "KEY c #RRGGBB"', offset)
    if name.lower() == "none":
        return bytes(BYTES_PER_PIXEL)
    colour = colour_named(name)
    if colour is None:
        raise _UnusableError(unknown_colour(name), offset)
    return bytes((*reversed(colour), 255))


def _xpm_row(
    row: re.Match[bytes], width: int, key_length: int, palette: Mapping[tuple[int, ...], bytes]
) -> bytes:
    characters = row[1][: width * key_length]
    if len(characters) < width * key_length:
        found = len(characters) // key_length
        raise _UnusableError(f"this row has {found} of the image's {width} pixels", row.start())
    keys = zip(*[iter(characters)] * key_length, strict=True)
    try:
        return b"".join(map(palette.__getitem__, keys))
    except KeyError as error:
        key = bytes(error.args[0]).decode("latin-1")
        raise _UnusableError(
            f"the pixel {quoted(key)} is not in the palette", row.start()
        ) from None
