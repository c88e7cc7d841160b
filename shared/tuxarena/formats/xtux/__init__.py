"""XTux's files: maps, tile tables, `entities` and `weapons`."""

from importlib.resources.abc import Traversable
from pathlib import Path

from tuxarena.formats.files import read_bytes
from tuxarena.formats.levels import Level, MapFile, MapFormat
from tuxarena.formats.xml import root_tag
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.formats.xtux.readers.arenas import read_arena
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE
from tuxarena.formats.xtux.readers.maps import starts_as_map

TILED_SUFFIXES = (".tmx", ".tmj")


def is_tiled(file: Traversable) -> bool:
    """Whether a map is Tiled's. Its name counts only if its content does not tell."""
    if not isinstance(file, Path):  # A pack holds it as XTux text.
        return False
    if root := root_tag(file):
        seems_so = root == "map"
    else:
        is_named_so = file.suffix.lower() in (*TILED_SUFFIXES, ".json")
        seems_so = is_named_so or b'"orientation"' in (read_bytes(file).value or b"")
    return seems_so and not starts_as_map(file)


def _load_tiled(source: MapFile, mode: str) -> Level[Arena] | None:
    if not is_tiled(source.found.file):
        return None
    from tuxarena.formats.tiled.levels import ImportedMap  # Pillow is slow to import.

    return ImportedMap(source).load(mode)


FORMAT: MapFormat[Arena] = MapFormat(
    default_maps={Mode.SAVETHEWORLD.value: "first_light.map", Mode.HOLYWAR.value: "courtyard.map"},
    folders=("maps", ""),
    suffixes=(".map", *TILED_SUFFIXES),
    recognises=lambda file: root_tag(file) is None,
    read=read_arena,
    companions=("*.table", KINDS_FILE, WEAPONS_FILE),
    load_foreign=_load_tiled,
)
