"""A `startupScript`: a map, the sides that play on it and their units."""

import posixpath
import re
from dataclasses import dataclass

from tuxarena.formats.files import Found, Lookup
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.tactics.armoury import Armoury, home_of
from tuxarena.formats.tactics.boards import MAX_UNITS_A_SIDE, Board, Cell, read_board, tile_at
from tuxarena.formats.tactics.nodes import Node, read_root
from tuxarena.formats.tactics.units import UnitKind
from tuxarena.text import quoted

SCRIPT_ROOT = "startupScript"
COLOURS = (0x3FA9F5, 0xF2594B, 0x5FD068, 0xF5B83D, 0xB583F0, 0x45D6C8, 0xF58BC0, 0xD8DEE9)
"""For the sides that name none."""
MAX_SIDES = len(COLOURS)
COLOUR = re.compile(r"(?:0x|#)([0-9a-f]{6})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Placement:
    kind: int
    """An index into the scenario's kinds."""
    at: Cell


@dataclass(frozen=True, slots=True)
class Side:
    """One `player` of a script."""

    id: int
    name: str
    """If empty, the side goes by the name of whoever plays it."""
    colour: int
    """0xRRGGBB."""
    computer: bool = False
    units: tuple[Placement, ...] = ()
    """With none, the side deploys."""


@dataclass(frozen=True, slots=True)
class Scenario:
    """All that a match starts from."""

    board: Board
    sides: tuple[Side, ...]
    """By rising id, which is the order of play."""
    kinds: tuple[UnitKind, ...]
    offer: tuple[int, ...]
    """The kinds that may be deployed."""
    map_file: Found
    unit_files: tuple[Found, ...]
    """One for each kind."""
    pictures: tuple[Found | None, ...]
    """One for each kind."""


def read_script(lookup: Lookup, found: Found) -> Reading[Scenario]:
    """Read a `startupScript` and the files that it names."""
    report = Report(found.file)
    root = read_root(found.file, SCRIPT_ROOT, report)
    if root is None:
        return report.reading(None)
    root.expect("map", "player", attributes=("version",))
    armoury = Armoury(lookup, posixpath.dirname(found.name), report)
    map_file = armoury.source(root.child("map").expect(attributes=("src",)))
    board = report.include(read_board(map_file.file)) if map_file else None
    sides = _Muster(board, armoury).sides(root)
    if map_file is None or board is None:
        return report.reading(None)
    deploying = any(not player.all("unit") for player in root.all("player"))
    return report.reading(_scenario(board, map_file, sides, armoury, deploying))


def read_bare_map(lookup: Lookup, found: Found) -> Reading[Scenario]:
    """Read a `mapFile` as a match in which everybody who has start locations deploys."""
    report = Report(found.file)
    board = report.include(read_board(found.file))
    if board is None:
        return report.reading(None)
    if not 2 <= len(board.players) <= MAX_SIDES:
        report.error(
            1,
            f"a map that is played without a script needs start locations for 2 to {MAX_SIDES} "
            f"players, and this one has them for {len(board.players)}",
        )
        return report.reading(None)
    sides = tuple(Side(player, "", COLOURS[player % MAX_SIDES]) for player in board.players)
    armoury = Armoury(lookup, home_of(found.name), report)
    return report.reading(_scenario(board, found, sides, armoury, deploying=True))


def _scenario(
    board: Board, map_file: Found, sides: tuple[Side, ...], armoury: Armoury, deploying: bool
) -> Scenario:
    offer = armoury.on_offer() if deploying else ()
    kinds, files, pictures = tuple(armoury.kinds), tuple(armoury.files), tuple(armoury.pictures)
    return Scenario(board, sides, kinds, offer, map_file, files, pictures)


class _Muster:
    """Reads the players of one script, and sees that their units keep clear of each other."""

    def __init__(self, board: Board | None, armoury: Armoury) -> None:
        self._board = board
        self._armoury = armoury
        self._lines: dict[Cell, int] = {}

    def sides(self, root: Node) -> tuple[Side, ...]:
        players = root.all("player")
        if len(players) < 2:
            root.error("a script needs two or more players; add a <player>")
        elif len(players) > MAX_SIDES:
            players[MAX_SIDES].error(f"the players are over the limit of {MAX_SIDES}")
        sides: dict[int, Side] = {}
        for player in players[:MAX_SIDES]:
            side = self._side(player)
            if side is not None and sides.setdefault(side.id, side) is not side:
                player.error(f"two players have the id {side.id}; give each its own, from 0")
        if len(sides) == len(players) > 0 and 0 not in sides:
            players[0].warning("no player has the id 0; ids count from 0, start locations from 1")
        return tuple(sides[each] for each in sorted(sides))

    def _side(self, player: Node) -> Side | None:
        player.expect("unit", attributes=("id", "type", "teamColour", "name"))
        number = player.attribute("id").number(0)
        kind = player.attribute("type").choice("player type", ("local", "AI"))
        colour = _colour(player, COLOURS[(number or 0) % MAX_SIDES])
        units = player.all("unit")
        if len(units) > MAX_UNITS_A_SIDE:
            player.error(f"the player's units are over the limit of {MAX_UNITS_A_SIDE}")
        placed = [self._placement(unit, number) for unit in units[:MAX_UNITS_A_SIDE]]
        if number is None:
            return None
        if not units and self._board and not self._board.starts_of(number):
            player.error(
                f"player {number} has no units and nowhere to deploy; "
                f"add a <unit>, or give the map a startLocation of value {number + 1}"
            )
        name = player.attribute("name").words()
        return Side(number, name, colour, kind == "AI", tuple(filter(None, placed)))

    def _placement(self, unit: Node, player: int | None) -> Placement | None:
        unit.expect(attributes=("src", "x", "y"))
        kind = self._armoury.kind_of(unit)
        cell = tile_at(unit, "unit", self._board.rows if self._board else None)
        if cell is None or player is None or self._board is None:
            return None
        where, owner = f"the unit at ({cell[0]},{cell[1]})", self._board.starts.get(cell)
        if cell in self._lines:
            unit.error(f"{where} is on another unit, from line {self._lines[cell]}; move one")
        elif owner is None:
            unit.warning(f"{where} is not on a start location of its player (value {player + 1})")
        elif owner != player:
            unit.error(f"{where} is on another player's start location (id {owner}); move it")
        self._lines.setdefault(cell, unit.line)
        return None if kind is None else Placement(kind, cell)


def _colour(player: Node, default: int) -> int:
    text = player.attribute("teamColour").text
    if text is None:
        return default
    if digits := COLOUR.fullmatch(text):
        return int(digits[1], 16)
    player.error(f"teamColour must be written as 0xRRGGBB, not {quoted(text)}")
    return default
