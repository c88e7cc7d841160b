"""Panels of labels, gauges and choices, as pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from tuxarena.scene import Choice, Colour, Gauge, Item, Label, Panel, Size, theme
from tuxarena.scene.badges import picture_of
from tuxarena.scene.layout import columns_of, rows_of, shorten
from tuxarena.scene.panels import BACKWARDS
from tuxarena.window.canvas import Canvas

SIDE_WIDTH = 280
MENU_WIDTH = 470
CENTRE_WIDTH = 420
TOOLS_HEIGHT = 74
TOOL_WIDTH = 104
MARGIN = 14
CELL_WIDTH = 64
ROW_TEXT_WIDTH = 228


@dataclass(frozen=True, slots=True)
class PanelStyle:
    """The sizes of type and rows."""

    title: int
    text: int
    line: int
    button: int


COMPACT = PanelStyle(title=17, text=14, line=21, button=32)
MEDIUM = PanelStyle(title=26, text=16, line=26, button=42)
LARGE = PanelStyle(title=52, text=18, line=27, button=46)


def draw_side(canvas: Canvas, area: Rect, panels: Sequence[Panel]) -> None:
    canvas.target.fill(theme.NIGHT, area)
    canvas.hotspots.append((area, None))
    margin = canvas.px(MARGIN)
    free = area.inflate(-margin, -margin)
    for panel in panels:
        rows = Rows(canvas, COMPACT, free.width - 2 * margin)
        heading = canvas.px(30) if panel.title else 0
        (shown,) = rows.columns(panel.items, free.height - heading - margin)
        card = Rect(free.topleft, (free.width, heading + rows.height(shown) + margin))
        if card.height > free.height:
            return
        canvas.round_box(card, theme.PLATE)
        inner = card.inflate(-2 * margin, -margin)
        corner = (inner.left, inner.top + canvas.px(5))
        canvas.write(panel.title, COMPACT.title, theme.ICE, width=inner.width, topleft=corner)
        rows.draw(shown, inner.left, inner.top + heading)
        used = card.height + margin // 2
        free = Rect(free.left, free.top + used, free.width, free.height - used)


def draw_centre(canvas: Canvas, area: Rect, panel: Panel) -> None:
    margin, heading = canvas.px(26), canvas.px(48) if panel.title else 0
    wanted = max(CENTRE_WIDTH, ROW_TEXT_WIDTH + panel.most_cells * CELL_WIDTH)
    width = min(canvas.px(wanted), area.width - 3 * margin)
    has_choices = any(isinstance(item, Choice) for item in panel.items)
    rows = Rows(canvas, MEDIUM, width, indent=canvas.px(MARGIN) * has_choices)
    most_columns = max((area.width - margin) // max(width + margin, 1), 1)
    columns = rows.columns(panel.items, area.height - heading - 3 * margin, most_columns)
    height = heading + max(map(rows.height, columns))
    card = Rect(0, 0, len(columns) * (width + margin) + margin, height + 2 * margin)
    card.center = area.center
    canvas.round_box(card, (*theme.NIGHT, 246), 14, theme.EDGE)
    canvas.hotspots.append((card, None))
    inner = card.inflate(-2 * margin, -2 * margin)
    canvas.write(panel.title, MEDIUM.title, theme.GOLD, width=inner.width, midtop=inner.midtop)
    for number, column in enumerate(columns):
        rows.draw(column, inner.left + number * (width + margin), inner.top + heading)


def draw_menu(canvas: Canvas, area: Rect, panel: Panel) -> None:
    canvas.target.fill(theme.NIGHT, area)
    canvas.target.blit(_fade_out((canvas.px(70), area.height)), area.topright)
    inner = area.inflate(-canvas.px(84), -canvas.px(84))
    rows = Rows(canvas, LARGE, inner.width, indent=canvas.px(MARGIN))
    natural = max(canvas.measure(LARGE.title)(panel.title), 1)
    size = min(LARGE.title, LARGE.title * inner.width // natural - 1)
    left = inner.left + canvas.px(MARGIN)
    title = canvas.write(panel.title, size, theme.INK, topleft=(left, inner.top))
    canvas.round_box(
        Rect(left, title.bottom + canvas.px(6), canvas.px(64), canvas.px(5)), theme.GOLD
    )
    top = title.bottom + canvas.px(34)
    (shown,) = rows.columns(panel.items, inner.bottom - top)
    rows.draw(shown, inner.left, top)


def draw_tools(canvas: Canvas, area: Rect, panel: Panel) -> None:
    canvas.target.fill(theme.NIGHT, area)
    canvas.hotspots.append((area, None))
    gap = canvas.px(6)
    width = min(canvas.px(TOOL_WIDTH), (area.width - gap) // max(len(panel.items), 1))
    left = area.centerx - width * len(panel.items) // 2
    for number, item in enumerate(panel.items):
        tile = Rect(left + number * width, area.top, width, area.height).inflate(-gap, -2 * gap)
        colour: Colour = theme.INK
        if isinstance(item, Choice):
            colour = _button(canvas, tile, item, theme.PLATE)
        inner = tile.inflate(-gap, -gap)
        if not isinstance(item, Gauge) and item.icon:
            canvas.icon(item.icon, Rect(inner.topleft, (inner.width, inner.height - canvas.px(18))))
            canvas.write(_value(item), 11, colour, width=inner.width, topleft=inner.topleft)
        else:
            middle = (inner.centerx, inner.centery - canvas.px(8))
            canvas.write(_value(item), 17, colour, width=inner.width, center=middle)
        canvas.write(item.text, 11, colour, width=inner.width, midbottom=inner.midbottom)


class Rows:
    """Items one under another, in one style and width."""

    def __init__(self, canvas: Canvas, style: PanelStyle, width: int, indent: int = 0) -> None:
        """The indent lines labels up with the words of the choices."""
        self._canvas, self._style, self._width, self._indent = canvas, style, width, indent
        self._measure = canvas.measure(style.text)

    def columns(self, items: Sequence[Item], room: int, most: int = 1) -> list[Sequence[Item]]:
        rows = rows_of(items, self._room_for_text, self._measure)
        return columns_of(rows, self._height_of, room, most)

    def height(self, rows: Sequence[Item]) -> int:
        return sum(map(self._height_of, rows))

    def draw(self, rows: Sequence[Item], left: int, top: int) -> None:
        for row in rows:
            area = Rect(left, top, self._width, self._height_of(row))
            top = area.bottom
            match row:
                case Label() if row.cells:
                    self._table_row(area.inflate(-2 * self._indent, 0), row)
                case Label():
                    self._label(area.inflate(-2 * self._indent, 0), row)
                case Gauge():
                    self._gauge(area.inflate(-2 * self._indent, 0), row)
                case Choice():
                    self._choice(area.inflate(0, -self._canvas.px(4)), row)

    def _height_of(self, row: Item) -> int:
        style = self._style
        if isinstance(row, Label) and not row.icon:
            is_blank = not (row.text or row.value or row.cells)
            return self._canvas.px(style.line / 2 if is_blank else style.line)
        return self._canvas.px(style.button)

    def _room_for_text(self, label: Label) -> int:
        value = min(self._measure(label.value + "  "), self._width * 2 // 3) if label.value else 0
        icon = self._canvas.px(self._style.button + 6) if label.icon else 0
        return self._width - 2 * self._indent - value - icon

    def _after_icon(self, area: Rect, icon: Surface | None) -> Rect:
        if icon is None:
            return area
        self._canvas.icon(icon, Rect(area.topleft, (area.height, area.height)).inflate(-4, -4))
        taken = area.height + self._canvas.px(6)
        return Rect(area.left + taken, area.top, area.width - taken, area.height)

    def _label(self, area: Rect, label: Label) -> None:
        area, size = self._after_icon(area, label.icon), self._style.text
        self._canvas.write(label.text, size, label.colour or theme.INK, midleft=area.midleft)
        if label.value:
            colour, width = label.colour or theme.ICE, self._width * 2 // 3
            self._canvas.write(label.value, size, colour, width=width, midright=area.midright)

    def _table_row(self, area: Rect, row: Label) -> None:
        canvas, size, colour = self._canvas, self._style.text, row.colour or theme.INK
        left, right = area.left, area.right
        if row.badge:
            picture = picture_of(row.badge, area.height - 2)
            canvas.target.blit(picture, picture.get_rect(midleft=area.midleft))
            left += area.height + canvas.px(6)
        for cell in reversed(row.cells):
            canvas.write(cell, size, colour, midright=(right, area.centery))
            right -= canvas.px(CELL_WIDTH)
        canvas.write(row.text, size, colour, width=right - left, midleft=(left, area.centery))

    def _gauge(self, area: Rect, gauge: Gauge) -> None:
        canvas = self._canvas
        value = canvas.write(_value(gauge), self._style.text, theme.INK, topright=area.topright)
        width = value.left - area.left
        canvas.write(gauge.text, self._style.text, theme.DIM, width=width, topleft=area.topleft)
        bar = Rect(area.left, value.bottom + canvas.px(3), area.width, canvas.px(8))
        canvas.bar(bar, gauge)

    def _choice(self, area: Rect, choice: Choice) -> None:
        canvas, size = self._canvas, self._style.text
        colour = _button(canvas, area, choice, theme.RAISED if self._style is COMPACT else None)
        inner = area.inflate(-2 * canvas.px(MARGIN if self._style is not COMPACT else 8), 0)
        inner = self._after_icon(inner, choice.icon)
        value_colour = theme.ICE if colour == theme.INK else colour
        kept = min(self._measure(choice.text + "  "), inner.width // 2)
        arrow = canvas.px(22) if choice.adjustable else 0
        room = inner.width - kept - 2 * arrow
        text = shorten(choice.value, room, self._measure, keep_end=choice.selected)
        value = canvas.write(text, size, value_colour, midright=(inner.right - arrow, area.centery))
        if choice.adjustable:
            back = Rect(value.left - arrow, area.top, arrow, area.height)
            canvas.write("<", size, value_colour, midleft=back.midleft)
            canvas.write(">", size, value_colour, midright=inner.midright)
            canvas.hotspots.append((back.inflate(arrow // 2, 0), choice.action + BACKWARDS))
        room = value.left - arrow - inner.left
        canvas.write(choice.text, size, colour, width=room, midleft=inner.midleft)


def _button(canvas: Canvas, area: Rect, choice: Choice, resting: Colour | None) -> Colour:
    """Draws the face of a choice, and gives the colour to write on it in."""
    if not choice.enabled:
        canvas.round_box(area, theme.PLATE, edge=theme.RAISED)
        return theme.DIM
    canvas.hotspots.append((area, choice.action))
    if choice.selected:
        canvas.round_box(area, theme.GOLD)
        return theme.NIGHT
    if resting:
        canvas.round_box(area, theme.EDGE if canvas.is_pointed_at(area) else resting)
    return theme.INK


def _value(item: Item) -> str:
    return f"{item.value:g}" if isinstance(item, Gauge) else item.value


@lru_cache(maxsize=1)
def _fade_out(size: Size) -> Surface:
    """Fades from the menu's colour, on the left, to nothing."""
    strip = Surface((size[0], 1), pygame.SRCALPHA)
    for x in range(size[0]):
        strip.set_at((x, 0), (*theme.NIGHT, round(255 * (1 - x / size[0]) ** 2)))
    return pygame.transform.scale(strip, size)
