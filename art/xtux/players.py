"""The playable characters and the chick. A stride of -1 or 1 puts one foot forward."""

from collections.abc import Callable

from art.camera import Camera
from art.models import Model, ball, box, drum, gather, group, rod
from art.palette import (
    BARK,
    BLUE,
    CREAM,
    GOLD,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINE,
    PINK,
    RED,
    STEEL,
    WHITE,
    WOOD,
    Colour,
    mix,
)
from art.pictures import Named
from art.shapes import Point

STRIDES = (0, -1, 1)
Figure = Callable[[int], Model]


def eyes(at: Point, size: float) -> Model:
    """Two eyes that look ahead; `at` is the right one."""
    eye = group(
        ball(WHITE, (0, 0, 0), (size, size * 0.7, size * 1.2)).glowing(),
        ball(INK, (-0.15 * size, size * 0.42, 0.15 * size), (size * 0.58, size * 0.4, size * 0.7)),
    )
    return eye.turned(18).moved(*at).paired()


def beads(at: Point, size: float) -> Model:
    """Two small dark eyes with a gleam; `at` is the right one."""
    gleam = ball(WHITE, (0, size * 0.6, size * 0.75), size * 0.36).glowing()
    return group(ball(INK, (0, 0, 0), (size, size, size * 1.25)), gleam).moved(*at).paired()


def walking(body: Model, foot: Model, arm: Model, shoulder: Point, stride: int) -> Model:
    """A body that waddles on two feet and swings two arms, given the right one of each."""
    right, left = (arm.pitched(swing * 28, shoulder) for swing in (-stride, stride))
    return group(
        group(body, right, left.mirrored()).rolled(-5 * stride).moved(z=abs(stride)),
        foot.moved(y=6 * stride, z=max(0, 3 * stride)),
        foot.moved(y=-6 * stride, z=max(0, -3 * stride)).mirrored(),
    )


def scarf(colour: Colour, height: float, radius: float, stride: int) -> Model:
    collar = ball(colour, (0, radius, height), (6, 3.4, 3.6)).ringed(14)
    end = box(colour, (0, 0, -7), (3.5, 1.5, 8)).pitched(-32).rolled(14 * stride - 12)
    return group(collar, end.moved(4, -radius - 2, height))


def tux(stride: int) -> Model:
    body = group(
        ball(NIGHT, (0, 0, 21), (19, 17, 20)),
        ball(WHITE, (0, 5.5, 19), (14.5, 13.5, 16)),
        ball(NIGHT, (0, 1, 46), (15, 14, 13.5)),
        eyes((5.6, 12, 50), 4.6),
        ball(ORANGE, (0, 16, 44), (6, 7, 2.8)),
        rod(NIGHT, (0, -12, 10), (0, -24, 4), 6, 0),
        rod(NIGHT, (0, 1, 57), (2, -4, 65), 3, 0),
        scarf(RED, 35, 12.5, stride),
    )
    flipper = ball(NIGHT, (0, 0, -10), (3.5, 6.5, 12)).rolled(-26).moved(16, 0, 32)
    foot = ball(ORANGE, (0, 3, 2), (6.5, 10, 3)).turned(18).moved(9, 5)
    return walking(body, foot, flipper, (16, 0, 32), stride)


def puffin(stride: int) -> Model:
    body = group(
        ball(GOLD, (0, 0, 20), (16, 14, 16)),
        drum(GOLD, 7, 20, 17.5, 0.88),
        gather(ball(BARK, (0, 15 + lower, 22 - 8 * lower), 1.6) for lower in (0, 1.2)),
        ball(NIGHT, (0, 0, 42), (14, 13, 12.5)),
        ball(WHITE, (4.5, 4.5, 41), (9.5, 9.5, 9.5)).paired(),
        beads((7, 12.6, 44.5), 2.3),
        ball(GOLD, (0, 14, 40), (4.4, 5, 7)),
        ball(RED, (0, 18, 39.5), (3.6, 8, 6)),
        ball(BLUE, (0, -2, 50), (12.5, 12, 8)),
        ball(WHITE, (0, -4, 60), 4.2),
        rod(NIGHT, (0, -12, 10), (0, -23, 9), 5, 0),
    )
    wing = ball(NIGHT, (0, 0, -8), (3, 6, 10)).rolled(-32).moved(14, 0, 29)
    foot = ball(RED, (0, 3, 2), (5.5, 9, 2.6)).turned(18).moved(8, 5)
    return walking(body, foot, wing, (14, 0, 29), stride)


