"""Decoding PNG, once its size is known to be within the limits."""

import io
import struct
import zlib
from collections.abc import Iterator

import pygame
from pygame import Surface

from tuxarena.scene.images.limits import BadImageError, check_size
from tuxarena.scene.surfaces import with_alpha

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")


def decode(content: bytes, spare_bytes: int) -> Surface:
    damaged = BadImageError("the PNG file is damaged or cut short; save it again")
    if content[12:16] != b"IHDR" or len(content) < 24:
        raise damaged
    measure(content, spare_bytes)
    bare = SIGNATURE + b"".join(_picture_chunks(content))
    try:
        return with_alpha(pygame.image.load(io.BytesIO(bare), "image.png"))
    except pygame.error as error:
        raise damaged from error


def is_intact(content: bytes) -> bool:
    """Whether it is a whole PNG file with the right checksums. Far quicker than decoding it."""
    chunks = list(_picture_chunks(content)) if content.startswith(SIGNATURE) else []
    return (
        content[8:16] == b"\0\0\0\rIHDR"
        and {b"IDAT", b"IEND"} <= {chunk[4:8] for chunk in chunks}
        and all(zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:]) for chunk in chunks)
    )


def measure(content: bytes, spare_bytes: int) -> tuple[int, int]:
    """The width and height in its header. Raises a BadImageError if they are over the limits."""
    width, height = struct.unpack_from(">II", content, 16)
    check_size(width, height, spare_bytes)
    return width, height


def _picture_chunks(png: bytes) -> Iterator[bytes]:
    """libpng would unpack the other chunks, however large, and print its doubts about them."""
    start = len(SIGNATURE)
    while start + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        end = start + length + 12
        if kind in PICTURE_CHUNKS:
            yield png[start:end]
        start = end
