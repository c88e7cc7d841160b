"""Cutting the body of a map file into its sections."""

import re
from collections import Counter
from dataclasses import dataclass

from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.maps import Grid
from tuxarena.formats.xtux.readers.lines import Line, meaningful
from tuxarena.formats.xtux.tiles import NOTHING
from tuxarena.text import counted, quoted, suggestion

NEEDED = ("BASE", "OBJECT")
SPARSE = ("OBJECT", "TOPLEVEL", "EVENT")
"""The grids whose cells may be empty."""
GRIDS = ("BASE", *SPARSE)
LISTS = ("EVENTMETA", "TEXT", "ENTITY", "OBJECTIVE")
LABELS = GRIDS + LISTS
OLDEST_EVENT = re.compile(r"[$%]?TELEPORT\s+\S", re.IGNORECASE)
EMPTY_CELLS = str.maketrans(dict.fromkeys("-\t\N{NO-BREAK SPACE}", NOTHING))


@dataclass(slots=True)
class Section:
    label: str
    line: int
    body: list[Line]


def label_of(line: Line) -> str | None:
    word = line.text.strip().upper()
    return word if word in LABELS else None


def split_sections(lines: list[Line], width: int, height: int, report: Report) -> list[Section]:
    """The sections in the order of the file. Lines before the first label are reported."""
    labels = Counter(map(label_of, lines))
    sections = [Section("", 1, [])]
    for index, line in enumerate(lines):
        label, section = label_of(line), sections[-1]
        rows_due = height - len(section.body) if section.label in GRIDS else 0
        if label is None or _is_row(lines, index, rows_due, width, labels):
            section.body.append(line)
        else:
            sections.append(Section(label, line.number, []))
    _report_stray(sections[0].body, "the header", report)
    return sections[1:]


def _is_row(
    lines: list[Line], index: int, rows_due: int, width: int, labels: Counter[str | None]
) -> bool:
    """Whether a line that spells a label is a row of the grid, or follows a grid cut short."""
    if rows_due <= 0:
        return False
    rows = lines[index : index + rows_due]
    if len(rows) < rows_due or any(len(row.text.rstrip()) > width for row in rows):
        return False
    label = label_of(rows[0])
    if labels[label] > 1:
        return True
    after = (lines[later] for later in range(index + rows_due, len(lines)))
    following = next((line for line in after if line.text.strip()), None)
    ends_there = following is None or label_of(following) is not None
    return ends_there and label not in NEEDED and len(rows[0].text) >= width


def is_oldest_event_list(section: Section) -> bool:
    """The first maps listed their teleports under EVENT, where later ones have a grid."""
    first = next(meaningful(section.body), None)
    return section.label == "EVENT" and bool(first and OLDEST_EVENT.match(first.text))


def restore_trimmed_end(sections: list[Section], width: int, height: int, report: Report) -> None:
    """Put back the blank rows that an editor took off the end of the file.

    A file that was cut short looks much the same, but has lost its ENTITY section too, or has a
    grid whose rows are written out in full.
    """
    if all(section.label != "ENTITY" for section in sections):
        return
    last = sections[-1]
    missing, end = height - len(last.body), last.line + len(last.body)
    if last.label not in SPARSE or missing <= 0 or is_oldest_event_list(last):
        return
    if not last.body and last.label not in NEEDED:
        return
    if not last.body or any(" " in row.text[:width].ljust(width) for row in last.body):
        report.warning(
            end,
            f"the file ends {counted(missing, 'row')} before {last.label} does, so the rest is "
            "taken as empty; start empty rows with '-', which editors do not trim",
        )
        last.body += [Line(end, "")] * missing


def empty_grid(width: int, height: int) -> Grid:
    return Grid((NOTHING * width,) * height)


def read_grid(section: Section, width: int, height: int, report: Report) -> Grid:
    """A grid of the map's size, whatever was wrong with its rows."""
    label, rows = section.label, section.body[:height]
    if len(rows) < height:
        if label not in NEEDED and not any(meaningful(rows)):
            return empty_grid(width, height)
        report.error(
            section.line + len(rows),
            f"{label} ends after {counted(len(rows), 'row')}, but the map is {height} high; "
            f"add row {len(rows) + 1} from column 1 on, or correct the height",
        )
    after = f"the {counted(height, 'row')} of {label}"
    if gap := next((row for row in rows if not row.text), None):
        after += f" (the empty line {gap.number} counts as one)"
    _report_stray(section.body[height:], after, report)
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


def _report_stray(lines: list[Line], after: str, report: Report) -> None:
    if stray := list(meaningful(lines)):
        hint = suggestion(stray[0].text.strip(), LABELS)
        report.warning(
            stray[0].number,
            f"{counted(len(stray), 'line')} ignored after {after}, "
            f"starting with {quoted(stray[0].text)}{hint}",
        )