def fox(stride: int) -> Model:
    ear = group(
        rod(ORANGE, (8, 0, 49), (12, 0, 63), 6.5, 0),
        rod(NIGHT, (8.4, 2.6, 52), (11.5, 1.4, 60.5), 4, 0),
    )
    tail = group(ball(ORANGE, (0, -12, 0), (7.5, 13, 7.5)), ball(WHITE, (0, -21, 0), (5.5, 7, 5.5)))
    body = group(
        ball(ORANGE, (0, 0, 20), (13, 12, 16)),
        ball(WHITE, (0, 5, 19), (9, 8.5, 12)),
        ball(ORANGE, (0, 1, 44), (15, 13, 12)),
        ball(WHITE, (7, 6, 39.5), (9.5, 8, 6)).paired(),
        rod(WHITE, (0, 10, 41.5), (0, 22, 41), 5.5, 0.4),
        ball(INK, (0, 22, 42), 2.7),
        beads((6.2, 11.6, 48), 2.4),
        ear.paired(),
        tail.pitched(-32).turned(20 * stride).moved(0, -7, 12),
        scarf(PINE, 32, 9, stride),
    )
    paw = group(ball(ORANGE, (14, 1, 23), (4, 4, 8)), ball(NIGHT, (15, 2, 16), 4))
    return walking(body, ball(NIGHT, (7, 4, 3), (5, 8, 4)), paw, (13, 0, 29), stride)


def walrus(stride: int) -> Model:
    hide = mix(WOOD, PINK, 0.15)
    body = group(
        ball(BLUE, (0, 0, 21), (22, 19, 20)),
        gather(drum(WHITE, z, z + 3, r) for z, r in ((13, 21.6), (23, 22.3))).scaled(1, 0.87, 1),
        ball(hide, (0, 2, 44), (16, 15, 14)),
        ball(CREAM, (5.2, 15, 42), (7, 5.5, 5)).paired(),
        ball(BARK, (0, 18, 46), (3.6, 2.6, 2.4)),
        rod(WHITE, (6, 18, 40), (7.5, 25, 24), 2.8, 0.2).paired(),
        beads((7, 13, 51), 2.3),
        drum(WHITE, 55, 61, 9, 1.2).pitched(10, (0, 0, 50)),
        ball(LIME, (0, -2, 62), 3),
        ball(hide, (6, -20, 4), (6, 8, 3)).paired(),
    )
    flipper = ball(hide, (0, 0, -9), (4, 7, 11)).rolled(-28).moved(19, 1, 31)
    foot = ball(hide, (0, 3, 2), (8, 10, 3)).turned(22).moved(11, 6)
    return walking(body, foot, flipper, (19, 0, 31), stride)


def chick(stride: int) -> Model:
    body = group(
        ball(STEEL, (0, 0, 18), (18, 17, 17)),
        ball(NIGHT, (0, 1, 41), 16),
        ball(WHITE, (5, 6, 40), 11).paired(),
        beads((7, 15.5, 44), 3),
        rod(ORANGE, (0, 15, 40), (0, 24, 39), 4, 0),
    )
    wing = ball(STEEL, (19, 0, 21), (4, 6, 9))
    return walking(body, ball(ORANGE, (8, 8, 2), (6, 9, 3)), wing, (18, 0, 28), stride).scaled(0.55)


def knocked_out(figure: Model, size: float) -> list[Model]:
    """Four frames in which a figure reels, falls on its back and sees stars."""
    star = ball(GOLD, (15, 0, 0), 2.6).glowing().ringed(4)
    frames = [figure.pitched(18, (0, 0, 24)).tinted(WHITE, 0.55)]
    for step, (lean, drop) in enumerate(((50, 0), (86, 9), (90, 12))):
        stars = star.turned(30 * step).moved(0, -14, 50 - drop).scaled(size)
        frames.append(group(figure.pitched(lean, (0, 0, 30 * size)).moved(z=-drop * size), stars))
    return frames


def pictures() -> Named:
    """A walking sheet and a dying sheet for each."""
    grown = Camera(80, 80, ground=63)
    cast: list[tuple[Figure, Camera, float]] = [
        *((figure, grown, 1) for figure in (tux, puffin, fox, walrus)),
        (chick, Camera(48, 48, ground=36), 0.55),
    ]
    for figure, camera, size in cast:
        yield figure.__name__, camera.turntable([figure(stride) for stride in STRIDES])
        yield f"{figure.__name__}_dying", camera.turntable(knocked_out(figure(0), size))
