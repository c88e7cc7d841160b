"""Cutting the body of a map file into its sections."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.maps import Grid
from tuxarena.formats.xtux.readers.lines import MAX_PROBLEMS
from tuxarena.formats.xtux.readers.text import MEANINGFUL, NOT_BLANK, Line, Lines
from tuxarena.formats.xtux.tiles import NOTHING
from tuxarena.text import counted, quoted, suggestion

NEEDED = ("BASE", "OBJECT")
SPARSE = ("OBJECT", "TOPLEVEL", "EVENT")
"""The grids whose cells may be empty."""
GRIDS = ("BASE", *SPARSE)
LISTS = ("EVENTMETA", "TEXT", "ENTITY", "OBJECTIVE")
LABELS = GRIDS + LISTS
LABEL = re.compile(rf"^[^\S\n]*+(?:{'|'.join(LABELS)})[^\S\n]*+\n", re.MULTILINE | re.IGNORECASE)
OLDEST_EVENT = re.compile(r"[$%]?TELEPORT\s+\S", re.IGNORECASE)
COMMENT = re.compile(r"\s*+(?:(?:#++|//|;)\s[\W\d]*+|(?:#|//)[^\W\d_])[^\W\d_]")
NO_COMMENTS_IN_GRIDS = "a grid cannot hold a comment; move it above the grid's label"
EMPTY_CELLS = str.maketrans(dict.fromkeys("-\t\N{NO-BREAK SPACE}", NOTHING))


@dataclass(slots=True)
class Section:
    label: str
    line: int
    body: Lines
    trimmed: int = 0
    """The blank rows that it lost at the end of the file."""


def label_of(line: Line) -> str | None:
    word = line.text.strip().upper()
    return word if word in LABELS else None


def is_comment(row: str) -> bool:
    """Whether a line of a grid starts as a comment does, has words, and ends in no wall."""
    return bool(COMMENT.match(row)) and not row.rstrip().endswith("#")


class Sections:
    """The sections of a map. Lines before the first label are reported."""

    def __init__(self, lines: Lines, width: int, height: int, report: Report) -> None:
        self.grids: list[Section] = []
        self.labels: set[str] = set()
        self.last = Section("", 1, lines)
        self._lines = lines
        self._lists = {label: array("l") for label in LISTS}
        """The start, end and first line number of each part, of which there may be millions."""
        counts = cache(lambda: Counter(map(label_of, lines.matching(LABEL))))
        rows = None
        for line in lines.matching(LABEL):
            label = label_of(line)
            if label is None or (rows and rows.include(line, counts)):
                continue
            self.last.body = self.last.body.before(line)
            self._finish(self.last, report)
            self.last = Section(label, line.number, lines.after(line))
            rows = _Rows(self.last.body, width, height) if label in GRIDS else None
            if len(self.grids) > len(GRIDS) + MAX_PROBLEMS:
                break  # each surplus grid is a problem, so reading will stop among these
        self._finish(self.last, report)

    def listed(self, label: str) -> Iterator[Line]:
        """The meaningful lines of every section that has one of the labels in LISTS."""
        numbers = iter(self._lists[label])
        for start, end, first in zip(numbers, numbers, numbers, strict=True):
            yield from Lines(self._lines.text, start, end, first).meaningful()

    def _finish(self, section: Section, report: Report) -> None:
        body = section.body
        self.labels.add(section.label)
        if section.label in GRIDS:
            self.grids.append(section)
        elif not section.label:
            _report_stray(body, "the header", report)
        elif body.start < body.end:
            self._lists[section.label].extend((body.start, body.end, body.first_number))


class _Rows:
    """The lines that would be a grid's rows, if no label cut it short."""

    def __init__(self, rest: Lines, width: int, height: int) -> None:
        self._rest, self._width, self._height = rest, width, height
        self._last_number = rest.first_number + height - 1

    def include(self, line: Line, counts: Callable[[], Counter[str | None]]) -> bool:
        """Whether a line that spells a label is a row of the grid, or follows a grid cut short."""
        if line.number > self._last_number or line.number <= self._last_misfit:
            return False
        if counts()[label_of(line)] > 1:
            return True
        *_, last = islice(self._rest, self._height)
        following = next(self._rest.after(last).matching(NOT_BLANK), None)
        ends_there = following is None or label_of(following) is not None
        return ends_there and label_of(line) not in NEEDED and len(line.text) >= self._width

    @cached_property
    def _last_misfit(self) -> int:
        """The number of the last line that is missing or too long, or 0."""
        rows = list(islice(self._rest, self._height))
        if len(rows) < self._height:
            return self._last_number
        return max((row.number for row in rows if len(row.text.rstrip()) > self._width), default=0)


def is_oldest_event_list(section: Section) -> bool:
    """The first maps listed their teleports under EVENT, where later ones have a grid."""
    first = next(section.body.meaningful(), None)
    return section.label == "EVENT" and bool(first and OLDEST_EVENT.match(first.text))


