"""Checking a tactics map, unit or script."""

from tuxarena.checks.interface import Findings
from tuxarena.formats.files import Lookup
from tuxarena.formats.levels import MapFile
from tuxarena.formats.tactics.boards import MAP_ROOT, TILE, read_board
from tuxarena.formats.tactics.scripts import read_script
from tuxarena.formats.tactics.units import UNIT_ROOT, read_unit
from tuxarena.formats.xml import has_root
from tuxarena.text import counted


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
        reading.problems,
        f"{kind.name}: speed {kind.speed}, maxSize {kind.max_size}, {counted(weapons, 'weapon')}",
        {"name": kind.name, "speed": kind.speed, "maxSize": kind.max_size, "weapon_count": weapons},
    )


def _check_script(source: MapFile) -> Findings:
    reading = read_script(Lookup(source.data), source.found)
    scenario = reading.value
    if scenario is None:
        return Findings(reading.problems)
    players, units = len(scenario.sides), sum(len(side.units) for side in scenario.sides)
    return Findings(
        reading.problems,
        f"{counted(players, 'player')}, {counted(units, 'unit')}",
        {"player_count": players, "unit_count": units},
    )
