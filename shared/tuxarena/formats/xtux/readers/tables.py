"""Reading a tile table."""

import re
from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.readers.lines import first_image, first_word, no_such, read_lines
from tuxarena.formats.xtux.readers.text import NOT_BLANK, Line, Lines
from tuxarena.formats.xtux.tiles import Clip, Table, Tile
from tuxarena.text import quoted

HOW_TO_COMMENT = "to write a comment, start the line with a space"
REPLACING_COMMENT = (
    f"line skipped: its first character is a key, whose tile it would replace; {HOW_TO_COMMENT}"
)
IMAGE_FILE = re.compile(r"\S+\.(?:png|xpm)", re.IGNORECASE)
COMMENTED_OUT = re.compile(r"(?:#|//|;)\s*+\S\s++\S+\.(?:png|xpm)\s", re.IGNORECASE)


def read_table(file: Traversable) -> Reading[Table]:
    """Read an XTux tile table."""
    return read_lines(file, _table)


def table_text(table: Table) -> str:
    """Its entries and nothing else."""
    lines = []
    for label, tiles in (("BASE", table.base), ("OBJECT", table.objects)):
        lines += [label, *(f"{key} {tile.image} {tile.clip.name}" for key, tile in tiles.items())]
    return "\n".join(lines) + "\n"


def _table(lines: Lines, report: Report) -> Table:
    base: dict[str, Tile] = {}
    objects: dict[str, Tile] = {}
    tiles = base
    comments = []
    for line in lines.matching(NOT_BLANK):
        if line.text.upper().startswith("BASE") or line.text.upper().strip() == "BASE":
            tiles = base
        elif line.text.upper().startswith("OBJECT") or line.text.upper().strip() == "OBJECT":
            tiles = objects
        elif line.text[0] in tiles and (_is_prose(line) or COMMENTED_OUT.match(line.text)):
            comments.append(line.number)
            report.warning(line.number, REPLACING_COMMENT)
        elif line.text[:1].strip():
            _enter(line, tiles, report)
        elif len(words := line.text.split(maxsplit=3)) in (2, 3) and words[-1] in Clip.__members__:
            report.warning(line.number, "line skipped: a tile's key must be in column one")
    return Table(base, objects, tuple(comments))


def _is_prose(line: Line) -> bool:
    """Words with no image at their start, and no clip level after that."""
    image, rest = first_image(line.text[1:])
    is_entry = IMAGE_FILE.fullmatch(image) or first_word(rest)[0].upper() in Clip.__members__
    return bool(image) and not is_entry


def _enter(line: Line, tiles: dict[str, Tile], report: Report) -> None:
    key, (image, rest) = line.text[0], first_image(line.text[1:])
    if not image:
        report.warning(line.number, "line skipped: write a key, an image name and a clip level")
        return
    clip, _ = first_word(rest)
    if clip.upper() not in Clip.__members__:
        fault = no_such("clip level", clip, Clip.__members__) if clip else "add a clip level"
        if _is_prose(line):
            fault = f"{fault}; {HOW_TO_COMMENT}" if "." in image else HOW_TO_COMMENT
        report.warning(line.number, f"the key {quoted(key)} counts as NOCLIP: {fault}")
    level = Clip.__members__.get(clip.upper(), Clip.NOCLIP)
    tiles[key] = Tile(image, level, line.number, tiles[key].line if key in tiles else None)
