"""Checking a tactics map, unit or script."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tuxarena.checks.images import broken_images
from tuxarena.checks.interface import Findings
from tuxarena.formats.files import Data, Found, Lookup, OutsideDataError
from tuxarena.formats.levels import MapFile
from tuxarena.formats.problems import Problem
from tuxarena.formats.tactics.boards import MAP_ROOT, TILE, read_board
from tuxarena.formats.tactics.scripts import read_script
from tuxarena.formats.tactics.units import UNIT_ROOT, UnitKind, read_unit
from tuxarena.formats.xml import has_root, line_of, read_xml
from tuxarena.text import counted, quoted


def check(source: MapFile) -> Findings:
    if has_root(source.found.file, MAP_ROOT):
        return _check_map(source)
    return _check_unit(source) if has_root(source.found.file, UNIT_ROOT) else _check_script(source)


def _check_map(source: MapFile) -> Findings:
    reading = read_board(source.found.file)
    board = reading.value
    if board is None:
        return Findings(reading.problems)
    tiles, credits = sum(row.count(TILE) for row in board.rows), sum(board.credits.values())
    return Findings(
        reading.problems,
        f"{board.width} x {board.height} cells, {counted(tiles, 'tile')}, "
        f"{counted(credits, 'credit')}, starts for {counted(len(board.players), 'player')}",
        {
            "width": board.width,
            "height": board.height,
            "enabled_tiles": tiles,
            "credits_total": credits,
        },
    )


def _check_unit(source: MapFile) -> Findings:
    reading = read_unit(source.found.file)
    kind = reading.value
    if kind is None:
        return Findings(reading.problems)
    weapons = len(kind.weapons)
    return Findings(
        (*reading.problems, *_picture_problems(kind, source.found, _picture_beside(kind, source))),
        f"{kind.name}: speed {kind.speed}, maxSize {kind.max_size}, {counted(weapons, 'weapon')}",
        {"name": kind.name, "speed": kind.speed, "maxSize": kind.max_size, "weapon_count": weapons},
    )


def _check_script(source: MapFile) -> Findings:
    reading = read_script(Lookup(source.data), source.found)
    scenario = reading.value
    if scenario is None:
        return Findings(reading.problems)
    players, units = len(scenario.sides), sum(len(side.units) for side in scenario.sides)
    pictures = map(_picture_problems, scenario.kinds, scenario.unit_files, scenario.pictures)
    return Findings(
        (*reading.problems, *chain.from_iterable(pictures)),
        f"{counted(players, 'player')}, {counted(units, 'unit')}",
        {"player_count": players, "unit_count": units},
    )


def _picture_beside(kind: UnitKind, unit: MapFile) -> Found | None:
    """With no script to go by, that is taken to be in the unit's folder or the one above."""
    folder = Path(str(unit.found.file)).parent
    above = folder.parent if folder.name else folder / ".."
    try:
        return Data((above, folder, *unit.data.roots)).find(kind.picture) if kind.picture else None
    except OutsideDataError:
        return None


def _picture_problems(kind: UnitKind, unit: Found, picture: Found | None) -> Iterator[Problem]:
    if picture:
        yield from broken_images([picture.file])
    elif kind.picture:
        element = read_xml(unit.file).require().find("visuals/picture")
        yield Problem(
            "warning",
            str(unit.file),
            1 if element is None else line_of(element),
            f"there is no picture {quoted(kind.picture)}, so the unit shows its initials; "
            "give its path from the script's folder, in the same letter case",
        )
