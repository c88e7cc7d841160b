"""Everything that the rules need to know, and the questions that can be asked of it."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.formats.tactics.boards import TILE, Cell
from tuxarena.formats.tactics.units import UnitKind
from tuxarena.protocol.tactics import Direction, Run, Unit

DEPLOYMENT = 0
"""The number of the round in which units are placed."""
LARGEST_SIZE = 1024
"""No unit grows past this, whatever its `maxSize`, since long units make commands costly."""
OFFSETS: Mapping[Direction, Cell] = {
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
    "left": (-1, 0),
}
"""In the order in which ties are broken."""


class IllegalError(TuxarenaError):
    """A command that the rules do not allow, with the reason."""


class Position(Struct, frozen=True):
    """One moment of a match. It can be compared and hashed."""

    rows: tuple[str, ...]
    """From the top, with `1` for a tile and `0` for a gap."""
    units: tuple[Unit, ...]
    """In the order of placement."""
    credits: Mapping[Cell, int]
    """Those still on the board."""
    scores: tuple[int, ...]
    """Each side's credits."""
    kinds: tuple[UnitKind, ...] = ()
    offer: tuple[int, ...] = ()
    """The kinds that may be deployed."""
    starts: tuple[tuple[Cell, ...], ...] = ()
    """Where each side may deploy."""
    round: int = 1
    turn: int = 0
    """The side to move."""
    run: Run | None = None
    next_id: int = 0
    over: bool = False
    winner: int | None = None

    def __hash__(self) -> int:
        return hash((self.units, self.round, self.turn))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def deploying(self) -> bool:
        return self.round == DEPLOYMENT

    @property
    def ready(self) -> list[Unit]:
        """The units that can still act in this turn."""
        if self.over or self.deploying:
            return []
        return [unit for unit in self.units if unit.side == self.turn and not unit.finished]

    def units_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side]

    def enemies_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side != side]

    def unit(self, id: int) -> Unit | None:
        """The unit with that id, unless it has been destroyed."""
        for unit in self.units:
            if unit.id == id:
                return unit
        return None

    def unit_at(self, cell: Cell) -> Unit | None:
        for unit in self.units:
            if cell in unit.sectors:
                return unit
        return None

    def on_board(self, cell: Cell) -> bool:
        return 1 <= cell[1] <= len(self.rows) and 1 <= cell[0] <= len(self.rows[0])

    def is_tile(self, cell: Cell) -> bool:
        x, y = cell
        rows = self.rows
        return 1 <= y <= len(rows) and 1 <= x <= len(rows[0]) and rows[y - 1][x - 1] == TILE

    def cells_near(self, centre: Cell, reach: int) -> Iterator[Cell]:
        """The cells of the board within a range, row by row."""
        x, y = centre
        for row in range(max(1, y - reach), min(self.height, y + reach) + 1):
            spare = reach - abs(row - y)
            for column in range(max(1, x - spare), min(self.width, x + spare) + 1):
                yield column, row


def distance(one: Cell, other: Cell) -> int:
    """As range is measured: across plus down, whatever lies between."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """In the order of OFFSETS."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def with_unit(units: tuple[Unit, ...], changed: Unit) -> tuple[Unit, ...]:
    """The units with one brought up to date, or gone if it has no sector left."""
    if not changed.sectors:
        return tuple([unit for unit in units if unit.id != changed.id])
    return tuple([changed if unit.id == changed.id else unit for unit in units])


def spelled(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"
