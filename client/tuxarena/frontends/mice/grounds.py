"""How each type of ground looks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from tuxarena.formats.mice.model import Ground, GroundType
from tuxarena.frontends.mice.pictures import picture
from tuxarena.rules.mice.objects import placed
from tuxarena.scene import Colour, Point
from tuxarena.scene.colours import dimmed, rgb
from tuxarena.scene.geometry import part_way
from tuxarena.scene.things import Circle, Polygon, Polyline, Thing

CAP_PX = 7
TUFT_PX = 9
PUFF_PX = 22
STAND_IN_COLOUR = 0x3A4260
WEB_SPOKES = 12
WEB_RINGS = (0.25, 0.5, 0.75, 1)
THREAD = (240, 240, 245, 170)

Pose = tuple[float, float, float]
"""A body's x, y and angle."""


class GroundStyle(NamedTuple):
    glyph: str
    colour: Colour
    pattern: str = ""
    cap: Colour | None = None
    """The colour of what grows or lies on top."""

    @property
    def texture(self) -> str:
        return f"{self.pattern}_{bytes(self.colour).hex()}"


SOIL = (124, 86, 56)
STYLES = {
    GroundType.WOOD: GroundStyle("#", (168, 118, 66), "grain"),
    GroundType.ICE: GroundStyle("-", (184, 206, 244), "glints"),
    GroundType.TRAMPOLINE: GroundStyle("^", (112, 58, 160), "chevrons"),
    GroundType.LAVA: GroundStyle("!", (208, 62, 24), "cracks"),
    GroundType.CHOCOLATE: GroundStyle("%", (88, 50, 32), "squares"),
    GroundType.EARTH: GroundStyle("#", SOIL, "soil"),
    GroundType.GRASS: GroundStyle("#", SOIL, "soil", (104, 186, 70)),
    GroundType.SAND: GroundStyle(":", (230, 202, 132), "specks"),
    GroundType.CLOUD: GroundStyle(".", (248, 250, 255)),
    GroundType.WATER: GroundStyle("~", (56, 146, 220, 130)),
    GroundType.STONE: GroundStyle("#", (134, 138, 150), "bricks"),
    GroundType.SNOW: GroundStyle("*", (204, 220, 240), "specks", (252, 253, 255)),
    GroundType.COBWEB: GroundStyle("x", (240, 240, 245, 50)),
    GroundType.PALE_WOOD: GroundStyle("#", (208, 168, 110), "grain"),
    GroundType.AUTUMN_GRASS: GroundStyle("#", SOIL, "soil", (226, 160, 58)),
    GroundType.PINK_GRASS: GroundStyle("#", SOIL, "soil", (244, 142, 184)),
    GroundType.ACID: GroundStyle("X", (124, 214, 40), "bubbles"),
    GroundType.HONEY: GroundStyle("%", (236, 170, 36), "bubbles"),
    GroundType.GALAXY: GroundStyle("+", (48, 34, 104), "bubbles"),
}


def ground_figures(ground: Ground, pose: Pose, coarse: bool) -> Iterator[Thing]:
    """A ground in a pose, back to front."""
    if not ground.visible:
        return
    across, down = ground.width / 2, ground.height / 2
    corners = _corners(across, down, pose)
    style = STYLES.get(ground.type)
    if style is None:
        yield from _coloured(ground, pose, corners)
    elif coarse:
        yield Polygon(corners, style.colour, glyph=style.glyph)
        if style.cap:
            yield Polygon(_cap(ground, pose), style.cap, glyph=style.glyph)
    elif ground.type is GroundType.CLOUD:
        yield from _cloud(ground, pose, style.colour)
    elif ground.type is GroundType.COBWEB:
        yield from _cobweb(across, down, pose)
    elif ground.type is GroundType.WATER:
        yield Polygon(corners, style.colour)
        yield Polyline(corners[:2], (214, 238, 255, 200), 1.5)
    else:
        yield from _firm(ground, pose, corners, style)


