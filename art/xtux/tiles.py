"""The BASE tiles of every table, put together from its theme."""

import numpy as np

from art.painting import beyond, grid, inside
from art.palette import INK, WHITE, mix
from art.pictures import Named, Picture, stack, wash
from art.xtux import themes
from art.xtux.surfaces import SQUARE, TILE, dots, patch, plain, slab, speckled
from art.xtux.themes import FACE_TOP, Theme

SHORE = 3
BANK_HEIGHT = 11
FAR = 200


def wall_face(theme: Theme) -> Picture:
    """The near edge of a wall's top, and below it the face, darker towards the floor."""
    _, ys = grid(SQUARE)
    gloom = wash(INK, ((ys - 44) / 70).clip(0) + (ys - TILE + 2).clip(0, 0.3))
    tile = stack(theme.face, gloom, patch(INK, (0, FACE_TOP, TILE, FACE_TOP + 3), opacity=0.25))
    tile[:FACE_TOP] = theme.wall_top[:FACE_TOP]
    lip = patch(WHITE, (0, FACE_TOP - 2, TILE, FACE_TOP), opacity=0.35)
    return stack(tile, lip)


def pool(theme: Theme, banks: str) -> Picture:
    """Liquid with land on some sides, given as compass letters. Only the far bank shows a face."""
    left, top = (SHORE if side in banks else -FAR for side in "wn")
    right, bottom = (TILE - SHORE if side in banks else FAR for side in "es")
    hole = beyond(SQUARE, (left, top, right, bottom), 16)
    surface = beyond(SQUARE, (left, top + BANK_HEIGHT, right, bottom), 16)
    land = theme.floor.copy()
    land[..., 3] *= inside(-hole)
    return stack(
        theme.liquid,
        wash(theme.foam, inside(-surface - 4) * 0.55),
        wash(theme.bank, inside(-surface)),
        land,
        wash(mix(theme.bank, INK, 0.3), inside(np.abs(hole) - 0.6)),
    )


def bridge(theme: Theme) -> Picture:
    planks = (
        slab(mix(theme.planks, INK, x % 3 * 0.05), (x + 0.5, 0, x + 15.5, TILE), 2)
        for x in range(0, TILE, 16)
    )
    nails = dots(
        mix(theme.planks, INK, 0.5), [(x, y) for x in (8, 24, 40, 56) for y in (7, 56)], 1.3
    )
    return speckled(stack(plain(mix(theme.planks, INK, 0.6)), *planks, nails), 2)


def tiles(theme: Theme) -> Named:
    yield "floor", theme.floor
    yield "floor_worn", stack(theme.floor, theme.wear)
    yield "floor_marked", stack(theme.floor, theme.mark)
    yield "paving", theme.paving
    yield "inlay", theme.inlay
    yield "bridge", bridge(theme)
    yield "wall", theme.wall_top
    yield "wall_face", wall_face(theme)
    yield "wall_feature", stack(wall_face(theme), theme.feature)
    yield "pool", theme.liquid
    for banks in ("nw", "n", "ne", "w", "e", "sw", "s", "se"):
        yield f"pool_{banks}", pool(theme, banks)


def pictures() -> Named:
    """The same tiles in each theme, named THEME_TILE."""
    for make in (themes.snow, themes.station, themes.cave, themes.forge):
        for name, picture in tiles(make()):
            yield f"{make.__name__}_{name}", picture
