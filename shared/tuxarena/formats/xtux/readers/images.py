"""Finding the images that tables, kinds and weapons name."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import NamedTuple

from tuxarena.formats.files import Lookup, OutsideDataError, similar_file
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
        for name in missing:
            remedy = similar_file(name, present) or "; put it in the folder 'images'"
            report.warning(first_lines[name], f"there is no image {quoted(name)}{remedy}")
        return images

    return reported(file, find_all)
