"""Which cell of which sheet shows a body, and where it goes."""

from functools import lru_cache

import pygame
from pygame import Surface

from tuxarena.formats.xtux.kinds import Animation
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.weapons import Weapon
from tuxarena.frontends.xtux.markers import UNMARKED, Marker
from tuxarena.scene import Box, Colour, Point, Size
from tuxarena.scene.images import Images, placeholder
from tuxarena.scene.things import Sprite

GUN_CELL = (64, 50)
GUN_DIRECTIONS = 8
GUN_OFFSET = (6, -6)
NO_ANIMATION = Animation()

SheetCell = tuple[int, int, int, int]


def row_for(heading: float, directions: int) -> int:
    """Row 0 faces up, and later rows turn clockwise."""
    return int(heading % HEADINGS * directions / HEADINGS + 0.5) % directions


def column_in_cycle(animation: Animation, seconds: float, *, moving: bool) -> int:
    """Unless it always cycles, it rests on column 0, and runs at double pace on the move."""
    if not (animation.always_cycles or moving):
        return 0
    step_ms = animation.step_ms if animation.always_cycles else animation.step_ms / 2
    step = int(seconds * 1000 / step_ms) if step_ms > 0 else 0
    return animation.steps[step % len(animation.steps)]


def column_part_way(animation: Animation, part: float) -> int:
    """For an animation that plays once, and is from 0 to 1 of the way through."""
    steps = animation.steps
    return steps[min(max(int(part * len(steps)), 0), len(steps) - 1)]


def cell_size(animation: Animation, sheet: Size) -> Size:
    return (
        animation.cell_width or sheet[0] // max(animation.columns, 1),
        animation.cell_height or sheet[1] // animation.directions,
    )


def posed(
    images: Images,
    animation: Animation,
    column: int,
    heading: float,
    body: Box,
    marker: Marker = UNMARKED,
) -> Sprite:
    """One cell, centred on the body."""
    sheet = images.find(animation.image) if animation.image else None
    glyph, colour, on_top = marker
    if sheet is None:
        return Sprite(placeholder(), body, glyph=glyph, marker=colour, on_top=on_top)
    row = row_for(heading, animation.directions)
    box, cell = _cut(sheet, cell_size(animation, sheet.size), column, row, body.centre)
    return Sprite(sheet, box, cell, glyph=glyph, marker=colour, on_top=on_top)


def held_gun(images: Images, weapon: Weapon, heading: float, body: Box) -> Sprite | None:
    sheet = images.find(weapon.gun_image) if weapon.gun_image else None
    if sheet is None:
        return None
    x, y = body.centre
    centre = (x + GUN_OFFSET[0], y + GUN_OFFSET[1])
    return Sprite(sheet, *_cut(sheet, GUN_CELL, 0, row_for(heading, GUN_DIRECTIONS), centre))


@lru_cache(maxsize=256)
def tinted(image: Surface, cell: SheetCell | None, tint: Colour) -> Surface:
    """A cell, mixed half and half with a colour."""
    picture = image.subsurface(cell or image.get_rect()).copy()
    picture.fill((128, 128, 128), special_flags=pygame.BLEND_RGB_MULT)
    picture.fill([channel // 2 for channel in tint[:3]], special_flags=pygame.BLEND_RGB_ADD)
    return picture


def _cut(sheet: Surface, size: Size, column: int, row: int, centre: Point) -> tuple[Box, SheetCell]:
    cell = _cell(sheet.size, size, column, row)
    return Box(centre[0] - size[0] / 2, centre[1] - size[1] / 2, cell[2], cell[3]), cell


@lru_cache(maxsize=4096)
def _cell(sheet_size: Size, size: Size, column: int, row: int) -> SheetCell:
    """A column or a row that the sheet lacks is taken from its first."""
    (width, height), (sheet_width, sheet_height) = size, sheet_size
    left = column * width if 0 <= column * width < sheet_width else 0
    top = row * height if 0 <= row * height < sheet_height else 0
    return (
        left,
        top,
        max(min(width, sheet_width - left), 1),
        max(min(height, sheet_height - top), 1),
    )
