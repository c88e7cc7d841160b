"""Reading a tile table."""

from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.readers.lines import first_image, first_word, no_such, read_lines
from tuxarena.formats.xtux.readers.text import NOT_BLANK, Line, Lines
from tuxarena.formats.xtux.tiles import Clip, Table, Tile
from tuxarena.text import quoted

NO_COMMENTS = "'#' is a key in a table; to write a comment, start the line with a space"


def read_table(file: Traversable) -> Reading[Table]:
    """Read an XTux tile table."""
    return read_lines(file, _table)


def _table(lines: Lines, report: Report) -> Table:
    base: dict[str, Tile] = {}
    objects: dict[str, Tile] = {}
    tiles = base
    for line in lines.matching(NOT_BLANK):
        if line.text.upper().startswith("BASE") or line.text.upper().strip() == "BASE":
            tiles = base
        elif line.text.upper().startswith("OBJECT") or line.text.upper().strip() == "OBJECT":
            tiles = objects
        elif line.text[:1].strip():
            _enter(line, tiles, report)
        elif len(words := line.text.split(maxsplit=3)) in (2, 3) and words[-1] in Clip.__members__:
            report.warning(line.number, "line skipped: a tile's key must be in column one")
    return Table(base, objects)


def _enter(line: Line, tiles: dict[str, Tile], report: Report) -> None:
    key, (image, rest) = line.text[0], first_image(line.text[1:])
    if not image:
        report.warning(line.number, "line skipped: write a key, an image name and a clip level")
        return
    clip, _ = first_word(rest)
    if clip.upper() not in Clip.__members__:
        fault = no_such("clip level", clip, Clip.__members__) if clip else "add a clip level"
        if key == "#" and "." not in image:
            fault = NO_COMMENTS
        report.warning(line.number, f"the key {quoted(key)} counts as NOCLIP: {fault}")
    level = Clip.__members__.get(clip.upper(), Clip.NOCLIP)
    tiles[key] = Tile(image, level, line.number, tiles[key].line if key in tiles else None)
