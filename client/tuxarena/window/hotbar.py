"""The row of things that a player carries, which floats in the bottom right corner."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from tuxarena.scene import Slot, theme
from tuxarena.window.canvas import Canvas

SLOT_SIDE = 54
GAP = 4
SHADE = (*theme.NIGHT, 200)
SPENT_ALPHA = 120


def draw_hotbar(canvas: Canvas, area: Rect, slots: Sequence[Slot]) -> Rect:
    """Gives the room that it took. It takes no clicks, since the pointer may be aiming there."""
    right, used = area.right, Rect(area.bottomright, (0, 0))
    for slot in reversed(slots):
        tile = _tile(slot, canvas.zoom)
        used.union_ip(canvas.target.blit(tile, tile.get_rect(bottomright=(right, area.bottom))))
        right -= tile.width + canvas.px(GAP)
    return used


@lru_cache(maxsize=32)
def _tile(slot: Slot, zoom: float) -> Surface:
    tile = Surface(2 * [round(SLOT_SIDE * zoom)], pygame.SRCALPHA)
    canvas, area = Canvas(tile, zoom), tile.get_rect()
    if slot.selected:
        canvas.round_box(area, theme.GOLD)
        canvas.round_box(area.inflate(-canvas.px(6), -canvas.px(6)), theme.RAISED, 6)
    else:
        canvas.round_box(area, SHADE, edge=theme.EDGE)
    inner = area.inflate(-canvas.px(12), -canvas.px(10))
    if slot.icon:
        canvas.icon(slot.icon, area.inflate(-canvas.px(20), -canvas.px(22)))
    else:
        canvas.write(slot.text, 11, theme.INK, width=inner.width, center=inner.center)
    key_colour = theme.GOLD if slot.selected else theme.DIM
    canvas.write(slot.key, 12, key_colour, outlined=True, topleft=inner.topleft)
    count_colour = theme.INK if slot.usable else theme.RED
    canvas.write(slot.count, 12, count_colour, outlined=True, bottomright=inner.bottomright)
    if not slot.usable and not slot.selected:
        tile.set_alpha(SPENT_ALPHA)
    return tile
