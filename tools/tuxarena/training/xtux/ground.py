"""A level's tiles as an array, for casting rays and for drawing."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.views.xtux.board import Event, XtuxBoard


class Tile(IntEnum):
    FLOOR = 0
    SWITCH = 1
    TELEPORT = 2
    EXIT = 3
    HAZARD = 4
    LOW = 5
    """It stops feet, but not shots."""
    DOOR = 6
    WALL = 7


OF_CLIP = np.array([Tile.FLOOR, Tile.FLOOR, Tile.LOW, Tile.WALL], np.uint8)
OF_EVENT = {
    events.Trigger.TYPE: Tile.SWITCH,
    events.Teleport.TYPE: Tile.TELEPORT,
    events.EndLevel.TYPE: Tile.EXIT,
    events.CompleteObjective.TYPE: Tile.EXIT,
}


class Ground:
    """It keeps the array for as long as the level and its events stay the same."""

    def __init__(self) -> None:
        self._made_for: tuple[object, object] = None, None
        self._tiles = np.empty((0, 0), np.uint8)

    def tiles(self, board: XtuxBoard) -> NDArray[np.uint8]:
        """By row and column, with a border of wall that stands for all that is off the map."""
        level, told = self._made_for
        if level is not board.level or told is not board.events:
            self._made_for, self._tiles = (board.level, board.events), _tiles_of(board)
        return self._tiles


def indices(px: NDArray[np.float64]) -> NDArray[np.intp]:
    """The rows or columns of `Ground.tiles`, to be taken with `mode="clip"`."""
    return (px / TILE_PX + 1).astype(np.intp)


def _tiles_of(board: XtuxBoard) -> NDArray[np.uint8]:
    terrain = board.terrain
    clips = np.frombuffer(b"".join(terrain.clips), np.uint8).reshape(terrain.rows, -1)
    tiles = np.full((terrain.rows + 2, terrain.columns + 2), Tile.WALL, np.uint8)
    inside = tiles[1:-1, 1:-1]
    inside[:] = OF_CLIP[clips]
    for event in board.events:
        tile = _tile_of(event)
        for column, row in event.cells if tile else ():
            inside[row, column] = max(inside[row, column], tile)
    return tiles


def _tile_of(event: Event) -> Tile:
    if event.name == events.Door.TYPE:
        return Tile.FLOOR if event.open else Tile.DOOR
    if not event.may_be_active:
        return Tile.FLOOR
    if event.name == events.Damage.TYPE and (event.info.amount or 0) > 0:
        return Tile.HAZARD
    return OF_EVENT.get(event.name, Tile.FLOOR)
