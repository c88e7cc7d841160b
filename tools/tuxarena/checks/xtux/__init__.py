"""What an XTux author should know of a map, a table, or an `entities` or `weapons` file."""

from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.companions import check_image, check_kinds, check_table, check_weapons
from tuxarena.checks.xtux.maps import check_map
from tuxarena.checks.xtux.tiled import check_tiled
from tuxarena.formats.levels import MapFile
from tuxarena.formats.xtux.readers.cast import KINDS_FILE, WEAPONS_FILE

BY_LAST_WORD = {
    "table": check_table,
    KINDS_FILE: check_kinds,
    WEAPONS_FILE: check_weapons,
    "png": check_image,
    "xpm": check_image,
    "tmx": check_tiled,
    "tmj": check_tiled,
    "json": check_tiled,
}


def check(source: MapFile) -> Findings:
    """The file's name tells what it is, and any other name is a map's."""
    return BY_LAST_WORD.get(source.name.lower().rpartition(".")[2], check_map)(source)
