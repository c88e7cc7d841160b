"""What makes an image unusable, whatever its format."""

LARGEST_IMAGE_SIDE = 4096
MOST_DECODED_BYTES = 256 * 2**20
"""For all the images of one level."""
BYTES_PER_PIXEL = 4


class BadImageError(Exception):
    """What is wrong with an image, and at which byte of its file."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


def check_size(width: int, height: int, spare_bytes: int) -> None:
    if not (0 < width <= LARGEST_IMAGE_SIDE and 0 < height <= LARGEST_IMAGE_SIDE):
        raise BadImageError(
            f"the image is {width} x {height} px; make each side 1 to {LARGEST_IMAGE_SIDE} px"
        )
    if width * height * BYTES_PER_PIXEL > spare_bytes:
        raise BadImageError(
            f"the level's images are over the limit of {MOST_DECODED_BYTES >> 20} MiB "
            "when decoded; use fewer or smaller ones"
        )
