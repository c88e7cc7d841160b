"""Reading a map file by itself, without the files that it names."""

import re
from collections.abc import Iterable
from functools import partial
from importlib.resources.abc import Traversable
from itertools import islice
from typing import NamedTuple

from tuxarena.formats.files import read_text
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xml import line_of, read_xml
from tuxarena.formats.xtux.maps import FloorText, Grid, Map
from tuxarena.formats.xtux.readers.lines import (
    BadLineError,
    number,
    read_lines,
    skipping_if_bad,
    whole,
)
from tuxarena.formats.xtux.readers.sections import (
    GRIDS,
    NEEDED,
    Section,
    Sections,
    empty_grid,
    is_oldest_event_list,
    label_of,
    read_grid,
    restore_trimmed_end,
)
from tuxarena.formats.xtux.readers.setups import read_setups
from tuxarena.formats.xtux.readers.text import Line, Lines
from tuxarena.text import quoted

MAX_SIDE_TILES = 1024
SIZE = re.compile(r"\s*([+-]?[0-9]+)\s+([+-]?[0-9]+)(?!\S)")
FLOOR_TEXT = re.compile(r"\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s?(.*)")
HEADER = "a map starts with its title, its width and height, its table and its author, a line each"


class Header(NamedTuple):
    title: str
    width: int
    height: int
    table: Line
    author: str
    last_line: Line


def read_map(file: Traversable) -> Reading[Map]:
    """Read an XTux map in both modes. The names in it are not looked up."""
    return read_lines(file, partial(_map, file))


def starts_as_map(file: Traversable) -> bool:
    """Whether it has a width and a height where a header has them."""
    lines = Lines.of(read_text(file).value or "")
    return any(SIZE.match(line.text) for line in islice(lines.meaningful(), 2))


def _map(file: Traversable, lines: Lines, report: Report) -> Map | None:
    header = _header(file, lines, report)
    if header is None:
        return None
    width, height = header.width, header.height
    sections = Sections(lines.after(header.last_line), width, height, report)
    restore_trimmed_end(sections, width, height, report)
    grids = _grids(sections.grids, width, height, report)
    if "EVENT" not in sections.labels:
        for line in islice(sections.listed("EVENTMETA"), 1):
            report.error(line.number, "events need an EVENT grid to say where they are; add one")
    return Map(
        title=header.title,
        author=header.author,
        width=width,
        height=height,
        table=header.table.text.strip(),
        base=grids["BASE"],
        objects=grids["OBJECT"],
        toplevel=grids["TOPLEVEL"],
        symbols=grids["EVENT"],
        texts=_floor_texts(sections.listed("TEXT"), report),
        setups=read_setups(sections, grids["EVENT"], report),
        table_line=header.table.number,
    )


def _header(file: Traversable, lines: Lines, report: Report) -> Header | None:
    head = list(islice(lines.meaningful(), 4))
    if len(head) > 1 and SIZE.fullmatch(head[0].text.rstrip()) and not SIZE.match(head[1].text):
        head = [Line(1, ""), *head[:3]]
    size = SIZE.match(head[1].text) if len(head) > 1 else None
    if size is None:
        _report_no_size(file, head, report)
        return None
    if len(head) < 3 or label_of(head[2]):
        report.error(head[1].number, f"the name of the tile table is missing: {HEADER}")
        return None
    try:
        width = whole(size[1], "the width in tiles", 1, MAX_SIDE_TILES)
        height = whole(size[2], "the height in tiles", 1, MAX_SIDE_TILES)
    except BadLineError as error:
        report.error(head[1].number, str(error))
        return None
    title, table = head[0].text.strip(), head[2]
    if len(head) < 4 or label_of(head[3]):
        return Header(title, width, height, table, "", table)
    return Header(title, width, height, table, head[3].text.strip(), head[3])


def _report_no_size(file: Traversable, head: list[Line], report: Report) -> None:
    if file.name.lower().endswith(".xml") or (head and head[0].text.lstrip().startswith("<")):
        if (root := report.include(read_xml(file))) is not None:
            report.error(line_of(root), "this is XML, but its root element fits no game")
    elif not head:
        report.error(1, f"the file is empty: {HEADER}")
    elif len(head) == 1:
        report.error(head[0].number, f"the file ends after one line: {HEADER}")
    else:
        report.error(
            head[1].number,
            f"expected a width and height such as '20 12', not {quoted(head[1].text)}: {HEADER}",
        )


def _grids(sections: list[Section], width: int, height: int, report: Report) -> dict[str, Grid]:
    grids: dict[str, Grid] = {}
    for section in sections:
        if is_oldest_event_list(section):
            report.warning(
                section.line,
                "these events are in a form too old to read, and are left out; "
                "draw their symbols in a grid here, and define them under EVENTMETA",
            )
        elif section.label in grids:
            report.warning(section.line, f"a second {section.label} grid is ignored; remove one")
        elif section.label in GRIDS:
            grids[section.label] = read_grid(section, width, height, report)
    for label in NEEDED:
        if label not in grids:
            report.error(1, f"the map has no {label} grid; add the line {label} and its rows")
    unwritten = dict.fromkeys(GRIDS, empty_grid(width, height)) | {"BASE": Grid(("",) * height)}
    return unwritten | grids


def _floor_texts(lines: Iterable[Line], report: Report) -> tuple[FloorText, ...]:
    texts = []
    for line in lines:
        with skipping_if_bad(line, report):
            fields = FLOOR_TEXT.match(line.text.rstrip())
            if fields is None:
                raise BadLineError("a TEXT line has an x, a y, a colour, a font and the words")
            x, y = int(number(fields[1], "x")), int(number(fields[2], "y"))
            font = whole(fields[4], "the font")
            texts.append(FloorText(x, y, fields[3], font, fields[5], line.number))
    return tuple(texts)
