"""Transformice maps: one XML file, whose root is `<C>`."""

from tuxarena.formats.files import Found, Lookup
from tuxarena.formats.levels import MapFormat
from tuxarena.formats.mice.model import MiceMap
from tuxarena.formats.mice.reader import ROOT, read_map
from tuxarena.formats.problems import Reading
from tuxarena.formats.xml import has_root, pack_repaired


def _read(lookup: Lookup, found: Found, mode: str) -> Reading[MiceMap]:
    pack_repaired(lookup)
    return read_map(found.file)


FORMAT: MapFormat[MiceMap] = MapFormat(
    default_maps={"MICE": "first_steps.xml"},
    folders=("mice",),
    suffixes=(".xml",),
    recognises=lambda file: has_root(file, ROOT),
    read=_read,
    rotates=True,
)
