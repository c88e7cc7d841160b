"""The three XML files of the tactics game: `mapFile`, `unitFile` and `startupScript`."""

from tuxarena.formats.files import Found, Lookup
from tuxarena.formats.levels import MapFormat
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.tactics.armoury import SUFFIXES
from tuxarena.formats.tactics.boards import MAP_ROOT
from tuxarena.formats.tactics.scripts import SCRIPT_ROOT, Scenario, read_bare_map, read_script
from tuxarena.formats.tactics.units import UNIT_ROOT
from tuxarena.formats.xml import has_root, pack_repaired


def _read(lookup: Lookup, found: Found, mode: str) -> Reading[Scenario]:
    if has_root(found.file, UNIT_ROOT):
        report = Report(found.file)
        report.error(1, "a unit file cannot be played; name a startupScript or a mapFile")
        return report.reading(None)
    reading = (read_bare_map if has_root(found.file, MAP_ROOT) else read_script)(lookup, found)
    pack_repaired(lookup)
    return reading


FORMAT = MapFormat(
    default_maps={"TACTICS": "skirmish.xml"},
    folders=("tactics", "tactics/maps", ""),
    suffixes=SUFFIXES,
    recognises=lambda file: has_root(file, MAP_ROOT, UNIT_ROOT, SCRIPT_ROOT),
    read=_read,
)
