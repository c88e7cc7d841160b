"""Panels of labels, gauges and choices, as pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from tuxarena.scene import Choice, Colour, Gauge, Item, Label, Panel, Size, theme
from tuxarena.scene.layout import columns_of, rows_of, shorten
from tuxarena.scene.panels import BACKWARDS
from tuxarena.window.brush import Brush

SIDE_WIDTH = 280
MENU_WIDTH = 470
CENTRE_WIDTH = 420
TOOLS_HEIGHT = 74
TOOL_WIDTH = 104
MARGIN = 14


@dataclass(frozen=True, slots=True)
class Style:
    """The sizes of type and rows."""

    title: int
    text: int
    line: int
    button: int


COMPACT = Style(title=17, text=14, line=21, button=32)
ROOMY = Style(title=26, text=16, line=26, button=42)
GRAND = Style(title=52, text=18, line=27, button=46)


def draw_side(brush: Brush, area: Rect, panels: Sequence[Panel]) -> None:
    brush.target.fill(theme.NIGHT, area)
    brush.hotspots.append((area, None))
    margin = brush.px(MARGIN)
    free = area.inflate(-margin, -margin)
    for panel in panels:
        rows = Rows(brush, COMPACT, free.width - 2 * margin)
        heading = brush.px(30) if panel.title else 0
        (shown,) = rows.columns(panel.items, free.height - heading - margin)
        card = Rect(free.topleft, (free.width, heading + rows.height(shown) + margin))
        if card.height > free.height:
            return
        brush.plate(card, theme.PLATE)
        inner = card.inflate(-2 * margin, -margin)
        corner = (inner.left, inner.top + brush.px(5))
        brush.write(panel.title, COMPACT.title, theme.ICE, width=inner.width, topleft=corner)
        rows.draw(shown, inner.left, inner.top + heading)
        used = card.height + margin // 2
        free = Rect(free.left, free.top + used, free.width, free.height - used)


def draw_centre(brush: Brush, area: Rect, panel: Panel) -> None:
    margin, heading = brush.px(26), brush.px(48) if panel.title else 0
    width = min(brush.px(CENTRE_WIDTH), area.width - 3 * margin)
    has_choices = any(isinstance(item, Choice) for item in panel.items)
    rows = Rows(brush, ROOMY, width, indent=brush.px(MARGIN) * has_choices)
    most_columns = max((area.width - margin) // max(width + margin, 1), 1)
    columns = rows.columns(panel.items, area.height - heading - 3 * margin, most_columns)
    height = heading + max(map(rows.height, columns))
    card = Rect(0, 0, len(columns) * (width + margin) + margin, height + 2 * margin)
    card.center = area.center
    brush.plate(card, (*theme.NIGHT, 246), 14, theme.EDGE)
    brush.hotspots.append((card, None))
    inner = card.inflate(-2 * margin, -2 * margin)
    brush.write(panel.title, ROOMY.title, theme.GOLD, width=inner.width, midtop=inner.midtop)
    for number, column in enumerate(columns):
        rows.draw(column, inner.left + number * (width + margin), inner.top + heading)


def draw_menu(brush: Brush, area: Rect, panel: Panel) -> None:
    brush.target.fill(theme.NIGHT, area)
    brush.target.blit(_dusk((brush.px(70), area.height)), area.topright)
    inner = area.inflate(-brush.px(84), -brush.px(84))
    rows = Rows(brush, GRAND, inner.width, indent=brush.px(MARGIN))
    natural = max(brush.measure(GRAND.title)(panel.title), 1)
    size = min(GRAND.title, GRAND.title * inner.width // natural - 1)
    left = inner.left + brush.px(MARGIN)
    title = brush.write(panel.title, size, theme.INK, topleft=(left, inner.top))
    brush.plate(Rect(left, title.bottom + brush.px(6), brush.px(64), brush.px(5)), theme.GOLD)
    top = title.bottom + brush.px(34)
    (shown,) = rows.columns(panel.items, inner.bottom - top)
    rows.draw(shown, inner.left, top)


def draw_tools(brush: Brush, area: Rect, panel: Panel) -> None:
    brush.target.fill(theme.NIGHT, area)
    brush.hotspots.append((area, None))
    gap = brush.px(6)
    width = min(brush.px(TOOL_WIDTH), (area.width - gap) // max(len(panel.items), 1))
    left = area.centerx - width * len(panel.items) // 2
    for number, item in enumerate(panel.items):
        tile = Rect(left + number * width, area.top, width, area.height).inflate(-gap, -2 * gap)
        colour: Colour = theme.INK
        if isinstance(item, Choice):
            colour = _button(brush, tile, item, theme.PLATE)
        inner = tile.inflate(-gap, -gap)
        if not isinstance(item, Gauge) and item.icon:
            brush.icon(item.icon, Rect(inner.topleft, (inner.width, inner.height - brush.px(18))))
            brush.write(_value(item), 11, colour, width=inner.width, topleft=inner.topleft)
        else:
            middle = (inner.centerx, inner.centery - brush.px(8))
            brush.write(_value(item), 17, colour, width=inner.width, center=middle)
        brush.write(item.text, 11, colour, width=inner.width, midbottom=inner.midbottom)


class Rows:
    """Items one under another, in one style and width."""

    def __init__(self, brush: Brush, style: Style, width: int, indent: int = 0) -> None:
        """The indent lines labels up with the words of the choices."""
        self._brush, self._style, self._width, self._indent = brush, style, width, indent
        self._measure = brush.measure(style.text)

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
                case Label():
                    self._label(area.inflate(-2 * self._indent, 0), row)
                case Gauge():
                    self._gauge(area.inflate(-2 * self._indent, 0), row)
                case Choice():
                    self._choice(area.inflate(0, -self._brush.px(4)), row)

    def _height_of(self, row: Item) -> int:
        style = self._style
        if isinstance(row, Label) and not row.icon:
            return self._brush.px(style.line if row.text or row.value else style.line / 2)
        return self._brush.px(style.button)

    def _room_for_text(self, label: Label) -> int:
        value = min(self._measure(label.value + "  "), self._width * 2 // 3) if label.value else 0
        icon = self._brush.px(self._style.button + 6) if label.icon else 0
        return self._width - 2 * self._indent - value - icon

    def _after_icon(self, area: Rect, icon: Surface | None) -> Rect:
        if icon is None:
            return area
        self._brush.icon(icon, Rect(area.topleft, (area.height, area.height)).inflate(-4, -4))
        taken = area.height + self._brush.px(6)
        return Rect(area.left + taken, area.top, area.width - taken, area.height)

    def _label(self, area: Rect, label: Label) -> None:
        area, size = self._after_icon(area, label.icon), self._style.text
        self._brush.write(label.text, size, label.colour or theme.INK, midleft=area.midleft)
        if label.value:
            colour, width = label.colour or theme.ICE, self._width * 2 // 3
            self._brush.write(label.value, size, colour, width=width, midright=area.midright)

    def _gauge(self, area: Rect, gauge: Gauge) -> None:
        brush = self._brush
        value = brush.write(_value(gauge), self._style.text, theme.INK, topright=area.topright)
        width = value.left - area.left
        brush.write(gauge.text, self._style.text, theme.DIM, width=width, topleft=area.topleft)
        bar = Rect(area.left, value.bottom + brush.px(3), area.width, brush.px(8))
        brush.bar(bar, gauge)

    def _choice(self, area: Rect, choice: Choice) -> None:
        brush, size = self._brush, self._style.text
        colour = _button(brush, area, choice, theme.RAISED if self._style is COMPACT else None)
        inner = area.inflate(-2 * brush.px(MARGIN if self._style is not COMPACT else 8), 0)
        inner = self._after_icon(inner, choice.icon)
        value_colour = theme.ICE if colour == theme.INK else colour
        kept = min(self._measure(choice.text + "  "), inner.width // 2)
        arrow = brush.px(22) if choice.adjustable else 0
        room = inner.width - kept - 2 * arrow
        text = shorten(choice.value, room, self._measure, keep_end=choice.selected)
        value = brush.write(text, size, value_colour, midright=(inner.right - arrow, area.centery))
        if choice.adjustable:
            back = Rect(value.left - arrow, area.top, arrow, area.height)
            brush.write("<", size, value_colour, midleft=back.midleft)
            brush.write(">", size, value_colour, midright=inner.midright)
            brush.hotspots.append((back.inflate(arrow // 2, 0), choice.action + BACKWARDS))
        room = value.left - arrow - inner.left
        brush.write(choice.text, size, colour, width=room, midleft=inner.midleft)


def _button(brush: Brush, area: Rect, choice: Choice, resting: Colour | None) -> Colour:
    """Draws the face of a choice, and gives the colour to write on it in."""
    if not choice.enabled:
        brush.plate(area, theme.PLATE, edge=theme.RAISED)
        return theme.DIM
    brush.hotspots.append((area, choice.action))
    if choice.selected:
        brush.plate(area, theme.GOLD)
        return theme.NIGHT
    if resting:
        brush.plate(area, theme.EDGE if brush.is_pointed_at(area) else resting)
    return theme.INK


def _value(item: Item) -> str:
    return f"{item.value:g}" if isinstance(item, Gauge) else item.value


@lru_cache(maxsize=1)
def _dusk(size: Size) -> Surface:
    """Fades from the menu's colour, on the left, to nothing."""
    strip = Surface((size[0], 1), pygame.SRCALPHA)
    for x in range(size[0]):
        strip.set_at((x, 0), (*theme.NIGHT, round(255 * (1 - x / size[0]) ** 2)))
    return pygame.transform.scale(strip, size)
