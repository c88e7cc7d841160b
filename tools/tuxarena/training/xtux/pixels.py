"""A view as a small picture in flat colours. It needs no pack, so a bot can draw it anywhere."""

from math import cos, sin, tau

import numpy as np
import pygame
from gymnasium.spaces import Box
from numpy.typing import NDArray

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.protocol.xtux import EffectType, KindInfo, Looks, Me, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_HEIGHT, VIEW_WIDTH, Point, ground_top
from tuxarena.training.xtux.ground import Ground, Tile, indices
from tuxarena.training.xtux.observation import PLENTY_ROUNDS, me_in
from tuxarena.views.xtux.entities import rounds_in
from tuxarena.views.xtux.view import View

Colour = tuple[int, int, int]
USUAL_SIZE = (160, 120)
SHORTEST_SIDE, LONGEST_SIDE = 16, 2048
OWN_AIM_PX, OTHERS_AIM_PX = 200, 56
GOAL_PX = 40
BAR_SHARE = 1 / 40
"""Of the picture's height."""

TILES = {
    Tile.FLOOR: (24, 28, 40),
    Tile.SWITCH: (130, 100, 20),
    Tile.TELEPORT: (100, 50, 150),
    Tile.EXIT: (20, 130, 70),
    Tile.HAZARD: (140, 40, 20),
    Tile.LOW: (30, 70, 140),
    Tile.DOOR: (160, 120, 80),
    Tile.WALL: (130, 136, 150),
}
OTHER_FLOOR = (36, 41, 56)
"""The floor is chequered, so that movement shows."""
ITEMS = {
    ItemAction.HEAL: (60, 230, 90),
    ItemAction.FULLHEAL: (60, 230, 90),
    ItemAction.GIVEWEAPON: (255, 150, 30),
    ItemAction.GIVEAMMO: (190, 170, 110),
    ItemAction.POWERUP: (200, 110, 255),
    ItemAction.GIVEKEY: (255, 130, 200),
}
ME, ALLY, ENEMY, BYSTANDER = (255, 255, 255), (70, 190, 255), (255, 50, 50), (170, 170, 120)
OWN_SHOT, OTHERS_SHOT = (200, 200, 200), (255, 240, 60)
GOAL, DANGER, SHIELD = (0, 255, 220), (255, 0, 160), (200, 110, 255)

_PALETTE = np.array([[TILES[tile]] * 2 for tile in Tile], np.uint8)
_PALETTE[Tile.FLOOR, 1] = OTHER_FLOOR
_DYING, _SHIELDED, _SHOT = int(Stance.DYING), int(Looks.SHIELDED), int(EffectType.SHOT)


