"""Images that exist, but will not draw as they should."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources.abc import Traversable
from math import ceil
from pathlib import Path

from tuxarena.formats.problems import Problem, Reading
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.scene.images import read_image
from tuxarena.scene.images.limits import BYTES_PER_PIXEL, MOST_DECODED_BYTES
from tuxarena.text import counted, quoted


@cache
def measure(path: str) -> Reading[tuple[int, int]]:
    """An image's size. The maps of a folder share their images, so each is decoded once."""
    reading = read_image(Path(path))
    return Reading(reading.value.size if reading.value else None, reading.problems)


def broken_images(files: Iterable[Traversable]) -> Iterator[Problem]:
    """Warnings only, since the game draws a placeholder and goes on."""
    for file in files:
        yield from (replace(problem, severity="warning") for problem in measure(str(file)).problems)


def too_many_pixels(files: Iterable[Traversable], map_file: Traversable) -> Iterator[Problem]:
    sizes = filter(None, (measure(str(file)).value for file in files))
    decoded = sum(width * height for width, height in sizes) * BYTES_PER_PIXEL
    if decoded > MOST_DECODED_BYTES:
        message = (
            f"the level's images take {ceil(decoded / 2**20):,} MiB when decoded, and those past "
            f"{MOST_DECODED_BYTES >> 20} MiB will not be drawn; use fewer or smaller ones"
        )
        yield Problem("warning", str(map_file), 1, message)


def small_sheets(
    kinds: Iterable[Kind], images: Mapping[str, Traversable], kinds_file: Traversable
) -> Iterator[Problem]:
    for kind in kinds:
        for pose, animation in kind.animations.items():
            image = animation.image or ""
            if image not in images or not (size := measure(str(images[image])).value):
                continue
            columns, rows = max(animation.steps) + 1, animation.directions
            width, height = columns * animation.cell_width, rows * animation.cell_height
            if not (width and height):
                fault = f"has no cell size; add {pose}_img_w and {pose}_img_h"
            elif width > size[0] or height > size[1]:
                fault = (
                    f"is too small: {counted(columns, 'column')} ({pose}_order) by "
                    f"{counted(rows, 'row')} ({pose}_dir) need {width} x {height} px, "
                    f"and it has {size[0]} x {size[1]}"
                )
            else:
                continue
            message = f"the sheet {quoted(image)} of {quoted(kind.name)} {fault}"
            yield Problem("warning", str(kinds_file), animation.line, message)
