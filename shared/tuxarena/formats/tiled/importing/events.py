"""From event objects to the EVENT grid and its EVENTMETA lines."""

from collections.abc import Hashable, Iterator, Sequence

from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.importing.keys import EMPTY, free_keys, rows_of
from tuxarena.formats.tiled.importing.listing import Line, lines_for, one_word
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.vocabulary import ARGUMENTS, Value, usual_flags
from tuxarena.formats.xtux.readers.lines import BadLineError
from tuxarena.text import quoted

YES, NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0")


class Events:
    """Each object is an event of its own, but those on the very same cells share a symbol."""

    def __init__(
        self,
        map: TiledMap,
        events: Sequence[tuple[str, MapObject]],
        areas: Sequence[MapObject],
        report: Report,
    ) -> None:
        self._map = map
        self._report = report
        self._by_id = {str(each.own.id): each for each in map.objects if each.own.id}
        self._runs = {each: map.runs_under(each) for each in (*(e for _, e in events), *areas)}
        self._symbols = self._chosen_symbols([each for _, each in events], areas)
        for area in areas:
            event = self._pointed_at(area, "event")
            if symbol := self._symbols.get(event) if event else _wanted_symbol(area):
                self._symbols[area] = symbol
            else:
                area.place.warn(report, "left out: point its 'event' at an event")
        self.lines = list(self._lines(events))

    def grid(self) -> list[str]:
        cells = [EMPTY] * self._map.cells
        owners = {symbol: thing for thing, symbol in reversed(self._symbols.items())}
        for thing, symbol in self._symbols.items():
            covered: set[str] = set()
            for run in self._runs[thing]:
                covered.update(cells[self._map.slice_of(run)])
                cells[self._map.slice_of(run)] = [symbol] * len(run.columns)
            if others := covered - {EMPTY, symbol}:
                other = owners[min(others)].place.label
                thing.place.warn(self._report, f"it takes cells from {other}: a cell has one event")
        return rows_of(cells, self._map.width)

    def _lines(self, events: Sequence[tuple[str, MapObject]]) -> Iterator[Line]:
        for type, thing in events:
            try:
                yield from lines_for(thing, self._fields(type, thing), self._report)
            except BadLineError as error:
                thing.place.warn(self._report, f"left out: {error}")
                self._runs[thing] = ()

    def _chosen_symbols(
        self, events: list[MapObject], areas: Sequence[MapObject]
    ) -> dict[MapObject, str]:
        """The one that an event asks for, unless it is a copy of an event that has it already."""
        unknown_targets = (each.values.get("target_symbol", "") for each in events)
        free = free_keys({*map(_wanted_symbol, (*events, *areas)), *unknown_targets})
        by_cells: dict[Hashable, str] = {}
        symbols: dict[MapObject, str] = {}
        taken = {""}
        for event in sorted(events, key=lambda each: each.own.id):
            wanted = _wanted_symbol(event)
            cells = self._runs[event] or wanted or event
            if cells not in by_cells:
                by_cells[cells] = next(free, "") if wanted in taken else wanted
                if not by_cells[cells]:
                    raise event.place.error("no symbol is left for it; use fewer events")
                taken.add(wanted)
            symbols[event] = by_cells[cells]
        return symbols

    def _fields(self, type: str, thing: MapObject) -> list[str]:
        flags = ["y" if _flag(thing, *usual) else "n" for usual in usual_flags(type).items()]
        lock = "".join(thing.values.get("lock", "").upper().split()).removeprefix("KEY")
        picture = one_word(thing.values.get("picture", "")).strip("<>")
        return [
            type,
            self._symbols[thing],
            *flags,
            lock and f"KEY{'' if lock[0] in '=>' else '='}{lock}",
            picture and f"<{picture}>",
            *(self._argument(type, thing, *each) for each in ARGUMENTS[type].items()),
        ]

    def _argument(self, type: str, thing: MapObject, name: str, default: Value) -> str:
        match name:
            case "target":
                return self._target(type, thing)
            case "on":
                return "1" if _flag(thing, name, bool(default)) else "0"
            case "starts_on":
                return "y" if _flag(thing, name, bool(default)) else "n"
            case "text" | "map":
                return thing.values.get(name, "")
        return one_word(thing.values.get(name, "")) or str(default)

    def _target(self, type: str, thing: MapObject) -> str:
        target = self._pointed_at(thing, "target")
        if type == "TRIGGER":
            symbol = self._symbols.get(target) if target else thing.values.get("target_symbol")
            if not symbol:
                raise BadLineError("a TRIGGER needs a property 'target' that points at an event")
            return symbol
        if target is None:
            raise BadLineError(f"a {type} needs a property 'target' that points at an object")
        return "{} {}".format(*target.cell)

    def _pointed_at(self, thing: MapObject, name: str) -> MapObject | None:
        return self._by_id.get(thing.values.get(name, "").strip())


def _wanted_symbol(thing: MapObject) -> str:
    symbol = thing.values.get("symbol", "").strip()
    return symbol if len(symbol) == 1 else ""


def _flag(thing: MapObject, name: str, default: bool) -> bool:
    word = thing.values.get(name, "").strip().lower()
    if word and word not in (*YES, *NO):
        raise BadLineError(f"{quoted(name)} must be true or false, not {quoted(word)}")
    return word in YES if word else default
