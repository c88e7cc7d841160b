"""What a map's text says beyond the game that it makes: its comments, its order and its filters."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.vocabulary import BOTH_MODES, MODE_PREFIXES
from tuxarena.formats.xtux.events import Event
from tuxarena.formats.xtux.maps import FloorText, Map, Placement
from tuxarena.formats.xtux.readers.events import read_event
from tuxarena.formats.xtux.readers.lines import BadLineError, first_word
from tuxarena.formats.xtux.readers.sections import label_of
from tuxarena.formats.xtux.readers.text import NOT_BLANK, Line, Lines

T = TypeVar("T")
MODES = {prefix: mode for mode, prefix in MODE_PREFIXES.items() if prefix}


@dataclass(frozen=True, slots=True)
class Entry(Generic[T]):
    """What a line says, where it holds, and the comment above it."""

    value: T
    mode: str
    comment: str


@dataclass(slots=True)
class Outline:
    """A line that the game skips is kept as a comment."""

    events: list[Entry[Event]] = field(default_factory=list)
    texts: list[Entry[FloorText]] = field(default_factory=list)
    placements: list[Entry[Placement]] = field(default_factory=list)
    objective: dict[tuple[str, str], str] = field(default_factory=dict)
    """The values by mode and key."""
    comments: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Those that belong to no entry, by the label that they stand at, or "header" or "end"."""


def outline_of(map: Map, text: str) -> Outline:
    return _Reader(map).read(Lines.of(text))


class _Reader:
    def __init__(self, map: Map) -> None:
        self._map = map
        self._texts = {each.line: each for each in map.texts}
        self._placements = {
            each.line: each
            for setup in map.setups.values()
            for each in (*setup.spawn_points, *setup.placements)
        }
        self._outline = Outline()
        self._above: list[str] = []

    def read(self, lines: Lines) -> Outline:
        section = "header"
        for line in self._outside_grids(lines):
            if line.text.lstrip().startswith("#"):
                self._above.append(line.text)
            elif line.number > self._map.table_line and (label := label_of(line)):
                section = label
                self._file_comment(section)
            elif section == "header" and self._is_in_header(line):
                self._file_comment(section)
            elif not self._enter(section, line):
                self._above.append(f"# {line.text}")
        self._file_comment("end")
        return self._outline

    def _outside_grids(self, lines: Lines) -> Iterator[Line]:
        map = self._map
        grids = (map.base, map.objects, map.toplevel, map.symbols)
        written = (grid.line for grid in grids if grid.line > map.table_line)
        rows = {number for first in written for number in range(first, first + map.height)}
        return (line for line in lines.matching(NOT_BLANK) if line.number not in rows)

    def _is_in_header(self, line: Line) -> bool:
        return line.number <= self._map.table_line or line.text.strip() == self._map.author

    def _enter(self, section: str, line: Line) -> bool:
        """Tells whether the line means anything."""
        outline, text, mode = self._outline, line.text.strip(), BOTH_MODES
        if section != "TEXT" and text[0] in MODES:
            text, mode = text[1:].lstrip(), MODES[text[0]]
        if line.number in self._texts:
            outline.texts.append(self._entry(self._texts[line.number], mode))
        elif line.number in self._placements:
            outline.placements.append(self._entry(self._placements[line.number], mode))
        elif section == "EVENTMETA" and (event := _event(text)):
            outline.events.append(self._entry(event, mode))
        elif section == "OBJECTIVE" and text[:1].isalpha():
            self._set_objective(mode, *first_word(text))
        else:
            return False
        return True

    def _set_objective(self, mode: str, key: str, value: str) -> None:
        objective, key = self._outline.objective, key.lower()
        if mode == BOTH_MODES:
            for overridden in MODES.values():
                objective.pop((overridden, key), None)
        objective[mode, key] = value
        self._file_comment("OBJECTIVE")

    def _entry(self, value: T, mode: str) -> Entry[T]:
        comment, self._above = "\n".join(self._above), []
        return Entry(value, mode, comment)

    def _file_comment(self, section: str) -> None:
        self._outline.comments[section] += self._above
        self._above = []


def _event(text: str) -> Event | None:
    """The map itself lacks those that a later line replaces."""
    with suppress(BadLineError):
        return read_event(Line(1, text), Report(""))
    return None
