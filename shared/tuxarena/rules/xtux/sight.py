"""Rays: how far a shot gets among the walls, and where it meets a body."""

from math import floor, hypot, inf
from typing import Final

from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.rules.xtux.geometry import Box, Point
from tuxarena.rules.xtux.terrain import Terrain

WALL_FACE_PX: Final = 36
"""Of a wall with open ground below it, only this much from the top stops a shot."""
_WALL: Final = int(Clip.ALLCLIP)


def ray_length(terrain: Terrain, start: Point, towards: Point, limit: float = inf) -> float:
    """How far a ray runs along a unit vector before a wall or the map's edge. Doors let it by."""
    (x, y), (dx, dy) = start, towards
    column, row = floor(x / TILE_PX), floor(y / TILE_PX)
    next_column, per_column = _crossings(x, dx)
    next_row, per_row = _crossings(y, dy)
    clips, travelled = terrain.clips, 0.0
    while travelled < limit:
        if not (0 <= column < terrain.columns and 0 <= row < terrain.rows):
            return travelled
        if clips[row][column] == _WALL:
            hit = ray_meets(start, towards, _solid_part(terrain, column, row))
            if hit is not None:
                return min(hit, limit)
        if next_column < next_row:
            travelled, next_column = next_column, next_column + per_column
            column += 1 if dx > 0 else -1
        else:
            travelled, next_row = next_row, next_row + per_row
            row += 1 if dy > 0 else -1
    return limit


def in_line_of_fire(terrain: Terrain, start: Point, end: Point) -> bool:
    """Whether a hitscan shot from one point reaches another."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = hypot(dx, dy)
    return not length or ray_length(terrain, start, (dx / length, dy / length), length) >= length


def ray_meets(start: Point, towards: Point, box: Box) -> float | None:
    """The distance at which a ray enters a box: 0 if it starts inside, and None if it misses."""
    enters_across, leaves_across = _between(start[0], towards[0], box[0], box[2])
    enters_down, leaves_down = _between(start[1], towards[1], box[1], box[3])
    enters, leaves = max(max(0.0, enters_across), enters_down), min(leaves_across, leaves_down)
    return enters if enters <= leaves and leaves > 0 else None


def _between(at: float, step: float, low: float, high: float) -> tuple[float, float]:
    """Along a ray, the distances at which it enters and leaves a range on one axis."""
    if not step:
        return (-inf, inf) if low <= at <= high else (inf, -inf)
    to_low, to_high = (low - at) / step, (high - at) / step
    return (to_low, to_high) if step > 0 else (to_high, to_low)


def _crossings(at: float, step: float) -> tuple[float, float]:
    """Along a ray, the distance to the first grid line of one axis, and between the later ones."""
    if not step:
        return inf, inf
    inside = at % TILE_PX
    return (TILE_PX - inside if step > 0 else inside) / abs(step), TILE_PX / abs(step)


def _solid_part(terrain: Terrain, column: int, row: int) -> Box:
    whole = row + 1 == terrain.rows or terrain.clips[row + 1][column] == _WALL
    left, top = column * TILE_PX, row * TILE_PX
    return left, top, left + TILE_PX, top + (TILE_PX if whole else WALL_FACE_PX)
