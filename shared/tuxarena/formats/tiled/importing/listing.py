"""The text of an XTux map, each line of which remembers the place in Tiled that it came from."""

import re
from collections.abc import Iterable

from tuxarena.formats.problems import Problem, Report
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.vocabulary import BOTH_MODES, MODE_PREFIXES
from tuxarena.formats.xtux.readers.lines import no_such

Line = tuple[str, Place]

PREFIXES = {mode.upper(): prefix for mode, prefix in MODE_PREFIXES.items()}
PREFIXES |= {prefix: prefix for prefix in MODE_PREFIXES.values()}
IN_TILED_WORDS = {
    "line skipped": "left out",
    "under ENTITY, add a line like 'SPAWN 64 64 0 0'": "add an object of the type SPAWN",
    "add more SPAWN lines": "add more objects of the type SPAWN",
    "or an OBJECTIVE": "or set the property 'objective.type' to ELIMINATE_CLASS",
    "add one under ENTITY": "add one",
    "add a line for it under EVENTMETA": "point its AREA at an event",
    "put it in the EVENT grid": "move it onto the map",
    "add KEY=1 after the flags on": "set 'lock' to KEY=1 on",
    "remove the line or its '%'": "remove it, or change its 'mode'",
    "give a column and a row in tiles, counting from 0": "move it onto the map",
    "choose an open tile, counting from 0": "move it to open floor",
}
"""The readers and the checks give their remedies for a text file."""
OTHER_LINE = re.compile(r"\bline (\d+)$")
COLUMN = re.compile(r" in column (\d+)")


class Listing:
    def __init__(self, whole: Place) -> None:
        self._whole = whole
        self._lines: list[Line] = []
        self._rows: dict[int, int] = {}
        """Which row of its grid a line is, by the line's number."""

    @property
    def text(self) -> str:
        return "".join(f"{text}\n" for text, _ in self._lines)

    def add(self, lines: Iterable[Line]) -> None:
        self._lines += lines

    def add_grid(self, rows: Iterable[str], place: Place) -> None:
        for row, text in enumerate(rows):
            self._lines.append((text, place))
            self._rows[len(self._lines)] = row

    def located(self, problem: Problem) -> Problem:
        """A problem of the text, as one of the Tiled file."""
        place, message = self._place_of(problem.line), problem.message
        if problem.line in self._rows and (column := COLUMN.search(message)):
            place = place.at_cell(int(column[1]) - 1, self._rows[problem.line])
            message = message.replace(column[0], "")
        for words, in_tiled in IN_TILED_WORDS.items():
            message = message.replace(words, in_tiled)
        message = OTHER_LINE.sub(lambda line: self._place_of(int(line[1])).label, message)
        return place.problem(problem.severity, message)

    def _place_of(self, line: int) -> Place:
        return self._lines[line - 1][1] if 1 <= line <= len(self._lines) else self._whole


def comment_lines(comment: str, place: Place) -> list[Line]:
    lines = comment.splitlines()
    return [(line if line.lstrip().startswith("#") else f"# {line}", place) for line in lines]


def lines_for(thing: MapObject, fields: Iterable[object], report: Report) -> list[Line]:
    """An object's line, after its comment and behind its mode's prefix."""
    mode = thing.values.get("mode", BOTH_MODES)
    prefix = PREFIXES.get(mode.strip().upper())
    if prefix is None:
        thing.place.warn(report, f"it is in both modes: {no_such('mode', mode, MODE_PREFIXES)}")
    text = " ".join(filter(None, (one_line(str(field)) for field in fields)))
    comment = comment_lines(thing.values.get("comment", ""), thing.place)
    return [*comment, (f"{prefix or ''}{text}", thing.place)]


def one_line(text: str) -> str:
    return " ".join(text.strip().splitlines())


def one_word(text: str) -> str:
    """So that a mistyped value is reported, and does not spill into the next field."""
    return "_".join(text.split())
