"""The team scores and a game's own status lines, at the top of the window."""

from collections.abc import Sequence

from pygame import Rect

from tuxarena.scene import Label, Scene, theme
from tuxarena.scene.badges import picture_of
from tuxarena.window.canvas import Canvas

SHADE = (*theme.NIGHT, 215)
WIDEST_TEAM = 170


def draw_headlines(canvas: Canvas, area: Rect, scene: Scene) -> Rect:
    """Gives the room that they took."""
    used, widest = Rect(area.midtop, (0, 0)), area.width * 9 // 20
    if scene.teams:
        used = _draw_teams(canvas, area, scene.teams)
    for text in scene.headlines:
        for line in canvas.wrap(text, 16, widest):
            card = Rect(0, 0, canvas.measure(16)(line) + canvas.px(22), canvas.px(28))
            card.midtop = area.centerx, used.bottom
            canvas.round_box(card, SHADE, edge=theme.EDGE)
            canvas.write(line, 16, theme.ICE, center=card.center)
            used.union_ip(card.inflate(0, 2).move(0, 1))
    return used


def _draw_teams(canvas: Canvas, area: Rect, teams: Sequence[Label]) -> Rect:
    width = min(canvas.px(WIDEST_TEAM), area.width // 2 // len(teams))
    row = Rect(0, 0, width * len(teams), canvas.px(42)).move_to(midtop=area.midtop)
    for number, team in enumerate(teams):
        card = Rect(row.left + number * width + 2, row.top, width - 4, row.height - canvas.px(4))
        canvas.round_box(card, SHADE, edge=team.badge.colour if team.badge else theme.EDGE)
        inner = card.inflate(-canvas.px(16), 0)
        left = inner.left
        if team.badge:
            picture = picture_of(team.badge, canvas.px(26))
            left = canvas.target.blit(picture, picture.get_rect(midleft=inner.midleft)).right + 4
        room = canvas.write(team.value, 24, theme.INK, midright=inner.midright).left - left - 4
        canvas.write(team.text, 14, theme.INK, width=room, midleft=(left, inner.centery))
    return row
