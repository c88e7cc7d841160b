"""A screenful of characters, and the bytes that turn one into the next."""

from collections.abc import Iterator
from itertools import compress, count
from operator import ne

from pygame import Rect
from rich.cells import get_character_cell_size

from tuxarena.scene import Colour, theme
from tuxarena.terminal.palettes import UPPER_HALF, Cell, Palette
from tuxarena.text import printable

LOWER_HALF = "▄"
UNKNOWN: Cell = ("?", "?", "?")


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(get_character_cell_size, text))


class CharacterGrid:
    def __init__(self, columns: int, rows: int, palette: Palette) -> None:
        self.area = Rect(0, 0, columns, rows)
        self.palette = palette
        self.rows = [[self._blank(theme.NIGHT)] * columns for _ in range(rows)]

    def __str__(self) -> str:
        return "\n".join("".join(cell[0] for cell in row) for row in self.rows)

    def fill(self, area: Rect, paper: Colour) -> None:
        area = area.clip(self.area)
        for y in range(area.top, area.bottom):
            self._put(area.left, y, [self._blank(paper)] * area.width)

    def write(
        self,
        x: int,
        y: int,
        text: str,
        ink: Colour,
        paper: Colour = theme.NIGHT,
        within: Rect | None = None,
    ) -> int:
        """Write what falls within an area, harmlessly. Gives the column after the text."""
        within = within or self.area
        codes = self.palette.code(ink), self.palette.code(paper)
        cells = [(part, *codes) for part in _by_cell(printable(text))]
        first, last = max(within.left - x, 0), max(within.right - x, 0)
        if within.top <= y < within.bottom and (shown := cells[first:last]):
            if not shown[0][0]:
                shown[0] = (" ", *codes)
            if last < len(cells) and not cells[last][0]:
                shown[-1] = (" ", *codes)
            self._put(x + first, y, shown)
        return x + len(cells)

    def _blank(self, paper: Colour) -> Cell:
        code = self.palette.code(paper)
        return " ", code, code

    def _put(self, x: int, y: int, cells: list[Cell]) -> None:
        row, end = self.rows[y], x + len(cells)
        # Half of a wide character cannot be shown.
        if x > 0 and not row[x][0]:
            row[x - 1] = (" ", *row[x - 1][1:])
        if end < len(row) and not row[end][0]:
            row[end] = (" ", *row[end][1:])
        row[x:end] = cells

    def changes_since(self, before: "CharacterGrid | None") -> str:
        """What to write to a terminal that shows `before`, or that shows nobody knows what."""
        if before is None or before.area != self.area:
            old_rows = [[UNKNOWN] * self.area.width] * self.area.height
        else:
            old_rows = before.rows
        return "".join(
            _row_changes(y, old, new)
            for y, (old, new) in enumerate(zip(old_rows, self.rows, strict=True))
            if old != new
        )


def _by_cell(text: str) -> Iterator[str]:
    """Marks join the letter before. Terminals disagree on joined emoji, so those come apart."""
    cluster, width = "", 0
    for character in text:
        size = get_character_cell_size(character)
        if size == 0:
            cluster += character if cluster and character not in "\u200d\ufe0f" else ""
            continue
        yield from (cluster, "")[:width]
        cluster, width = character, size
    yield from (cluster, "")[:width]


def _row_changes(y: int, old: list[Cell], new: list[Cell]) -> str:
    parts: list[str] = []
    add = parts.append
    cursor, pen_ink, pen_paper = -1, "", ""
    for x in compress(count(), map(ne, old, new)):
        character, ink, paper = new[x]
        if not character:
            continue
        if x != cursor:
            add(f"\x1b[{y + 1};{x + 1}H")
        cursor = x + 1
        if character == UPPER_HALF:
            if ink == paper:
                character, ink = " ", pen_ink
            elif ink == pen_paper or paper == pen_ink:
                character, ink, paper = LOWER_HALF, paper, ink
        if ink != pen_ink:
            add(f"\x1b[38;{ink}m" if paper == pen_paper else f"\x1b[38;{ink};48;{paper}m")
        elif paper != pen_paper:
            add(f"\x1b[48;{paper}m")
        pen_ink, pen_paper = ink, paper
        add(character)
    return "".join(parts)
