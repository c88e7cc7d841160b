"""Team scores, a game's own status lines and its pointers, in characters."""

from collections.abc import Sequence
from math import floor

from pygame import Rect

from tuxarena.scene import Scene, Viewport, theme
from tuxarena.scene.colours import contrasting
from tuxarena.scene.layout import shorten
from tuxarena.scene.panels import Pointer
from tuxarena.terminal.grid import CharacterGrid, width_of

LONGEST_LABEL = 16


def write_headlines(grid: CharacterGrid, area: Rect, scene: Scene) -> int:
    """From the top of the area, side by side where they fit. Gives the number of rows taken."""
    parts = [
        (f" {team.badge.letter}: {team.text} {team.value} ", team.badge.colour)
        for team in scene.teams
        if team.badge
    ]
    parts += [(f" {line} ", theme.RAISED) for line in scene.headlines]
    if not parts:
        return 0
    x, y = area.topleft
    grid.fill(Rect(x, y, area.width, 1), theme.PLATE)
    for text, paper in parts:
        if x > area.left and x + width_of(text) > area.right:
            if y - area.top >= area.height // 4:
                break
            x, y = area.left, y + 1
            grid.fill(Rect(x, y, area.width, 1), theme.PLATE)
        line = shorten(text, area.width, width_of)
        x = grid.write(x, y, line, contrasting(paper), paper, area) + 1
    return y + 1 - area.top


def write_pointers(
    grid: CharacterGrid, area: Rect, view: Viewport, pointers: Sequence[Pointer], taken: list[Rect]
) -> None:
    """Each goes over its place, or on the nearest edge with an arrow, clear of what is `taken`."""
    # The objective and the hotbar lie over the first row and the last.
    track = area.inflate(0, -2)
    for pointer in pointers:
        x, y = view.to_screen(pointer.at)
        label = shorten(pointer.label, LONGEST_LABEL, width_of)
        before = "<" * (x < 0) + "^" * (y < 0)
        after = "v" * (y >= view.height) + ">" * (x >= view.width)
        text = " ".join(filter(None, (before, label, after)))
        text = f" {text} " if before or after else f"[{label or '!'}]"
        row = floor((y - pointer.rise * view.scale) / 2) - 1
        place = Rect(0, 0, width_of(text), 1)
        place.midtop = (
            area.left + round(min(max(x, 0), area.width)),
            area.top + min(max(row, 0), area.height),
        )
        place.clamp_ip(track)
        step = 1 if place.top < track.centery else -1
        while place.collidelist(taken) >= 0:
            place.top += step
        taken.append(place)
        grid.write(*place.topleft, text, contrasting(pointer.colour), pointer.colour, area)
