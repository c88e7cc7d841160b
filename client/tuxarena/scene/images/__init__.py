"""XPM and PNG files as surfaces, within limits and with no display."""

from tuxarena.scene.images.colours import colour_named, unknown_colour
from tuxarena.scene.images.limits import BYTES_PER_PIXEL, MOST_DECODED_BYTES
from tuxarena.scene.images.reading import Images, placeholder, read_image

__all__ = [
    "BYTES_PER_PIXEL",
    "MOST_DECODED_BYTES",
    "Images",
    "colour_named",
    "placeholder",
    "read_image",
    "unknown_colour",
]
