"""Panels, the status line and remarks, in characters."""

from collections.abc import Sequence

from pygame import Rect

from tuxarena.scene import Choice, Colour, Gauge, Item, Label, Panel, Remark, Scene, Slot, theme
from tuxarena.scene.colours import contrasting
from tuxarena.scene.layout import columns_of, rows_of, shorten, wrap
from tuxarena.scene.panels import BACKWARDS
from tuxarena.terminal.grid import CharacterGrid, width_of

CELL_WIDTH = 7
ROW_TEXT_WIDTH = 25
CENTRE_WIDTH = 46
NARROW_WIDTH = 36
GAUGE_WIDTH = 10
LONGEST_SLOT_NAME = 16
ROUND_FRAME = ("╭─╮", "│ │", "╰─╯")
PLAIN_FRAME = ("+-+", "| |", "+-+")


class PanelWriter:
    """Writes one frame's panels, and notes where they can be clicked."""

    def __init__(self, grid: CharacterGrid) -> None:
        self.grid = grid
        self.hotspots: list[tuple[Rect, str | None]] = []
        self.floating: list[Rect] = []
        """Where lines of text lie over the world."""

    def status(self, area: Rect, items: Sequence[Label | Gauge], footnote: str) -> None:
        grid, y = self.grid, area.top
        grid.fill(area, theme.PLATE)
        footnote = shorten(footnote, area.width - 2, width_of)
        end = area.right - width_of(footnote) - 1
        grid.write(end, y, footnote, theme.DIM, theme.PLATE)
        x = area.left + 1
        for item in items:
            parts = self._reading(item)
            if x + sum(width_of(text) for text, _ in parts) >= end:
                return
            for text, ink in parts:
                x = grid.write(x, y, text, ink, theme.PLATE)
            x += 2

    def side(self, area: Rect, panels: Sequence[Panel]) -> None:
        self.hotspots.append((area, None))
        inner = area.inflate(-2, 0)
        for panel in panels:
            top = inner.top
            if panel.title:
                title = shorten(panel.title, inner.width, width_of)
                self.grid.write(inner.left, top, title, theme.ICE, within=area)
                top += 1
            (rows,) = _columns(panel.items, inner.width, area.bottom - top)
            self._rows(rows, inner.left, top, inner.width, theme.NIGHT)
            inner.top = top + len(rows) + 1

    def menu(self, area: Rect, panel: Panel) -> None:
        inner = area.inflate(-4, -2)
        title = shorten(panel.title, inner.width - 2, width_of)
        self.grid.write(inner.left + 2, inner.top, title, theme.INK)
        rule = "━" if self.grid.palette.coloured else "="
        self.grid.write(inner.left + 2, inner.top + 1, rule * width_of(title), theme.GOLD)
        (rows,) = _columns(panel.items, inner.width - 3, inner.height - 3)
        self._rows(rows, inner.left, inner.top + 3, inner.width, theme.NIGHT, indent=2)

    def centre(self, area: Rect, panel: Panel) -> None:
        wanted = max(CENTRE_WIDTH, ROW_TEXT_WIDTH + panel.most_cells * CELL_WIDTH)
        room, width = area.height - 2, min(wanted, area.width - 4)
        columns = _columns(panel.items, width, room, 2)
        if len(columns) > 1:
            width = min(max(NARROW_WIDTH, (area.width - 6) // 2), width)
            columns = _columns(panel.items, width, room, (area.width - 2) // (width + 2))
        card = Rect(0, 0, len(columns) * (width + 2) + 2, max(map(len, columns)) + 2)
        card.center = area.center
        self._frame(card, panel.title)
        for number, rows in enumerate(columns):
            self._rows(rows, card.left + 2 + number * (width + 2), card.top + 1, width, theme.PLATE)

    def tools(self, area: Rect, panel: Panel) -> int:
        """From the bottom of the area, in as many lines as it takes. Gives their number."""
        lines: list[list[tuple[Item, int, int]]] = [[]]
        x = area.left
        for item in panel.items:
            width = min(width_of(item.text + _value(item)) + 4, area.width)
            if x + width > area.right:
                lines.append([])
                x = area.left
            lines[-1].append((item, x, width))
            x += width
        lines = lines[: area.height // 3]
        for y, line in enumerate(lines, area.bottom - len(lines)):
            for item, x, width in line:
                self._rows([item], x, y, width, theme.NIGHT)
        return len(lines)

    def overlays(self, area: Rect, scene: Scene) -> None:
        top = area.top
        if scene.objective:
            objective = f" {shorten(scene.objective, area.width - 2, width_of)} "
            self._float(area, area.left, top, objective, theme.GOLD)
            top += 1
        notices = _lines(scene.remarks, "top", area.width - 4)
        for lines, share in ((notices, 0.5), (_newest_lines(scene.remarks, "right", area), 1)):
            for line, ink in lines:
                x = area.left + int((area.width - width_of(line)) * share)
                self._float(area, x, top, line, ink)
                top += 1
        if scene.banner:
            banner = f"  {scene.banner}  "
            x, y = area.centerx - width_of(banner) // 2, max(area.top + area.height // 3, top)
            self._float(area, x, y, banner, theme.NIGHT, theme.GOLD)
        if scene.hotbar:
            self._hotbar(area, scene.hotbar)
            area = Rect(area.topleft, (area.width, area.height - 1))
        self._chat(area, scene)

    def _float(
        self, area: Rect, x: int, y: int, text: str, ink: Colour, paper: Colour = theme.NIGHT
    ) -> None:
        self.floating.append(Rect(x, y, self.grid.write(x, y, text, ink, paper, area) - x, 1))

    def _hotbar(self, area: Rect, slots: Sequence[Slot]) -> None:
        """The names are cut as short as it takes for all to fit on one line."""
        for longest in range(LONGEST_SLOT_NAME, -1, -1):
            texts = [_slot_text(slot, longest) for slot in slots]
            if (width := sum(map(width_of, texts))) <= area.width:
                break
        x = max(area.right - width, area.left)
        for slot, text in zip(slots, texts, strict=True):
            ink, paper = theme.INK if slot.usable else theme.DIM, theme.NIGHT
            if slot.selected:
                ink, paper = theme.NIGHT, theme.GOLD
            x = self.grid.write(x, area.bottom - 1, text, ink, paper, area)

    def _chat(self, area: Rect, scene: Scene) -> None:
        bottom = area.bottom
        if scene.prompt is not None:
            bottom -= 1
            self.grid.fill(Rect(area.left, bottom, area.width, 1), theme.RAISED)
            x = self.grid.write(area.left, bottom, " Say: ", theme.GOLD, theme.RAISED, area)
            typed = shorten(scene.prompt + "_", area.right - x, width_of, keep_end=True)
            self.grid.write(x, bottom, typed, theme.INK, theme.RAISED, area)
            self.floating.append(Rect(area.left, bottom, area.width, 1))
            lines = _lines(scene.remarks, "left", area.width - 2)[-(area.height - 1) :]
        else:
            lines = _newest_lines(scene.remarks, "left", area)
        for y, (line, ink) in enumerate(lines, bottom - len(lines)):
            self._float(area, area.left, y, line, ink)

    def _frame(self, card: Rect, title: str) -> None:
        grid = self.grid
        top, middle, bottom = ROUND_FRAME if grid.palette.coloured else PLAIN_FRAME
        self.hotspots.append((card, None))
        for y, parts in enumerate((top, *[middle] * (card.height - 2), bottom), card.top):
            line = parts[0] + parts[1] * (card.width - 2) + parts[2]
            grid.write(card.left, y, line, theme.DIM, theme.PLATE)
        if title:
            title = f" {shorten(title, card.width - 4, width_of)} "
            grid.write(
                card.centerx - width_of(title) // 2, card.top, title, theme.GOLD, theme.PLATE
            )

    def _rows(
        self, rows: Sequence[Item], left: int, top: int, width: int, paper: Colour, indent: int = 0
    ) -> None:
        for y, row in enumerate(rows, top):
            area = Rect(left, y, width, 1)
            if isinstance(row, Choice):
                self._choice(area, row, paper)
                continue
            if isinstance(row, Label) and row.cells:
                self._table_row(area, row, paper)
                continue
            area = Rect(left + indent, y, width - indent - bool(indent), 1)
            (_, ink), *value = self._reading(row)
            value = [(shorten(text, area.width * 2 // 3, width_of), ink) for text, ink in value]
            x = area.right - sum(width_of(text) for text, _ in value)
            ink = theme.INK if ink == theme.DIM and value else ink
            self.grid.write(area.left, y, row.text, ink, paper, area)
            for text, ink in value:
                x = self.grid.write(x, y, text, ink, paper, area)

    def _table_row(self, area: Rect, row: Label, paper: Colour) -> None:
        grid, ink, (x, y) = self.grid, row.colour or theme.INK, area.topleft
        if badge := row.badge:
            x = grid.write(x, y, badge.letter, contrasting(badge.colour), badge.colour, area) + 1
        cells = "".join(cell.rjust(CELL_WIDTH) for cell in row.cells)
        start = area.right - len(cells)
        grid.write(start, y, cells, ink, paper, area)
        room = area.right - len(cells.lstrip()) - 1 - x
        grid.write(x, y, shorten(row.text, room, width_of), ink, paper, area)

    def _choice(self, area: Rect, choice: Choice, paper: Colour) -> None:
        ink, value_ink = (theme.INK, theme.ICE) if choice.enabled else (theme.DIM, theme.DIM)
        if choice.selected:
            ink, value_ink, paper = theme.NIGHT, theme.NIGHT, theme.GOLD
        text = ("> " if choice.selected else "  " if choice.enabled else "- ") + choice.text
        room = area.width - min(width_of(text), area.width // 2) - 2 - 4 * choice.adjustable
        if width_of(text + choice.value) + 2 + 4 * choice.adjustable <= area.width:
            room = area.width
        value = shorten(choice.value, room, width_of, keep_end=choice.selected)
        value = f" < {value} > " if choice.adjustable else f" {value} " if value else ""
        x = area.right - width_of(value)
        self.grid.fill(area, paper)
        self.grid.write(area.left, area.top, text, ink, paper, area)
        self.grid.write(x, area.top, value, value_ink, paper, area)
        if choice.enabled:
            self.hotspots.append((area, choice.action))
        if choice.adjustable:
            self.hotspots.append((Rect(x, area.top, 3, 1), choice.action + BACKWARDS))

    def _reading(self, item: Label | Gauge) -> list[tuple[str, Colour]]:
        if isinstance(item, Gauge):
            filled = round(GAUGE_WIDTH * item.share)
            full, empty = ("━", "━") if self.grid.palette.coloured else ("#", ".")
            return [
                (f"{item.text} ", theme.DIM),
                (full * filled, item.colour),
                (empty * (GAUGE_WIDTH - filled), theme.EDGE),
                (f" {item.value:.0f}", theme.INK),
            ]
        if not item.value:
            return [(item.text, item.colour or theme.INK)]
        return [(item.text and f"{item.text} ", theme.DIM), (item.value, item.colour or theme.ICE)]


def _columns(items: Sequence[Item], width: int, room: int, most: int = 1) -> list[Sequence[Item]]:
    def room_for(label: Label) -> int:
        return width - (min(width_of(label.value), width * 2 // 3) + 1 if label.value else 0)

    return columns_of(rows_of(items, room_for, width_of), lambda _: 1, room, most)


def _lines(remarks: Sequence[Remark], place: str, width: int) -> list[tuple[str, Colour]]:
    return [
        (
            f" {line} ",
            theme.GREEN if remark.speaker and remark.colour == theme.INK else remark.colour,
        )
        for remark in remarks
        if remark.place == place
        for line in wrap((remark.speaker and f"{remark.speaker}: ") + remark.text, width, width_of)
    ]


def _newest_lines(remarks: Sequence[Remark], place: str, area: Rect) -> list[tuple[str, Colour]]:
    """They hide the world behind them, so they get about a quarter of it."""
    return _lines(remarks, place, area.width - 2)[-(area.height // 4 + 1) :]


def _slot_text(slot: Slot, longest: int) -> str:
    """Brackets mark the selected one, for a terminal with no colours."""
    named = (shorten(slot.text, longest, width_of), slot.count) if longest > 1 else ()
    words = " ".join(filter(None, (slot.key, *named)))
    return f"[{words}]" if slot.selected else f" {words} "


def _value(item: Item) -> str:
    return " " * (GAUGE_WIDTH + 4) if isinstance(item, Gauge) else item.value
