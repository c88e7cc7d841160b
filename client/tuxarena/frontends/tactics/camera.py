"""Where cells lie in the world, and how much of the board a screen shows."""

from math import ceil

from tuxarena.arithmetic import clamp
from tuxarena.formats.tactics.boards import Cell
from tuxarena.rules.tactics.position import Position
from tuxarena.scene import Box, Camera, Point, Screen
from tuxarena.scene.layout import side_columns

CELL = 48
MARGIN = CELL / 2
TERMINAL_CELLS = (2, 4, 6, 8)
"""The sizes of a cell, in a terminal's pixels: even, so that it fills whole lines."""
TERMINAL_STATUS = 2
"""The pixels of the status line."""
USUAL_ROWS = 24
WINDOW_ROWS = (64, 40, USUAL_ROWS, 15, 9)
"""How many rows a window shows at each zoom, unless the whole board takes fewer."""
WINDOW_ASPECT = 1.5


def corner(cell: Cell) -> Point:
    return (cell[0] - 1) * CELL, (cell[1] - 1) * CELL


def cell_at(point: Point) -> Cell:
    return int(point[0] // CELL) + 1, int(point[1] // CELL) + 1


def whole(position: Position) -> Box:
    width, height = position.width * CELL, position.height * CELL
    return Box(-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)


class BoardCamera:
    """Shows the whole board if it can be read so, and otherwise the part where things happen."""

    def __init__(self, position: Position) -> None:
        self._board = position
        self._zoom = 0
        self._middle = [(position.width + 1) / 2, (position.height + 1) / 2]
        self._wanted: Cell | None = None

    def zoom(self, by: int) -> None:
        self._zoom += by

    def reveal(self, cell: Cell) -> None:
        """Scroll as little as will show a cell and its surroundings."""
        self._wanted = cell

    def centre_on(self, cell: Cell) -> None:
        self._middle, self._wanted = list(cell), None

    def terminal_cell(self, screen: Screen) -> int:
        width, height = _terminal_room(screen)
        most = min(width // self._board.width, height // self._board.height)
        fitting = [level for level, size in enumerate(TERMINAL_CELLS) if size <= most]
        return self._zoomed(TERMINAL_CELLS, max([1, *fitting]))

    def camera(self, screen: Screen) -> Camera:
        if screen.coarse:
            return self._terminal_camera(screen)
        bounds = whole(self._board)
        whole_board = ceil(max(bounds.height, bounds.width / WINDOW_ASPECT) / CELL)
        levels = tuple(dict.fromkeys(min(rows, whole_board) for rows in WINDOW_ROWS))
        height = self._zoomed(levels, levels.index(min(USUAL_ROWS, whole_board))) * CELL
        span = min(height * WINDOW_ASPECT, bounds.width), min(height, bounds.height)
        x, y = self._scrolled(span[0] / CELL, span[1] / CELL)
        return Camera((x * CELL, y * CELL), span, bounds=bounds)

    def _terminal_camera(self, screen: Screen) -> Camera:
        size, (width, height) = self.terminal_cell(screen), _terminal_room(screen)
        x, y = self._scrolled(width / size, height / size)
        left, top = round(x * size - width / 2), 2 * round((y * size - height / 2) / 2)
        pixel = CELL / size
        return Camera.on(Box(left * pixel, top * pixel, width * pixel, height * pixel))

    def _zoomed(self, levels: tuple[int, ...], usual: int) -> int:
        self._zoom = clamp(self._zoom, -usual, len(levels) - 1 - usual)
        return levels[usual + self._zoom]

    def _scrolled(self, columns: float, rows: float) -> Point:
        """The middle of the screen, in cells from the board's corner."""
        sides = (self._board.width, self._board.height)
        for axis, shown in enumerate((columns, rows)):
            middle = self._middle[axis]
            if self._wanted:
                slack = shown // 4
                middle = clamp(middle, self._wanted[axis] - slack, self._wanted[axis] + slack)
            spare = max(0, sides[axis] - shown) / 2
            centred = (sides[axis] + 1) / 2
            self._middle[axis] = clamp(middle, centred - spare, centred + spare)
        return self._middle[0] - 0.5, self._middle[1] - 0.5


def _terminal_room(screen: Screen) -> tuple[int, int]:
    width = screen.width - side_columns(screen.width)
    return max(width, 1), max(screen.height - TERMINAL_STATUS, 1)
