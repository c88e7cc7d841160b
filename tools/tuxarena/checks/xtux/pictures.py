"""Images that exist, but will not draw as they should."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable
from math import ceil

from tuxarena.checks.images import measure
from tuxarena.formats.problems import Problem
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.tiles import TILE_PX, Table
from tuxarena.scene.images.limits import BYTES_PER_PIXEL, MOST_DECODED_BYTES
from tuxarena.text import counted, quoted


def too_many_pixels(files: Iterable[Traversable], map_file: Traversable) -> Iterator[Problem]:
    sizes = filter(None, (measure(str(file)).value for file in files))
    decoded = sum(width * height for width, height in sizes) * BYTES_PER_PIXEL
    if decoded > MOST_DECODED_BYTES:
        message = (
            f"the level's images take {ceil(decoded / 2**20):,} MiB when decoded, and those past "
            f"{MOST_DECODED_BYTES >> 20} MiB will not be drawn; use fewer or smaller ones"
        )
        yield Problem("warning", str(map_file), 1, message)


def odd_tiles(table: Table, images: Mapping[str, Traversable]) -> Iterator[Problem]:
    """Those that lose something in being drawn. A small square is merely enlarged."""
    for name in dict.fromkeys(t.image for t in (*table.base.values(), *table.objects.values())):
        if name not in images or not (size := measure(str(images[name])).value):
            continue
        if size[0] != size[1] or size[0] > TILE_PX:
            fate = "shrunk" if size[0] == size[1] else "cut to a square"
            message = (
                f"the tile is {size[0]} x {size[1]} px, so it is {fate}; "
                f"make it {TILE_PX} x {TILE_PX}, or cut it into several tiles"
            )
            yield Problem("warning", str(images[name]), 1, message)


def small_sheets(
    kinds: Iterable[Kind], images: Mapping[str, Traversable], kinds_file: Traversable
) -> Iterator[Problem]:
    for kind in kinds:
        for pose, animation in kind.animations.items():
            image = animation.image or ""
            if image not in images or not (size := measure(str(images[image])).value):
                continue
            columns, rows = max(animation.steps) + 1, animation.directions
            cell_width = animation.cell_width or size[0] / max(animation.columns, 1)
            cell_height = animation.cell_height or size[1] / rows
            width, height = ceil(columns * cell_width), ceil(rows * cell_height)
            if cell_width % 1 or cell_height % 1:
                fault = f"does not divide evenly; add {pose}_img_w and {pose}_img_h"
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