def revealed(ground: Ground) -> Ground:
    """A plain stand-in, if the ground stops mice and cannot be seen."""
    has_a_look = ground.visible and (ground.type in STYLES or ground.colour is not None)
    if has_a_look or not ground.stops_mice:
        return ground
    shape = GroundType.CIRCLE if ground.round else GroundType.RECTANGLE
    return replace(ground, type=shape, visible=True, colour=STAND_IN_COLOUR)


def _corners(across: float, down: float, pose: Pose) -> list[Point]:
    upright = ((-across, -down), (across, -down), (across, down), (-across, down))
    return [placed(corner, *pose) for corner in upright]


def _coloured(ground: Ground, pose: Pose, corners: Sequence[Point]) -> Iterator[Thing]:
    """Authors hide a rectangle or a circle by giving it no colour."""
    if ground.colour is None:
        return
    glyph = "#" if ground.stops_mice else ""
    if ground.round:
        yield Circle(pose[:2], ground.width / 2, rgb(ground.colour), glyph=glyph)
    else:
        yield Polygon(corners, rgb(ground.colour), glyph=glyph)
        if pose[2] % 90:
            # A thin outline is smoothed, and a filled polygon is not.
            yield Polygon(corners, rgb(ground.colour), outline=0.1)


def _firm(
    ground: Ground, pose: Pose, corners: Sequence[Point], style: GroundStyle
) -> Iterator[Thing]:
    right, down = round(pose[0] - ground.x), round(pose[1] - ground.y)
    yield Polygon(corners, style.colour, texture=_rolled(picture(style.texture), right, down))
    yield Polygon(corners, dimmed(style.colour, 0.55), outline=1)
    if style.cap:
        cap = _cap(ground, pose)
        yield Polygon(cap, style.cap)
        yield Polygon(cap, dimmed(style.cap, 0.68), outline=0.8)


def _rolled(texture: Surface, right: int, down: int) -> Surface:
    """A texture is fixed to the map, so it must be moved along with a ground that moves."""
    if not right and not down:
        return texture
    rolled = texture.copy()
    rolled.scroll(right % rolled.width, down % rolled.height, pygame.SCROLL_REPEAT)
    return rolled


def _cap(ground: Ground, pose: Pose) -> list[Point]:
    """A strip along the top, with a ragged lower edge."""
    across, top = ground.width / 2, -ground.height / 2
    notches = 2 * max(round(ground.width / TUFT_PX), 1)
    ragged = (
        (across - ground.width * notch / notches, top + CAP_PX + notch % 2 * (2 + notch * 7 % 3))
        for notch in range(notches + 1)
    )
    return [placed(point, *pose) for point in ((-across, top), (across, top), *ragged)]


def _cloud(ground: Ground, pose: Pose, colour: Colour) -> Iterator[Thing]:
    radius = min(ground.width, ground.height, PUFF_PX * 1.5) / 2
    inner = _corners(ground.width / 2 - radius, ground.height / 2 - radius, pose)
    puffs: list[Point] = []
    for start, end in pairwise([*inner, inner[0]]):
        count = math.ceil(round(math.dist(start, end)) / PUFF_PX) or 1
        puffs += (part_way(start, end, step / count) for step in range(count))
    yield from (Circle((x, y + 2), radius + 1, dimmed(colour, 0.84)) for x, y in puffs)
    yield Polygon(inner, colour)
    yield from (Circle(puff, radius, colour) for puff in puffs)


def _cobweb(across: float, down: float, pose: Pose) -> Iterator[Thing]:
    turns = (math.tau * spoke / WEB_SPOKES for spoke in range(WEB_SPOKES + 1))
    rays = [(math.cos(turn), math.sin(turn)) for turn in turns]
    for x, y in rays[1:]:
        reach = 1 / max(abs(x), abs(y))
        rim = placed((x * across * reach, y * down * reach), *pose)
        yield Polyline([pose[:2], rim], THREAD, 0.7)
    for ring in WEB_RINGS:
        yield Polyline(
            [placed((x * across * ring, y * down * ring), *pose) for x, y in rays], THREAD, 0.7
        )
