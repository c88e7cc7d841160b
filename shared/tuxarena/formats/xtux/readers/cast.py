"""Reading `entities` and `weapons` together, since each names things in the other."""

from dataclasses import dataclass
from importlib.resources.abc import Traversable

from tuxarena.formats.files import Lookup
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.weapons import read_weapons
from tuxarena.formats.xtux.weapons import Weapon


@dataclass(frozen=True, slots=True)
class Cast:
    """Every kind and weapon, and those of their images that exist."""

    kinds: dict[str, Kind]
    weapons: dict[str, Weapon]
    images: dict[str, Traversable]


def read_cast(lookup: Lookup, kinds_file: Traversable, weapons_file: Traversable) -> Reading[Cast]:
    report = Report(kinds_file)
    kinds = report.include(read_kinds(kinds_file, read_weapons(weapons_file).value, lookup))
    weapons = report.include(read_weapons(weapons_file, kinds, lookup))
    if kinds is None or weapons is None:
        return report.reading(None)
    sheets = report.include(images.find_images(lookup, kinds_file, images.in_kinds(kinds)))
    guns = report.include(images.find_images(lookup, weapons_file, images.in_weapons(weapons)))
    return report.reading(Cast(kinds, weapons, (sheets or {}) | (guns or {})))
