"""The status bar, and the small things that float over the world."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from tuxarena.scene import Colour, Gauge, Label, Minimap, Remark, Scene, Size, Viewport, theme
from tuxarena.scene.badges import LEAST_LETTERED_SIDE, picture_of
from tuxarena.scene.layout import shorten
from tuxarena.scene.surfaces import resized
from tuxarena.window.canvas import Canvas
from tuxarena.window.headlines import draw_headlines
from tuxarena.window.hotbar import draw_hotbar
from tuxarena.window.pointers import draw_pointers

STATUS_HEIGHT = 60
GAUGE_WIDTH = 150
CHAT_WIDTH = 560
MINIMAP_SIZE = (176, 124)
MARGIN = 12
CLEARANCE = 60
"""The minimap and the kills under it fade when the player comes this near the minimap."""
FADED_COVER = 215
SHADE = (*theme.NIGHT, 185)


def draw_status(canvas: Canvas, area: Rect, items: Sequence[Label | Gauge], footnote: str) -> None:
    canvas.target.blit(_status_bar(area.size, canvas.zoom, tuple(items), footnote), area)


@lru_cache(maxsize=1)
def _status_bar(size: Size, zoom: float, items: Sequence[Label | Gauge], footnote: str) -> Surface:
    bar = Surface(size, depth=32)
    _draw_items(Canvas(bar, zoom), bar.get_rect(), items, footnote)
    return bar


def _draw_items(canvas: Canvas, area: Rect, items: Sequence[Label | Gauge], footnote: str) -> None:
    canvas.target.fill(theme.NIGHT, area)
    canvas.target.fill(theme.EDGE, (area.topleft, (area.width, 1)))
    inner = area.inflate(-canvas.px(36), -canvas.px(18))
    gap = canvas.px(20)
    end = canvas.write(footnote, 13, theme.DIM, width=inner.width, midright=inner.midright).left
    left = inner.left
    for item in items:
        picture = item.icon if isinstance(item, Label) else None
        icon = inner.height + canvas.px(10) if picture else 0
        width = _width_of(canvas, item)
        if left + icon + width > end:
            return
        if left > inner.left:
            canvas.target.fill(theme.RAISED, (left - gap, inner.top, 1, inner.height))
        if picture:
            canvas.icon(picture, Rect(left, inner.top, inner.height, inner.height))
        _draw_item(canvas, Rect(left + icon, inner.top, width, inner.height), item)
        left += icon + width + 2 * gap


def _width_of(canvas: Canvas, item: Label | Gauge) -> int:
    if isinstance(item, Gauge):
        return canvas.px(GAUGE_WIDTH)
    if not item.value:
        return canvas.measure(17)(item.text)
    return max(canvas.measure(11)(item.text.upper()), canvas.measure(22)(item.value))


def _draw_item(canvas: Canvas, area: Rect, item: Label | Gauge) -> None:
    if isinstance(item, Label) and not item.value:
        canvas.write(item.text, 17, item.colour or theme.INK, midleft=area.midleft)
        return
    caption = (area.left, area.top + canvas.px(2))
    canvas.write(item.text.upper(), 11, theme.DIM, width=area.width, topleft=caption)
    middle = area.top + canvas.px(29)
    if isinstance(item, Label):
        canvas.write(item.value, 22, item.colour or theme.INK, midleft=(area.left, middle))
        return
    canvas.write(f"{item.value:.0f}", 22, theme.INK, midright=(area.right, middle))
    bar = Rect(area.left, middle - canvas.px(7), area.width - canvas.px(46), canvas.px(12))
    canvas.bar(bar, item)


def draw_overlays(canvas: Canvas, area: Rect, scene: Scene, view: Viewport) -> None:
    inner = area.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(MARGIN))
    top = inner.top
    headlines = draw_headlines(canvas, inner, scene)
    taken = [headlines]
    most_alpha = 255
    if scene.minimap:
        taken.append(_draw_minimap(canvas, inner, scene.minimap, view, scene))
        top = taken[-1].bottom + canvas.px(8)
        if _hides_player(canvas, taken[-1], view, scene):
            most_alpha -= FADED_COVER
    for remark in (each for each in scene.remarks if each.place == "right"):
        faded = replace(remark, alpha=min(remark.alpha, most_alpha))
        card = _card(canvas, faded, 13, inner.width // 3, topright=(inner.right, top))
        top = card.bottom + 2
        taken.append(card)
    if scene.objective:
        objective = Remark(scene.objective, theme.GOLD, "left")
        taken.append(_card(canvas, objective, 14, inner.width // 4, topleft=inner.topleft))
    top = headlines.bottom
    for remark in (each for each in scene.remarks if each.place == "top"):
        card = _card(canvas, remark, 17, inner.width * 9 // 20, midtop=(inner.centerx, top))
        top = card.bottom + 2
        taken.append(card)
    hotbar = draw_hotbar(canvas, inner, scene.hotbar)
    chat = Rect(inner.topleft, (min(canvas.px(CHAT_WIDTH), inner.width), inner.height))
    if chat.colliderect(hotbar):
        chat.height -= hotbar.height + canvas.px(6)
    taken += hotbar, *_draw_chat(canvas, chat, scene)
    if scene.banner:
        middle = (inner.centerx, max(inner.top + inner.height // 3, top + canvas.px(28)))
        taken.append(
            canvas.write(
                scene.banner, 44, theme.INK, width=inner.width, outlined=True, center=middle
            )
        )
    draw_pointers(canvas, area, scene.pointers, view, taken)


def _card(canvas: Canvas, remark: Remark, size: int, width: int, **at: tuple[int, int]) -> Rect:
    padding, pitch, measure = canvas.px(size * 0.7), canvas.px(size * 1.3), canvas.measure(size)
    speaker = f"{remark.speaker}: " if remark.speaker else ""
    indent = min(measure(speaker), width // 2)
    lines = canvas.wrap(remark.text, size, width - indent - 2 * padding)
    card = Rect(0, 0, indent + max(map(measure, lines)), pitch * len(lines))
    card = card.inflate(2 * padding, padding).move_to(**at)
    canvas.round_box(card, (*theme.NIGHT, SHADE[3] * remark.alpha // 255))
    x, y = card.left + padding, card.top + (padding + pitch) // 2 + 1
    canvas.write(speaker, size, theme.GREEN, width=indent, alpha=remark.alpha, midleft=(x, y))
    for number, line in enumerate(lines):
        start = (x + indent, y + number * pitch)
        canvas.write(line, size, remark.colour, alpha=remark.alpha, midleft=start)
    return card


def _draw_chat(canvas: Canvas, area: Rect, scene: Scene) -> list[Rect]:
    width, bottom, cards = area.width, area.bottom, []
    if scene.prompt is not None:
        box = Rect(area.left, bottom - canvas.px(34), width, canvas.px(34))
        canvas.round_box(box, (*theme.NIGHT, 230), edge=theme.GOLD)
        inner = box.inflate(-canvas.px(22), 0)
        label = canvas.write("Say  ", 16, theme.GOLD, midleft=inner.midleft)
        room = inner.right - label.right
        typed = shorten(scene.prompt + "|", room, canvas.measure(16), keep_end=True)
        canvas.write(typed, 16, theme.INK, midleft=label.midright)
        bottom = box.top - canvas.px(6)
        cards.append(box)
    for remark in reversed([each for each in scene.remarks if each.place == "left"]):
        cards.append(_card(canvas, remark, 15, width, bottomleft=(area.left, bottom)))
        bottom = cards[-1].top - 2
    return cards


def _draw_minimap(
    canvas: Canvas, area: Rect, minimap: Minimap, view: Viewport, scene: Scene
) -> Rect:
    bounds = minimap.bounds
    width, height = map(canvas.px, MINIMAP_SIZE)
    scale = min(width / bounds.width, height / bounds.height)
    size = (max(round(bounds.width * scale), 1), max(round(bounds.height * scale), 1))
    frame = Rect((0, 0), size).inflate(canvas.px(10), canvas.px(10)).move_to(topright=area.topright)
    plan = Rect((0, 0), size).move_to(center=frame.center)
    covered = _with_clearance(canvas, frame).clip(canvas.target.get_rect())
    hides_player = _hides_player(canvas, frame, view, scene)
    world = canvas.target.subsurface(covered).copy() if hides_player else None
    canvas.round_box(frame, SHADE, edge=theme.EDGE)
    canvas.target.blit(_plan(minimap.image, size), plan)
    origin = pygame.Vector2(plan.topleft) - pygame.Vector2(bounds.x, bounds.y) * scale
    seen = view.world
    window = Rect(origin + pygame.Vector2(seen[:2]) * scale, pygame.Vector2(seen[2:]) * scale)
    pygame.draw.rect(canvas.target, theme.DIM, window.clip(plan), 1)
    radius = canvas.px(2.5)
    for (x, y), colour in minimap.dots:
        x, y = origin.x + x * scale, origin.y + y * scale
        if frame.collidepoint(x, y):
            canvas.target.blit(_dot(colour, radius), (x - radius - 1, y - radius - 1))
    for (x, y), badge in minimap.badges:
        picture = picture_of(badge, min(canvas.px(10), LEAST_LETTERED_SIDE - 1))
        canvas.target.blit(picture, picture.get_rect(center=origin + pygame.Vector2(x, y) * scale))
    for pointer in scene.pointers:
        if frame.collidepoint(at := origin + pygame.Vector2(pointer.at) * scale):
            pygame.draw.circle(canvas.target, theme.NIGHT, at, canvas.px(8), canvas.px(4))
            pygame.draw.aacircle(canvas.target, pointer.colour, at, canvas.px(7), canvas.px(2))
    if world:
        world.set_alpha(FADED_COVER)
        canvas.target.blit(world, covered)
    return frame


def _with_clearance(canvas: Canvas, frame: Rect) -> Rect:
    return frame.inflate(2 * canvas.px(CLEARANCE), 2 * canvas.px(CLEARANCE))


def _hides_player(canvas: Canvas, frame: Rect, view: Viewport, scene: Scene) -> bool:
    return _with_clearance(canvas, frame).collidepoint(view.to_screen(scene.camera.centre))


@lru_cache(maxsize=32)
def _dot(colour: Colour, radius: int) -> Surface:
    dot = Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    pygame.draw.aacircle(dot, colour, dot.get_rect().center, radius)
    return dot


@lru_cache(maxsize=1)
def _plan(image: Surface, size: Size) -> Surface:
    return resized(image, size)
