"""Mice, objects and anchors as things of a scene."""

from collections.abc import Iterator

from pygame import Surface

from tuxarena.frontends.mice.grounds import Pose
from tuxarena.frontends.mice.pictures import DETAIL, centred, picture
from tuxarena.protocol.mice import Look
from tuxarena.rules.mice import objects
from tuxarena.rules.mice.objects import BUILDS, PORTALS, Code
from tuxarena.scene import Box, Colour, Point, theme
from tuxarena.scene.things import Circle, Sprite, Thing

MOUSE_CELL_PX = 56
STANDING, BREATHING, LEAPING, SUMMONING, FIRST_STRIDE = range(5)
STRIDES = 6
STRIDES_PER_SECOND = 16
BREATHS_PER_SECOND = 0.7
GHOST_ALPHA = 120
OUTLINE = (40, 28, 30)
MARKED = {Code.ARROW: "v", Code.SPIRIT: "*", **dict.fromkeys(PORTALS, "0")}


def mouse_figures(at: Point, look: int, now: float, is_own: bool) -> Iterator[Thing]:
    left, has_cheese = bool(look & Look.FACING_LEFT), bool(look & Look.CHEESE)
    is_shaman = bool(look & Look.SHAMAN)
    if has_cheese:
        cheese, on_the_back = picture("cheese"), (at[0] + (11 if left else -11), at[1] - 3)
        yield Sprite(cheese, centred(cheese, on_the_back, 0.62), degrees=25 if left else -25)
    side = MOUSE_CELL_PX * DETAIL
    letter = "@" if is_own else "S" if is_shaman else "m"
    back = "c" * has_cheese
    yield Sprite(
        picture("mouse"),
        Box.around(at, MOUSE_CELL_PX, MOUSE_CELL_PX),
        cell=(_frame(look, now) * side, is_shaman * side, side, side),
        flip=left,
        glyph=f"<{letter}{back}" if left else f"{back}{letter}>",
        marker=theme.GOLD if has_cheese else theme.ICE if is_shaman else theme.INK,
    )


def _frame(look: int, now: float) -> int:
    if look & Look.AIRBORNE:
        return LEAPING
    if look & Look.RUNNING:
        return FIRST_STRIDE + int(now * STRIDES_PER_SECOND) % STRIDES
    if look & Look.SUMMONING:
        return SUMMONING
    return BREATHING if now * BREATHS_PER_SECOND % 1 < 0.5 else STANDING


def object_picture(code: int) -> Surface:
    return picture(Code(code).name.lower())


def object_figures(code: int, pose: Pose, faint: bool = False) -> Iterator[Thing]:
    """Nothing, for a code that a later release added."""
    x, y, degrees = pose
    if code in objects.ANCHORS:
        yield Circle((x, y), 4, OUTLINE)
        yield Circle((x, y), 3, _anchor_colour(code))
        if code in objects.MOTOR_DIRECTIONS:
            yield Circle((x, y), 6.5, _anchor_colour(code), outline=1)
    elif code in BUILDS:
        image = object_picture(code)
        yield Sprite(
            image,
            centred(image, (x, y)),
            degrees=degrees,
            alpha=GHOST_ALPHA if faint else 255,
            glyph=MARKED.get(Code(code), "," if faint else "="),
            marker=theme.GOLD if code in MARKED else None,
        )


def _anchor_colour(code: int) -> Colour:
    if code in objects.RED_ANCHORS:
        return theme.RED
    return theme.GREEN if code in objects.GREEN_ANCHORS else theme.GOLD
