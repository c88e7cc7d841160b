"""Transformice maps: one XML file, whose root is `<C>`."""

from tuxarena.formats.levels import MapFormat
from tuxarena.formats.mice.model import MiceMap
from tuxarena.formats.mice.reader import ROOT, read_map
from tuxarena.formats.xml import has_root

FORMAT: MapFormat[MiceMap] = MapFormat(
    default_maps={"MICE": "first_steps.xml"},
    folders=("mice",),
    suffixes=(".xml",),
    recognises=lambda file: has_root(file, ROOT),
    read=lambda lookup, found, mode: read_map(found.file),
    rotates=True,
)
