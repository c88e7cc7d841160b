"""Labels that point at places in the world, or towards them from its edge."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Vector2

from tuxarena.scene import Colour, Viewport, theme
from tuxarena.scene.colours import contrasting
from tuxarena.scene.panels import Pointer
from tuxarena.window.canvas import Canvas

TEXT_SIZE = 13
WIDEST_LABEL = 180
ARROW_LENGTH = 20
EDGE_GAP = 26
BOTTOM_GAP = 96
"""Clear of what floats along the bottom."""


def draw_pointers(
    canvas: Canvas, area: Rect, pointers: Sequence[Pointer], view: Viewport, taken: list[Rect]
) -> None:
    """They keep clear of each other, and of what is `taken`."""
    track = area.inflate(-2 * canvas.px(EDGE_GAP), -2 * canvas.px(EDGE_GAP))
    track.height = max(track.height - canvas.px(BOTTOM_GAP - EDGE_GAP), 1)
    arrow = canvas.px(ARROW_LENGTH)
    for pointer in pointers:
        target = Vector2(view.to_screen(pointer.at)) + area.topleft
        width = min(canvas.measure(TEXT_SIZE)(pointer.label), canvas.px(WIDEST_LABEL))
        card = Rect(0, 0, width + canvas.px(14), canvas.px(20))
        in_view = area.collidepoint(target)
        if in_view:
            card.midbottom = (
                round(target.x),
                round(target.y - pointer.rise * view.scale - arrow / 2),
            )
            card = _clear_of(taken, card, area, 2)
        else:
            card.center = _on_edge(track, target)
            card = _clear_of(taken, card, track, arrow)
        if in_view and card.top < target.y:
            start, way = Vector2(card.midbottom) - (0, arrow / 2), Vector2(0, 1)
        else:
            way = (target - card.center or Vector2(0, 1)).normalize()
            start = Vector2(_on_edge(card.inflate(6, 6), target))
        taken.append(card)
        _draw_arrow(canvas, start, way * arrow, pointer.colour)
        if pointer.label:
            canvas.round_box(card, pointer.colour, 6, theme.NIGHT)
            ink = contrasting(pointer.colour)
            canvas.write(pointer.label, TEXT_SIZE, ink, width=width, center=card.center)


def _clear_of(taken: Sequence[Rect], card: Rect, area: Rect, gap: int) -> Rect:
    """Moved up or down, towards the middle of the area, until it covers nothing."""
    card = card.clamp(area)
    downwards = card.centery < area.centery
    for other in sorted(taken, key=lambda each: each.top if downwards else -each.bottom):
        if card.colliderect(other):
            card.top = other.bottom + gap if downwards else other.top - gap - card.height
    return card


def _on_edge(box: Rect, target: Vector2) -> tuple[int, int]:
    """Where the line from the middle of a box to a point outside it leaves."""
    way = target - box.center
    beyond = max(2 * abs(way.x) / max(box.width, 1), 2 * abs(way.y) / max(box.height, 1), 1)
    return round(box.centerx + way.x / beyond), round(box.centery + way.y / beyond)


def _draw_arrow(canvas: Canvas, start: Vector2, along: Vector2, colour: Colour) -> None:
    across = along.rotate(90) * 0.35
    corners = [start + along, start + across, start - across]
    pygame.draw.polygon(canvas.target, colour, corners)
    pygame.draw.aalines(canvas.target, theme.NIGHT, True, corners)
