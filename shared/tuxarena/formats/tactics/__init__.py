"""The three XML files of the tactics game: `mapFile`, `unitFile` and `startupScript`."""

from importlib.resources.abc import Traversable

from tuxarena.formats.files import Found, Lookup
from tuxarena.formats.levels import MapFormat
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.tactics.boards import MAP_ROOT, Board, Cell, read_board
from tuxarena.formats.tactics.scripts import (
    SCRIPT_ROOT,
    Placement,
    Scenario,
    Side,
    read_bare_map,
    read_script,
)
from tuxarena.formats.tactics.units import UNIT_ROOT, UnitKind, Weapon, WeaponType, read_unit
from tuxarena.formats.xml import root_tag

__all__ = [
    "FORMAT",
    "Board",
    "Cell",
    "Placement",
    "Scenario",
    "Side",
    "UnitKind",
    "Weapon",
    "WeaponType",
    "read_board",
    "read_script",
    "read_unit",
]

_ROOTS = {root.casefold(): root for root in (MAP_ROOT, UNIT_ROOT, SCRIPT_ROOT)}


def meant_root(file: Traversable) -> str | None:
    """Which of the three a file is meant to be, even if its root's letter case is wrong."""
    return _ROOTS.get((root_tag(file) or "").casefold())


def _read(lookup: Lookup, found: Found, mode: str) -> Reading[Scenario]:
    root = meant_root(found.file)
    if root == UNIT_ROOT:
        report = Report(found.file)
        report.error(1, "a unit file cannot be played; name a startupScript or a mapFile")
        return report.reading(None)
    return (read_bare_map if root == MAP_ROOT else read_script)(lookup, found)


FORMAT = MapFormat(
    default_maps={"TACTICS": "skirmish.xml"},
    folders=("tactics", "tactics/maps", ""),
    suffixes=(".xml", ".map"),
    recognises=lambda file: meant_root(file) is not None,
    read=_read,
)