class PixelObserver:
    """North is up, and the agent is in the middle. It shows no more than the server sends."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        self._size = width, height = _checked(USUAL_SIZE if size is None else size)
        self.space = Box(0, 255, (height, width, 3), np.uint8)
        self._scale = scale = max(width / VIEW_WIDTH, height / VIEW_HEIGHT)
        self._xs = (np.arange(width) + 0.5 - width / 2) / scale
        self._ys = (np.arange(height) + 0.5 - height / 2) / scale
        self._ground = Ground()
        self._tiles = self._colours = np.empty((0, 0), np.uint8)

    def observe(self, view: View) -> NDArray[np.uint8]:
        me = me_in(view)
        kind = view.level.kinds[me.kind]
        x, y = me.x + kind.width / 2, me.y + kind.height / 2
        pixels = self._ground_around(view, x, y)
        canvas = _Canvas(pygame.image.frombuffer(pixels.data, self._size, "RGB"), x, y, self._scale)
        canvas.draw_goals(view)
        canvas.draw_others(view, me)
        canvas.draw_fighter(me, kind, ME, OWN_AIM_PX)
        canvas.draw_bars(view, me)
        return pixels

    def _ground_around(self, view: View, x: float, y: float) -> NDArray[np.uint8]:
        if (tiles := self._ground.tiles(view.board)) is not self._tiles:
            self._tiles, self._colours = tiles, _PALETTE[tiles, np.indices(tiles.shape).sum(0) % 2]
        rows = indices(self._ys + y)
        top = max(rows[0], 0)
        # Each row of tiles is stretched once, and then copied for each row of pixels.
        strips = self._colours[top : rows[-1] + 1].take(indices(self._xs + x), 1, mode="clip")
        pixels: NDArray[np.uint8] = strips.take(rows - top, 0, mode="clip")
        return pixels


class _Canvas:
    """Draws on a picture that is centred on a point of the level."""

    def __init__(self, surface: pygame.Surface, x: float, y: float, scale: float) -> None:
        self._surface = surface
        self._scale = scale
        self._left, self._top = x * scale - surface.width / 2, y * scale - surface.height / 2

    def draw_goals(self, view: View) -> None:
        """One that is out of sight is drawn at the edge, on the way to it."""
        half_width, half_height = self._surface.width / 2, self._surface.height / 2
        for goal in view.goals:
            x, y = self._at(*goal.at)
            dx, dy = x - half_width, y - half_height
            beyond = max(abs(dx) / half_width, abs(dy) / half_height, 1)
            at = half_width + dx / beyond, half_height + dy / beyond
            px = GOAL_PX if beyond > 1 else max(goal.radius, GOAL_PX)
            self._circle(DANGER if goal.action == "avoid" else GOAL, at, px, outline=1)

    def draw_others(self, view: View, me: Me) -> None:
        kinds, surface = view.level.kinds, self._surface
        for effect in view.state.effects:
            if effect.type == _SHOT:
                ends = self._at(effect.x, effect.y), self._at(effect.x2, effect.y2)
                pygame.draw.line(
                    surface, OWN_SHOT if effect.source == me.id else OTHERS_SHOT, *ends
                )
        for row in view.state.entities:
            kind = kinds[row.kind]
            if row.state == _DYING:
                continue
            if kind.item:
                size = max(kind.width * self._scale, 1), max(kind.height * self._scale, 1)
                pygame.draw.rect(surface, ITEMS[kind.item.action], (self._at(row.x, row.y), size))
            elif kind.class_ is EntityClass.PROJECTILE:
                colour = OWN_SHOT if row.owner == me.id else OTHERS_SHOT
                self._circle(colour, self._centre(row, kind), kind.width * 0.75)
            else:
                self.draw_fighter(row, kind, _colour_of(row, view), OTHERS_AIM_PX)

    def draw_fighter(self, body: Me | Row, kind: KindInfo, colour: Colour, aim_px: float) -> None:
        """A disc, and a line along its aim."""
        x, y = body.x + kind.width / 2, body.y + ground_top(kind.height)
        angle, centre = body.heading / HEADINGS * tau, self._centre(body, kind)
        end = self._at(x + aim_px * sin(angle), y - aim_px * cos(angle))
        pygame.draw.line(self._surface, colour, self._at(x, y), end)
        self._circle(colour, centre, kind.width / 2)
        if body.looks & _SHIELDED:
            self._circle(SHIELD, centre, kind.width * 0.8, outline=1)

    def draw_bars(self, view: View, me: Me) -> None:
        """Along the bottom edge: health from the left, and ammunition from the middle."""
        width, height = self._surface.size
        rounds = rounds_in(me.ammo, view.board.weapons[me.weapon]) if me.weapon else 0
        health = me.health / (view.level.kinds[me.kind].health or 1)
        ammunition = 1 if rounds is None else rounds / PLENTY_ROUNDS
        thickness = max(round(height * BAR_SHARE), 1)
        for left, share, colour in (
            (0, health, ITEMS[ItemAction.HEAL]),
            (width // 2, ammunition, ITEMS[ItemAction.GIVEAMMO]),
        ):
            bar = left, height - thickness, clamp(share, 0, 1) * (width // 2), thickness
            pygame.draw.rect(self._surface, colour, bar)

    def _circle(self, colour: Colour, at: Point, radius_px: float, outline: int = 0) -> None:
        radius = max(round(radius_px * self._scale), 1)
        pygame.draw.circle(self._surface, colour, at, radius, outline)

    def _centre(self, body: Me | Row, kind: KindInfo) -> Point:
        return self._at(body.x + kind.width / 2, body.y + kind.height / 2)

    def _at(self, x: float, y: float) -> Point:
        return x * self._scale - self._left, y * self._scale - self._top


def _colour_of(row: Row, view: View) -> Colour:
    """The wounded are darker."""
    class_ = view.level.kinds[row.kind].class_
    if class_ is EntityClass.GOODIE and view.teams:
        colour = ALLY if view.team_of(row.id) == view.team else ENEMY
    elif class_ in view.board.enemy_classes:
        colour = ENEMY
    else:
        colour = ALLY if class_ is EntityClass.GOODIE else BYSTANDER
    share = 0.5 + clamp(row.health_percent, 0, 100) / 200
    return int(colour[0] * share), int(colour[1] * share), int(colour[2] * share)


def _checked(size: object) -> tuple[int, int]:
    sides = np.asarray(size)
    if (
        sides.shape != (2,)
        or sides.dtype.kind not in "iu"
        or not SHORTEST_SIDE <= sides.min() <= sides.max() <= LONGEST_SIDE
    ):
        raise ValueError(
            f"size is (width, height), each from {SHORTEST_SIDE} to {LONGEST_SIDE}, not {size!r}"
        )
    return int(sides[0]), int(sides[1])
