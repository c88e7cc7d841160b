"""The machines of the Overclock, in hot colours so that they stand out from the ice."""

import numpy as np

from art.camera import Camera
from art.models import Model, ball, box, drum, gather, group, rod
from art.palette import (
    CREAM,
    GOLD,
    ICE,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINE,
    RED,
    RUST,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    mix,
)
from art.pictures import Named
from art.shapes import Point
from art.xtux.players import STRIDES, Figure, eyes, walking

BRASS = mix(GOLD, RUST, 0.3)


def glare(at: Point, size: float) -> Model:
    """Two lit eyes under a frown; `at` is the right one."""
    brow = box(INK, (0, size * 0.3, size * 0.9), (size * 1.3, size * 0.6, size * 0.36), 0.2)
    return group(ball(GOLD, (0, 0, 0), size).glowing(), brow.rolled(-24)).moved(*at).paired()


def mite(stride: int) -> Model:
    def legs(swing: int) -> Model:
        leg = group(
            rod(SLATE, (8, 0, 10), (18, 0, 13), 2), rod(NIGHT, (18, 0, 14), (22, 0, 0), 2.4, 0.4)
        )
        return gather(leg.turned(38 * n + 14 * swing * (-1) ** n) for n in (-1, 0, 1))

    return group(
        ball(RED, (0, -3, 14), (14, 15, 11)),
        ball(INK, (0, -3, 14), (1, 15.4, 11.4)),
        ball(NIGHT, (0, 11, 12), (9.5, 8, 7.5)),
        glare((4.4, 16.5, 15), 3),
        rod(STEEL, (6, 16, 8), (2 + abs(stride) * 3, 26, 7), 2.4, 0).paired(),
        rod(STEEL, (0, -5, 22), (0, -6, 29), 1.4),
        ball(BRASS, (3.6, 0, 0), (3.6, 1.4, 3)).paired().turned(60 * stride).moved(0, -6, 31),
        legs(stride),
        legs(-stride).mirrored(),
    )


def sludge(stride: int) -> Model:
    blob = group(
        ball(mix(LIME, PINE, 0.4), (0, 15, 3), (8, 8, 4.5)).ringed(7).turned(15 * stride),
        ball(LIME, (0, 0, 15), (18, 17, 16)),
        eyes((6.5, 13, 23), 4.4),
        ball(INK, (0, 14.5, 13), (8, 3, 4)),
        rod(WHITE, (3.5, 17, 16), (3.5, 18, 11.5), 1.8, 0).paired(),
        group(drum(SLATE, 0, 8, 8), drum(GOLD, 3, 5, 8.4)).rolled(18).moved(3, -3, 28),
    )
    return blob.scaled(1 + 0.07 * stride, 1 + 0.07 * stride, 1 - 0.1 * stride)


def sentry(stride: int) -> Model:
    body = group(
        box(VIOLET, (0, 0, 25), (13, 10, 11), 3),
        ball(GOLD, (0, 10, 26), (4, 1.5, 4)).glowing(),
        box(SLATE, (0, -12, 27), (8, 4, 8)),
        drum(NIGHT, 35, 40, 5),
        box(STEEL, (0, 1, 47), (13, 10, 8), 3),
        box(INK, (0, 10, 47), (10.5, 2, 4)),
        box(RED, (0, 11.5, 47), (8, 1.2, 2), 0.5).glowing(),
        rod(NIGHT, (7, -3, 54), (8, -3, 59), 1),
        ball(RED, (8, -3, 60), 2.4).glowing(),
        rod(NIGHT, (17, -3, 27), (17, 19, 27), 4).paired(),
        ball(GOLD, (17, 19, 27), 2.8).glowing().paired(),
    )
    leg = group(rod(SLATE, (7, 0, 3), (7, 0, 17), 3), box(NIGHT, (8, 2, 3), (5, 8, 3)))
    return walking(body, leg, ball(VIOLET, (17, 0, 32), 6), (17, 0, 32), stride)


def wasp(stride: int) -> Model:
    abdomen = group(
        ball(GOLD, (0, 0, 0), (10, 10, 13)),
        drum(INK, -7, -3.5, 9.6),
        drum(INK, 1, 4.5, 10.3),
        drum(STEEL, -11, -22, 3.5, 0),
    )
    wing = ball(mix(ICE, WHITE, 0.5), (14, 0, 0), (13, 6, 1.2)).turned(18).rolled(-24 + 20 * stride)
    return group(
        abdomen.pitched(-52).moved(0, -9, 29),
        ball(NIGHT, (0, 3, 35), 8),
        ball(GOLD, (0, 12, 37), (9, 7.5, 7.5)),
        ball(RED, (5, 16.5, 39), (4, 3.6, 4.6)).glowing().paired(),
        rod(NIGHT, (3, 13, 43), (7, 18, 52), 0.9).paired(),
        rod(SLATE, (0, 6, 28), (0, 19, 25), 2.4),
        wing.moved(3, 1, 42).paired(),
    )


def keg(stride: int) -> Model:
    body = group(
        drum(RED, 24, 8, 17, 0.82),
        drum(RED, 24, 40, 17, 0.82),
        gather(drum(NIGHT, z, z + 3, 15.4) for z in (9, 36)),
        drum(CREAM, 15, 21, 16, 1.06),
        glare((6.5, 14.5, 28), 3.8),
        drum(BRASS, 38, 44, 5),
        rod(CREAM, (0, 0, 43), (2, -3, 51), 1.4),
        ball(ORANGE, (2, -3, 53), 4 + stride).glowing(),
    )
    boot = group(rod(STEEL, (7, 0, 3), (7, 0, 10), 2), box(SLATE, (8, 3, 3), (5, 7, 3)))
    return walking(body, boot, ball(STEEL, (19, 0, 19), 4), (16, 0, 28), stride)


