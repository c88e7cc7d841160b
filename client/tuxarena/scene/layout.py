"""Laying panels out, whether in pixels or in characters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from tuxarena.scene.display import Clicked, Event, Hovered, KeyDown
from tuxarena.scene.geometry import Point, Viewport
from tuxarena.scene.panels import Choice, Item, Label
from tuxarena.text import printable

LONGEST_TEXT = 600
SIDE_COLUMNS = 28
Measure = Callable[[str], int]


class Layout(NamedTuple):
    """Where everything in a frame went."""

    world: Rect
    view: Viewport
    hotspots: Sequence[tuple[Rect, str | None]]
    """Back to front, each with its action, or None if it only hides what lies behind."""
    pixels_per_row: int = 1

    def to_world(self, place: Point) -> Point:
        x, y = place[0] - self.world.left + 0.5, place[1] - self.world.top + 0.5
        return self.view.to_world((x, y * self.pixels_per_row))

    def covers(self, place: Point) -> bool:
        """Whether a panel lies there."""
        return any(area.collidepoint(place) for area, _ in self.hotspots)

    def point(self, place: Point, button: str | None) -> Iterator[Event]:
        """What it means for the mouse to move to a place, or to have a button pressed there."""
        found = (action for area, action in reversed(self.hotspots) if area.collidepoint(place))
        action = next(found, None)
        if action and button in (None, "mouse-left"):
            yield Clicked(action) if button else Hovered(action)
        elif button and not self.covers(place):
            yield KeyDown(button)


def side_columns(columns: int) -> int:
    """How many of a terminal's columns its side panels take."""
    return min(SIDE_COLUMNS, columns // 2)


def wrap(text: str, width: int, measure: Measure) -> list[str]:
    """Printable lines no wider than `width`, broken between words where they can be."""
    lines = [""]
    for word in printable(text[:LONGEST_TEXT]).split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if measure(joined) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if lines[-1] and measure(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def shorten(text: str, width: int, measure: Measure, *, keep_end: bool = False) -> str:
    """Printable, and cut with an ellipsis if it is wider than `width`."""
    text = printable(text[:LONGEST_TEXT])
    if measure(text) <= width:
        return text
    while text and measure(text + "…") > width:
        text = text[1:] if keep_end else text[:-1]
    if not text:
        return ""
    return "…" + text if keep_end else text + "…"


def rows_of(
    items: Sequence[Item], room_for: Callable[[Label], int], measure: Measure
) -> list[Item]:
    """The items, with each label that is too long for its room as several of one line."""

    def lines(label: Label) -> Iterator[Label]:
        first, *rest = wrap(label.text, room_for(label), measure)
        yield replace(label, text=first)
        yield from (Label(line, colour=label.colour, pinned=label.pinned) for line in rest)

    return [row for item in items for row in (lines(item) if isinstance(item, Label) else [item])]


def columns_of(
    rows: Sequence[Item], height_of: Callable[[Item], int], room: int, most_columns: int = 1
) -> list[Sequence[Item]]:
    """The rows that fit. Choices scroll to the selected one; plain text runs on in columns."""
    if any(isinstance(row, Choice) for row in rows):
        pinned = [row for row in rows if isinstance(row, Label) and row.pinned]
        top = _fitting(pinned, height_of, room * 2 // 3)
        return [[*top, *_scrolled(rows[len(pinned) :], height_of, room - sum(map(height_of, top)))]]
    total, tallest = sum(map(height_of, rows)), max(map(height_of, rows), default=0)
    count = min(-(-total // max(room, 1)), most_columns)
    if count > 1:
        room = min(room, total // count + tallest)
    columns: list[Sequence[Item]] = []
    while rows and len(columns) < most_columns:
        columns.append(_fitting(rows, height_of, room))
        rows = rows[len(columns[-1]) :]
    return columns or [()]


def _scrolled(rows: Sequence[Item], height_of: Callable[[Item], int], room: int) -> Sequence[Item]:
    choices = [(at, row) for at, row in enumerate(rows) if isinstance(row, Choice)]
    wanted = [at for at, row in choices if row.anchor] or [
        at for at, row in choices if row.selected
    ]
    # The row after it shows too, so that one can see that there is more.
    up_to_wanted = rows[: wanted[-1] + 2] if wanted else []
    first = len(up_to_wanted) - len(_fitting(up_to_wanted[::-1], height_of, room))
    return _fitting(rows[first:], height_of, room)


def _fitting(rows: Sequence[Item], height_of: Callable[[Item], int], room: int) -> Sequence[Item]:
    return rows[: sum(bottom <= room for bottom in accumulate(map(height_of, rows)))]