def restore_trimmed_end(sections: Sections, width: int, height: int, report: Report) -> None:
    """Put back the blank rows that an editor took off the end of the file.

    A file that was cut short looks much the same, but has lost its ENTITY section too, or has a
    grid whose rows are written out in full.
    """
    last = sections.last
    if "ENTITY" not in sections.labels or last.label not in SPARSE:
        return
    rows = list(islice(last.body, height))
    missing, end = height - len(rows), last.line + len(rows)
    if not missing or is_oldest_event_list(last) or not (rows or last.label in NEEDED):
        return
    if not rows or any(" " in row.text[:width].ljust(width) for row in rows):
        report.warning(
            end,
            f"the file ends {counted(missing, 'row')} before {last.label} does, so the rest is "
            "taken as empty; start empty rows with '-', which editors do not trim",
        )
        last.trimmed = missing


def empty_grid(width: int, height: int) -> Grid:
    return Grid((NOTHING * width,) * height)


def read_grid(section: Section, width: int, height: int, report: Report) -> Grid:
    """A grid of the map's size, whatever was wrong with its rows."""
    label, rows = section.label, list(islice(section.body, height))
    if label == "BASE" and _report_comments(rows, width, report):
        return Grid(("",) * height)
    rest = section.body.after(rows[-1]) if rows else section.body
    rows += [Line(section.line + len(rows), "")] * section.trimmed
    if len(rows) < height:
        if label not in NEEDED and not any(section.body.meaningful()):
            return empty_grid(width, height)
        report.error(
            section.line + len(rows),
            f"{label} ends after {counted(len(rows), 'row')}, but the map is {height} high; "
            f"add row {len(rows) + 1} from column 1 on, or correct the height",
        )
    after = f"the {counted(height, 'row')} of {label}"
    if gap := next((row for row in rows if not row.text), None):
        after += f" (the empty line {gap.number} counts as one)"
    elif note := next((row for row in rows if is_comment(row.text)), None):
        after += f" (the comment on line {note.number} counts as one)"
    _report_stray(rest, after, report, row_width=width)
    if long := [row for row in rows if row.text[width:].strip()]:
        others = f", here and in {counted(len(long) - 1, 'other row')}" if long[1:] else ""
        report.warning(long[0].number, f"{label} is ignored past column {width}{others}")
    texts = [row.text[:width] for row in rows] + [""] * (height - len(rows))
    if label == "BASE":
        _report_short(rows, width, report)
        return Grid(tuple(texts), section.line + 1)
    _report_tabs(label, rows, width, report)
    filled = (text.translate(EMPTY_CELLS).ljust(width, NOTHING) for text in texts)
    return Grid(tuple(filled), section.line + 1)


def _report_comments(rows: list[Line], width: int, report: Report) -> bool:
    """Whether BASE has any. A row that is full and has no blank is never taken for one."""
    unfit = (row for row in rows if len(row.text) < width or " " in row.text[:width])
    comments = [row for row in unfit if is_comment(row.text)]
    for row in comments:
        report.error(row.number, NO_COMMENTS_IN_GRIDS)
    return bool(comments)


def _report_short(rows: list[Line], width: int, report: Report) -> None:
    short = [row for row in rows if len(row.text) < width]
    for row in short[:1] if len(short) == len(rows) else short:
        subject = "every BASE row is short: this one" if len(short) == len(rows) else "the BASE row"
        report.error(
            row.number,
            f"{subject} has no key in column {len(row.text) + 1}, but the map is {width} wide; "
            "fill it up, or correct the width",
        )


def _report_tabs(label: str, rows: list[Line], width: int, report: Report) -> None:
    """Nobody can tell how many cells a tab stands for, unless the row ends with it."""
    for row in rows:
        if column := row.text.rstrip().find("\t", 0, width) + 1:
            report.error(row.number, f"{label} has a tab in column {column}; use spaces or '-'")


def _report_stray(lines: Lines, after: str, report: Report, row_width: int = 0) -> None:
    stray = lines.matching(_stray_line(row_width)) if row_width else lines.meaningful()
    if first := next(stray, None):
        hint = suggestion(first.text.strip(), LABELS)
        report.warning(
            first.number,
            f"{counted(1 + sum(1 for _ in stray), 'line')} ignored after {after}, "
            f"starting with {quoted(first.text)}{hint}",
        )


def _stray_line(width: int) -> re.Pattern[str]:
    """After a grid, what starts with '#' is one more row if it is as wide, and is not a word."""
    row = rf"(?!#[^\W\d_]{{3}}\w*+$)#\S{{{width - 1}}}[^\S\n]*+\n"
    return re.compile(rf"^(?:{row})|{MEANINGFUL.pattern}", re.MULTILINE)
