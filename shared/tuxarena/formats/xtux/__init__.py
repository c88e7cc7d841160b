"""XTux's files: maps, tile tables, `entities` and `weapons`."""

from tuxarena.formats.files import TILED_SUFFIXES, is_tiled
from tuxarena.formats.levels import Level, MapFile, MapFormat
from tuxarena.formats.xml import root_tag
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.formats.xtux.readers.arenas import read_arena
from tuxarena.formats.xtux.readers.cast import KINDS_FILE, WEAPONS_FILE


def _load_tiled(source: MapFile, mode: str) -> Level[Arena] | None:
    if not is_tiled(source.found.file):
        return None
    from tuxarena.formats.tiled.levels import ImportedMap  # Pillow is slow to import.

    return ImportedMap(source).load(mode)


FORMAT: MapFormat[Arena] = MapFormat(
    default_maps={Mode.SAVETHEWORLD.value: "first_light.map", Mode.HOLYWAR.value: "courtyard.map"},
    folders=("maps", ""),
    suffixes=(".map", *TILED_SUFFIXES),
    recognises=lambda file: is_tiled(file) or root_tag(file) is None,
    read=read_arena,
    companions=("*.table", KINDS_FILE, WEAPONS_FILE),
    load_foreign=_load_tiled,
)