def brute(stride: int) -> Model:
    body = group(
        box(NIGHT, (0, 0, 24), (13, 10, 7), 3),
        box(ORANGE, (0, 0, 44), (21, 15, 16), 6),
        box(INK, (0, 14, 41), (11, 2, 7)),
        gather(box(GOLD, (x, 15.5, 41), (1.8, 1, 5), 0.3).glowing() for x in (-6, 0, 6)),
        box(SLATE, (0, 7, 63), (10, 9, 7), 3),
        glare((4.6, 15.5, 64), 2.8),
        rod(CREAM, (9, 7, 66), (17, 9, 76), 3.4, 0).paired(),
        rod(NIGHT, (9, -16, 40), (9, -16, 68), 4).paired(),
    )
    arm = group(
        ball(RUST, (26, 0, 53), 10),
        rod(NIGHT, (28, 0, 50), (30, 3, 28), 5),
        box(STEEL, (30, 4, 23), (8, 9, 10), 3),
    )
    leg = group(rod(SLATE, (11, 0, 5), (10, 0, 22), 6), box(RUST, (12, 3, 5), (8, 12, 5), 3))
    return walking(body, leg, arm, (26, 0, 53), stride)


def overclock(stride: int) -> Model:
    """An alarm clock the size of a shed."""
    dial = group(
        drum(RED, -17, 15, 38),
        drum(BRASS, 15, 20, 40, 0.94),
        drum(CREAM, 20, 21, 33),
        box(NIGHT, (0, 29, 21), (1.3, 2.6, 0.8), 0.2).ringed(12),
        drum(NIGHT, -20, -17, 26),
        drum(BRASS, -30, -20, 3.5),
        ball(BRASS, (10, 0, -33), (10, 2.5, 7)).paired().turned(50 * stride),
    )
    bell = group(ball(GOLD, (0, 0, 43), (16, 16, 10)), ball(RUST, (0, 0, 54), 3.5))
    face = group(
        glare((13, 20, 11), 7).tinted(RED, 0.3),
        rod(INK, (0, 24, 0), (19, 24, -7), 2.8, 0.1).paired(),
        ball(BRASS, (0, 24, 0), 4),
        box(INK, (0, 21, -17), (14, 1.5, 5.5), 1),
        gather(box(ORANGE, (x, 22.5, -17), (2, 1, 4), 0.3).glowing() for x in (-9, -3, 3, 9)),
    )
    body = group(dial.pitched(-90), face, bell.rolled(34).paired()).pitched(10).moved(z=62)
    cannon = group(
        ball(SLATE, (44, 0, 60), 11),
        rod(NIGHT, (50, -8, 46), (50, 24, 46), 10),
        rod(BRASS, (50, 20, 46), (50, 27, 46), 11.5),
        ball(ORANGE, (50, 26, 46), (7.5, 3, 7.5)).glowing(),
    )
    leg = group(rod(SLATE, (22, 0, 6), (17, 0, 32), 6), box(NIGHT, (24, 5, 6), (12, 17, 6), 4))
    return walking(body, leg, cannon, (44, 0, 60), stride)


def blown_apart(figure: Model, size: float) -> list[Model]:
    """Four frames: a flash, a fireball, smoke, and a heap of scrap."""
    rng = np.random.default_rng(len(figure.solids))
    puffs = rng.uniform(-1, 1, (9, 3)) * size * 0.24

    def cloud(spread: float, radius: float, rise: float) -> Model:
        return gather(
            ball(GOLD if n % 3 else ORANGE, (x * spread, y * spread, z + rise), radius * size)
            for n, (x, y, z) in enumerate(puffs)
        )

    def scrap(spread: float, height: float) -> Model:
        parts = (Model((solid,)) for solid in figure.solids)
        shaken = (
            part.moved(x * spread, y * spread)
            for part, (x, y, _) in zip(
                parts, np.resize(puffs, (len(figure.solids), 3)), strict=True
            )
        )
        return gather(shaken).scaled(0.8, 0.8, height)

    return [
        figure.tinted(WHITE, 0.7),
        group(scrap(0.3, 0.8).tinted(ORANGE, 0.3), cloud(1, 0.2, size * 0.45).glowing()),
        group(scrap(0.6, 0.5).tinted(INK, 0.3), cloud(1.4, 0.11, size * 0.5).tinted(STEEL, 0.9)),
        scrap(0.7, 0.25).tinted(NIGHT, 0.55),
    ]


def pictures() -> Named:
    """A walking sheet and a dying sheet for each."""
    cast: list[tuple[Figure, Camera]] = [
        (mite, Camera(64, 64, ground=43)),
        (sludge, Camera(64, 64, ground=44)),
        (sentry, Camera(80, 80, ground=63)),
        (wasp, Camera(80, 80, ground=67)),
        (keg, Camera(80, 80, ground=59)),
        (brute, Camera(112, 112, ground=83)),
        (overclock, Camera(176, 176, ground=131)),
    ]
    for figure, camera in cast:
        yield figure.__name__, camera.turntable([figure(stride) for stride in STRIDES])
        dying = blown_apart(figure(0), camera.width * 0.7)
        yield f"{figure.__name__}_dying", camera.turntable(dying)
