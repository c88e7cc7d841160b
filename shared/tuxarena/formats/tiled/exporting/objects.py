"""A map's events, entities and lettering as Tiled objects."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import astuple
from itertools import count, groupby
from typing import NamedTuple

from tuxarena.formats.tiled.exporting.nodes import properties
from tuxarena.formats.tiled.exporting.outline import Entry
from tuxarena.formats.tiled.exporting.palettes import Palettes, Stamp
from tuxarena.formats.tiled.tmx import Json
from tuxarena.formats.tiled.vocabulary import (
    AREA,
    ARGUMENTS,
    FONTS,
    LARGE_FONT,
    TARGET,
    ObjectId,
    Value,
    body_of,
    usual_flags,
)
from tuxarena.formats.xtux.events import Event, Trigger
from tuxarena.formats.xtux.maps import Arena, FloorText, Grid, Placement
from tuxarena.formats.xtux.tiles import NOTHING, TILE_PX, Cell

ColourOf = Callable[[str], tuple[int, ...] | None]
"""From `#RRGGBB` or an X11 name to red, green and blue."""
LETTER_WIDTH = 0.75
"""As a share of the font's size, with enough to spare that Tiled cuts nothing off."""


class Rectangle(NamedTuple):
    """In cells."""

    column: int
    row: int
    width: int = 1
    height: int = 1


def rectangles_in(grid: Grid) -> dict[str, list[Rectangle]]:
    """Each symbol's cells as rectangles, the largest first."""
    found: dict[str, list[Rectangle]] = defaultdict(list)
    growing: dict[tuple[str, int, int], int] = {}
    for row, text in enumerate(grid.rows):
        above, growing, column = growing, {}, 0
        for symbol, run in groupby(text):
            width, rectangles = len(list(run)), found[symbol]
            if (index := above.get((symbol, column, width))) is None:
                index = len(rectangles)
                rectangles.append(Rectangle(column, row, width, 0))
            rectangles[index] = rectangles[index]._replace(height=rectangles[index].height + 1)
            growing[symbol, column, width] = index
            column += width
    found.pop(NOTHING, None)
    return {s: sorted(each, key=lambda r: -r.width * r.height) for s, each in found.items()}


class Objects:
    """Makes the objects of one map, and gives each an id."""

    def __init__(self, arena: Arena, palettes: Palettes, colour_of: ColourOf) -> None:
        self._arena = arena
        self._palettes = palettes
        self._colour_of = colour_of
        self.ids = map(ObjectId, count(1))

    def entity(self, entry: Entry[Placement]) -> Json:
        placement = entry.value
        stamp = self._palettes.entities[placement.kind]
        width, height = stamp.size
        body_width, body_height = body_of(placement.kind, self._arena.kinds)
        x, y = placement.x + (body_width - width) / 2, placement.y + (body_height + height) / 2
        shape = {"gid": stamp.gid, "x": x, "y": y, "width": width, "height": height}
        values = {"direction": placement.heading, "speed": placement.speed} | _remarks(entry)
        return _object(next(self.ids), "", placement.kind, shape, values)

    def text(self, entry: Entry[FloorText]) -> Json:
        text, values = entry.value, _comment(entry.comment)
        font = FONTS.get(text.font, FONTS[LARGE_FONT])
        colour = f"#{bytes((self._colour_of(text.colour) or (255, 255, 255))[:3]).hex()}"
        if text.colour != colour:
            values["colour_name"] = f"{text.colour}={colour}"
        if text.font not in FONTS:
            values["font"] = text.font
        style = {
            "fontfamily": "Helvetica",
            "pixelsize": font.px,
            "bold": font.bold,
            "color": colour,
        }
        width, height = round(max(len(text.words), 1) * font.px * LETTER_WIDTH), font.px * 3 // 2
        shape = {"x": text.x, "y": text.y, "width": width, "height": height}
        return _object(
            next(self.ids), "", "", shape | {"text": {"text": text.words, **style}}, values
        )

    def events(self, entries: list[Entry[Event]]) -> Iterator[Json]:
        """An event lies on its largest rectangle, and AREA objects add the others."""
        rectangles = rectangles_in(self._arena.map.symbols)
        ids = [next(self.ids) for _ in entries]
        by_symbol = {entry.value.symbol: id for entry, id in zip(entries, ids, strict=True)}
        unused = [symbol for symbol in by_symbol if symbol not in rectangles]
        rectangles |= {symbol: [Rectangle(at, -2)] for at, symbol in enumerate(unused)}
        targets: dict[Cell, ObjectId] = defaultdict(self.ids.__next__)
        for entry, id in zip(entries, ids, strict=True):
            event = entry.value
            values = _settings(event) | _arguments(event, by_symbol, targets) | _remarks(entry)
            shape = self._shape(rectangles[event.symbol][0], event)
            yield _object(id, _name(event), event.type, shape, values)
        events = {entry.value.symbol: entry.value for entry in entries}
        for symbol, (first, *others) in rectangles.items():
            if symbol in events:
                yield from self._areas(others, {"event": by_symbol[symbol]}, events[symbol])
            else:
                yield from self._areas([first, *others], {"symbol": symbol}, None)
        for (column, row), id in targets.items():
            point = {"x": (column + 0.5) * TILE_PX, "y": (row + 0.5) * TILE_PX, "point": True}
            yield _object(id, "", TARGET, point, {})

    def _areas(
        self, rectangles: Iterable[Rectangle], values: Mapping[str, Value], event: Event | None
    ) -> Iterator[Json]:
        for rectangle in rectangles:
            yield _object(next(self.ids), "", AREA, self._shape(rectangle, event), values)

    def _shape(self, cells: Rectangle, event: Event | None) -> Json:
        """With the event's picture or, on one cell, its badge. A tile object stands on its y."""
        x, y, width, height = (side * TILE_PX for side in cells)
        stamp: Stamp | None = None
        if event:
            badge = self._palettes.events[event.type] if width == height == TILE_PX else None
            stamp = self._palettes.pictures.get(event.picture or "", badge)
        shape = {"x": x, "y": y, "width": width, "height": height}
        return shape | {"gid": stamp.gid, "y": y + height} if stamp else shape


def _object(id: ObjectId, name: str, type: str, shape: Json, values: Mapping[str, Value]) -> Json:
    return {
        "id": int(id),
        "name": name,
        "type": type,
        "visible": True,
        "properties": properties(values),
        **shape,
    }


def _name(event: Event) -> str:
    return f"{event.type.lower().replace('_', ' ')} {event.symbol}"


def _remarks(entry: Entry[Event] | Entry[Placement]) -> dict[str, Value]:
    return {"mode": entry.mode} | _comment(entry.comment)


def _comment(comment: str) -> dict[str, Value]:
    return {"comment": comment} if comment else {}


def _settings(event: Event) -> dict[str, Value]:
    lock = event.lock
    return {
        "symbol": event.symbol,
        **{flag: getattr(event, flag) for flag in usual_flags(event.type)},
        "lock": f"KEY{'>' if lock.above else '='}{lock.key}" if lock else "",
        "picture": event.picture or "",
    }


def _arguments(
    event: Event, by_symbol: Mapping[str, ObjectId], targets: Mapping[Cell, ObjectId]
) -> dict[str, Value]:
    values = dict(zip(ARGUMENTS[event.type], astuple(event.effect), strict=True))
    if isinstance(event.effect, Trigger):
        values["target"] = by_symbol.get(event.effect.target, ObjectId())
        if not values["target"]:
            values["target_symbol"] = event.effect.target
    elif "target" in values:
        values["target"] = targets[values["target"]]
    return values
