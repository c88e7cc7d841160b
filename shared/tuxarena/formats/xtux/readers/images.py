"""Finding the images that tables, kinds and weapons name."""

import re
import struct
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable
from itertools import islice
from typing import NamedTuple

from tuxarena.formats.files import Lookup, OutsideDataError, read_bytes, similar_file
from tuxarena.formats.misnamed import Misnamed, passed_over
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.readers.lines import MAX_PROBLEMS, reported
from tuxarena.formats.xtux.tiles import Tile
from tuxarena.formats.xtux.weapons import Weapon
from tuxarena.text import quoted

FOLDERS = (
    "images",
    "images/tiles",
    "images/entities",
    "images/weapons",
    "images/items",
    "images/events",
)
MAX_SUGGESTIONS = 20
WHERE_TO_PUT = "; put it in the folder 'images'"
MAX_SIDE_PX = 4096
PNG_HEADER = re.compile(rb"\x89PNG.{8}IHDR(.{8})", re.DOTALL)
XPM_HEADER = re.compile(rb'"\s*+(\d{1,9})\s++(\d{1,9})\s++\d{1,9}\s++\d')

Size = tuple[int, int]


class Mention(NamedTuple):
    line: int
    image: str


def in_tiles(tiles: Iterable[Tile]) -> Iterator[Mention]:
    return (Mention(tile.line, tile.image) for tile in tiles)


def in_kinds(kinds: Mapping[str, Kind]) -> Iterator[Mention]:
    animations = (animation for kind in kinds.values() for animation in kind.animations.values())
    return (Mention(animation.line, animation.image) for animation in animations if animation.image)


def in_weapons(weapons: Mapping[str, Weapon]) -> Iterator[Mention]:
    for weapon in weapons.values():
        yield from (Mention(weapon.line, name) for name in (weapon.gun_image, weapon.icon) if name)


def find_images(
    lookup: Lookup, file: Traversable, mentions: Iterable[Mention]
) -> Reading[dict[str, Traversable]]:
    """The images that a file mentions, by name. One that is missing is only a warning."""
    first_lines = {image: line for line, image in sorted(mentions, reverse=True)}

    def find_all(report: Report) -> dict[str, Traversable]:
        images = {}
        missing: list[str] = []
        for name in sorted(first_lines, key=first_lines.__getitem__):
            if len(missing) > MAX_PROBLEMS:
                break
            try:
                if found := lookup.find(name, FOLDERS):
                    images[name] = found.file
                else:
                    missing.append(name)
            except OutsideDataError as error:
                report.error(first_lines[name], str(error))
        # Near names are slow to find, and no help when a whole folder is missing.
        present = lookup.data.names(*FOLDERS) if 0 < len(missing) <= MAX_SUGGESTIONS else []
        misnamed = Misnamed(lookup.data)
        for name in missing:
            advice = misnamed.advice(name, FOLDERS)
            remedy = f"; {advice}" if advice else similar_file(name, present) or WHERE_TO_PUT
            report.warning(first_lines[name], f"there is no image {quoted(name)}{remedy}")
        advised = ((name, advice) for name in images if (advice := misnamed.advice(name, FOLDERS)))
        for name, advice in islice(advised, MAX_SUGGESTIONS):
            report.warning(first_lines[name], passed_over(name, advice))
        return images

    return reported(file, find_all)


def size_of(lookup: Lookup, name: str) -> Size | None:
    """An image's width and height by its header, if it is there and within the limits."""
    try:
        found = lookup.find(name, FOLDERS)
    except OutsideDataError:
        return None
    content = (read_bytes(found.file).value if found else None) or b""
    if header := PNG_HEADER.match(content):
        width, height = struct.unpack(">II", header[1])
    elif header := XPM_HEADER.search(content):
        width, height = int(header[1]), int(header[2])
    else:
        return None
    return (width, height) if 0 < width <= MAX_SIDE_PX and 0 < height <= MAX_SIDE_PX else None
