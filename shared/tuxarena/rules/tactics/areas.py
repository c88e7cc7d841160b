"""Sets of cells that grow by a step in all directions at once, as the bits of one number."""

from collections.abc import Iterable

from tuxarena.formats.tactics.boards import Cell
from tuxarena.rules.tactics.position import Position

INSIDE = ord("1")


class Area:
    """A binary digit for each cell, row by row, with a 0 before each row to keep them apart."""

    def __init__(self, position: Position, cells: Iterable[Cell] = ()) -> None:
        self._stride = position.width + 1
        self._board = int(("0" + "1" * position.width) * position.height, 2)
        self._digits = bytearray(b"0" * self._stride * position.height)
        for cell in cells:
            self.add(cell)

    def __contains__(self, cell: Cell) -> bool:
        return self._digits[(cell[1] - 1) * self._stride + cell[0]] == INSIDE

    def add(self, cell: Cell) -> None:
        self._digits[(cell[1] - 1) * self._stride + cell[0]] = INSIDE

    def widen(self, reach: int) -> None:
        """Take in every cell within a range."""
        bits = int(self._digits, 2)
        while reach and bits != self._board:
            bits, reach = self._wider(bits), reach - 1
        self._store(bits)

    def widen_to(self, other: "Area") -> None:
        """Widen just enough to overlap another. Neither may be empty."""
        bits, others = int(self._digits, 2), int(other._digits, 2)
        while not bits & others:
            bits = self._wider(bits)
        self._store(bits)

    def _wider(self, bits: int) -> int:
        down = self._stride
        return (bits | bits << 1 | bits >> 1 | bits << down | bits >> down) & self._board

    def _store(self, bits: int) -> None:
        self._digits = bytearray(f"{bits:0{len(self._digits)}b}", "ascii")
