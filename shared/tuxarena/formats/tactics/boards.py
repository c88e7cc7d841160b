"""A `mapFile`: tiles and gaps, credits and start locations."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.tactics.nodes import META, Node, read_root
from tuxarena.text import counted, quoted

MAP_ROOT = "mapFile"
MAX_BOARD_SIDE = 256
MAX_UNITS_A_SIDE = 64
TILE, GAP = "1", "0"

Cell = tuple[int, int]
"""Column and row, counted from 1 at the top left."""


@dataclass(frozen=True, slots=True)
class Board:
    rows: tuple[str, ...]
    """From the top, with `1` for a tile and `0` for a gap."""
    credits: Mapping[Cell, int]
    starts: Mapping[Cell, int]
    """The script id of the player for whom each start location is reserved."""
    description: str = ""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def players(self) -> list[int]:
        """The script ids that have start locations, rising."""
        return sorted(set(self.starts.values()))

    def starts_of(self, player: int) -> tuple[Cell, ...]:
        return tuple(cell for cell, owner in self.starts.items() if owner == player)


def read_board(file: Traversable) -> Reading[Board]:
    """Read a `mapFile`. Its rows decide its size."""
    report = Report(file)
    root = read_root(file, MAP_ROOT, report)
    if root is None:
        return report.reading(None)
    root.expect("meta", "options", "map", "features")
    description = root.child("meta").expect(*META).field("description").words()
    rows = _rows(root.child("map").expect("row"))
    features = root.child("features").expect("feature").all("feature")
    credits, starts = _features(features, rows)
    if rows is None:
        return report.reading(None)
    board = Board(rows, credits, starts, description)
    _compare_options(root.child("options"), board, len(features))
    return report.reading(board)


def tile_at(node: Node, what: str, rows: tuple[str, ...] | None) -> Cell | None:
    """The cell in an element's `x` and `y`, provided that it is a tile."""
    x, y = node.attribute("x").number(1), node.attribute("y").number(1)
    if x is None or y is None or rows is None:
        return None
    if x > len(rows[0]) or y > len(rows):
        node.error(
            f"the {what} at ({x},{y}) is off the board; "
            f"x runs from 1 to {len(rows[0])}, and y from 1 to {len(rows)}"
        )
    elif rows[y - 1][x - 1] != TILE:
        node.error(f"the {what} at ({x},{y}) is on a gap; move it to a tile (x and y count from 1)")
    else:
        return x, y
    return None


def _rows(grid: Node) -> tuple[str, ...] | None:
    nodes = grid.all("row")
    rows = tuple("".join(node.text.split()) for node in nodes)
    if not any(rows):
        grid.error("the map has no rows; put <row> elements of 1s and 0s in <map>")
        return None
    if max(len(rows), *map(len, rows)) > MAX_BOARD_SIDE:
        grid.error(f"the board is over the limit of {MAX_BOARD_SIDE} cells a side; make it smaller")
        return None
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    sound = True
    for node, row in zip(nodes, rows, strict=True):
        node.expect()
        if strange := row.strip(TILE + GAP):
            node.error(f"a row holds only 1 (a tile) and 0 (a gap), not {quoted(strange[0])}")
        if len(row) != width:
            node.error(f"uneven rows: this one has {counted(len(row), 'cell')}; make it {width}")
        sound = sound and not strange and len(row) == width
    return rows if sound else None


def _features(
    nodes: list[Node], rows: tuple[str, ...] | None
) -> tuple[dict[Cell, int], dict[Cell, int]]:
    credits: dict[Cell, int] = {}
    starts: dict[Cell, int] = {}
    lines: dict[Cell, int] = {}
    start_counts: Counter[int] = Counter()
    for node in nodes:
        node.expect(attributes=("type", "value", "x", "y"))
        kind = node.attribute("type").choice("feature type", ("credits", "startLocation"))
        value = node.attribute("value").number(1 if kind == "startLocation" else 0)
        cell = tile_at(node, "feature", rows)
        if kind is None or value is None or cell is None:
            continue
        if cell in lines:
            node.error(f"({cell[0]},{cell[1]}) has the feature on line {lines[cell]}; move one")
        elif kind == "credits":
            credits[cell] = value
        else:
            starts[cell] = value - 1
            start_counts[value] += 1
            if start_counts[value] == MAX_UNITS_A_SIDE + 1:
                node.error(f"one player's start locations are over the limit of {MAX_UNITS_A_SIDE}")
        lines.setdefault(cell, node.line)
    return credits, starts


def _compare_options(options: Node, board: Board, features: int) -> None:
    facts = {"height": board.height, "width": board.width, "numFeatures": features}
    options.expect(*facts)
    for name, fact in facts.items():
        field = options.field(name)
        stated = field.number(0, default=fact)
        if stated not in (None, fact):
            options.report.warning(
                field.line, f"{name} says {stated}, but it is really {fact}; correct or remove it"
            )
