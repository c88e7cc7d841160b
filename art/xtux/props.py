"""The OBJECT tiles, which every table shares: scenery, and the shadows of walls."""

import math

import numpy as np

from art.camera import Camera
from art.models import Model, ball, box, drum, gather, group, rock, rod, shard
from art.painting import grid
from art.palette import (
    BARK,
    BLUE,
    CREAM,
    CYAN,
    FROST,
    GOLD,
    ICE,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINE,
    PINK,
    RED,
    RUST,
    SLATE,
    STEEL,
    WHITE,
    WOOD,
    mix,
)
from art.pictures import Named, wash
from art.xtux.surfaces import SQUARE, TILE


def tuft() -> Model:
    blades = rod(mix(LIME, PINE, 0.55), (0, 1, 0), (0, 8, 13), 4.5, 0).ringed(5)
    return group(blades.moved(-12, 26), blades.scaled(0.8).turned(30).moved(12, 2))


def pebbles() -> Model:
    places = ((-12, 30, 6), (9, 8, 7), (17, 16, 4), (-9, -4, 3.5))
    return gather(rock(STEEL, (x, y, 1), (r, r, r * 0.7), n) for n, (x, y, r) in enumerate(places))


def mushrooms() -> Model:
    one = group(drum(CREAM, 0, 10, 2.4), ball(PINK, (0, 0, 11), (8, 8, 4.5)).glowing())
    return group(one.moved(-9, 22), one.scaled(0.7).moved(10, 10), one.scaled(0.5).moved(-4, -6))


def fence() -> Model:
    post = group(box(WOOD, (16, 0, 15), (3.6, 3, 15)), ball(WHITE, (16, 0, 30), (4.6, 4, 3)))
    return group(post.paired(), gather(box(BARK, (0, 3, z), (40, 1.5, 2.6)) for z in (10, 21)))


def console() -> Model:
    screen = group(
        box(NIGHT, (0, 0, 0), (22, 2.5, 11)),
        box(mix(CYAN, NIGHT, 0.55), (0, -2, 0), (19, 1, 8), 0.2),
        gather(box(CYAN, (x, -3, -2), (2, 0.5, 2 + x % 5), 0.1) for x in range(-14, 15, 7)),
    )
    keys = zip((RED, GOLD, LIME, WHITE), (-15, -5, 5, 15), strict=True)
    return group(
        box(STEEL, (0, 0, 10), (27, 16, 10), 2),
        screen.pitched(-12).moved(0, 10, 32),
        gather(ball(colour, (x, -7, 20), (3, 3, 2)) for colour, x in keys).glowing(),
    )


def crate() -> Model:
    frame = group(
        box(WOOD, (20, 20, 18), (4, 4, 18)),
        gather(box(WOOD, (0, 21, z), (23, 3, 3.5)) for z in (3.5, 33)),
        box(WOOD, (0, 0, 0), (22, 2, 3)).rolled(36).moved(0, 21, 18),
    )
    lid = gather(box(mix(WOOD, CREAM, 0.3), (x, 0, 34), (6, 19, 1.5)) for x in (-12, 0, 12))
    return group(box(BARK, (0, 0, 17), (21, 21, 17)), frame.ringed(4), lid)


def barrel() -> Model:
    ribs = gather(drum(mix(BLUE, INK, 0.4), z, z + 3, 21.2) for z in (1, 12, 26, 38))
    lid = group(drum(STEEL, 40, 41.5, 18), drum(NIGHT, 41, 43, 3).moved(8, 4))
    return group(drum(BLUE, 0, 40, 20), drum(WHITE, 17, 24, 20.2), ribs, lid)


def boulder() -> Model:
    stone = mix(STEEL, SLATE, 0.4)
    return group(
        rock(stone, (-2, 4, 14), (24, 22, 26), 3), rock(stone, (17, -12, 4), (10, 9, 9), 5)
    )


def snowman() -> Model:
    return group(
        ball(WHITE, (0, 0, 12), (18, 18, 15)),
        ball(WHITE, (0, 0, 33), 12),
        ball(INK, (4.5, -10, 37), 1.7).paired(),
        rod(ORANGE, (0, -10, 34), (5, -21, 33), 2.6, 0),
        gather(ball(INK, (0, y, z), 1.8) for y, z in ((-15.5, 20), (-18, 13))),
        rod(BARK, (14, 0, 20), (27, 0, 32), 1.4).paired(),
        drum(RED, 41, 52, 8.5, 0.75),
    )


def crystal() -> Model:
    side = shard(CYAN, 6, 30).pitched(-30).moved(y=7).ringed(4).turned(35)
    return group(rock(SLATE, (0, 0, 0), (22, 18, 7), 2), shard(ICE, 9, 54).turned(15), side)


def boiler() -> Model:
    return group(
        drum(NIGHT, 0, 5, 25),
        drum(RUST, 5, 32, 23),
        ball(RUST, (0, 0, 32), (23, 23, 10)),
        drum(GOLD, 27, 30, 23.6),
        drum(NIGHT, 38, 50, 6),
        box(INK, (0, -21, 15), (12, 3, 8)),
        gather(box(ORANGE, (x, -24, 15), (2.2, 0.6, 5.5), 0.2) for x in (-7, 0, 7)).glowing(),
    )


def pine() -> Model:
    def tier(bottom: float, radius: float) -> Model:
        fringe = ball(WHITE, (0, radius * 0.56, bottom + 15), (5, 4, 4)).ringed(8).turned(bottom)
        snow = drum(WHITE, bottom + 15, bottom + 39, radius * 0.66, 0)
        return group(drum(PINE, bottom, bottom + 38, radius, 0), snow, fringe)

    return group(drum(BARK, 0, 20, 6), tier(16, 29), tier(40, 24), tier(64, 18))


def lamp() -> Model:
    return group(
        drum(SLATE, 0, 8, 12, 0.7),
        drum(NIGHT, 8, 62, 3),
        drum(NIGHT, 60, 64, 8),
        drum(GOLD, 80, 64, 10, 0.7).glowing(),
        drum(NIGHT, 82, 92, 11, 0),
    )


def server() -> Model:
    def shelf(number: int) -> Model:
        light = ball((LIME, CYAN, LIME, RED, GOLD)[number], (13, -17, 0), 2).glowing()
        slot = box(INK, (-5, -16.5, 0), (11, 0.6, 1.4), 0.2)
        return group(box(SLATE, (0, -15, 0), (20, 2, 5)), slot, light).moved(z=11 + 13 * number)

    roof = box(SLATE, (0, 0, 76), (18, 11, 1))
    return group(box(NIGHT, (0, 0, 38), (25, 16, 38), 2), gather(map(shelf, range(5))), roof)


def pillar() -> Model:
    return group(
        box(STEEL, (0, 0, 5), (23, 21, 5), 2),
        drum(FROST, 10, 70, 14),
        drum(FROST, 10, 70, 3.5).moved(y=13.5).ringed(10),
        box(STEEL, (0, 0, 74), (20, 18, 4), 2),
        ball(CYAN, (0, 0, 85), 9).glowing(),
    )


def igloo() -> Model:
    def course(degrees: int, count: int) -> Model:
        block = box(WHITE, (0, 50, 0), (158 * math.cos(math.radians(degrees)) / count, 4, 7.6), 2)
        return block.pitched(degrees).ringed(count).turned(degrees)

    arch = gather(box(WHITE, (0, -52, 21), (6, 13, 4), 1.6).rolled(a) for a in range(-90, 91, 30))
    return group(
        ball(ICE, (0, 0, 0), 51.5),
        gather(course(degrees, count) for degrees, count in ((8, 14), (26, 12), (44, 10), (62, 7))),
        ball(WHITE, (0, 0, 51), (17, 17, 4)),
        arch.moved(z=4),
        rod(NIGHT, (0, -40, 4), (0, -61, 4), 18),
        rod(GOLD, (0, -40, 0), (0, -61.5, 0), 11).glowing(),
    ).scaled(1.05, 1.05, 1.3)


def wall_shadows() -> Named:
    xs, ys = grid(SQUARE)
    below, beside = ((20 - ys) / 8).clip(0, 1), ((13 - xs) / 7).clip(0, 1)
    yield "shade_below", wash(INK, 0.26 * below)
    yield "shade_beside", wash(INK, 0.26 * beside)
    yield "shade_corner", wash(INK, 0.26 * np.maximum(below, beside))
    yield "nothing", wash(INK, np.zeros_like(xs))


def pictures() -> Named:
    """Every prop, cut into tiles if it is larger than one."""
    yield from wall_shadows()
    low = Camera(TILE, TILE, ground=48)
    clutter = (tuft, pebbles, mushrooms, fence, console, crate, barrel)
    for make in (*clutter, boulder, snowman, crystal, boiler):
        yield make.__name__, low.shoot(make())
    for make in (pine, lamp, server, pillar):
        whole = Camera(TILE, 2 * TILE, ground=TILE + 46).shoot(make())
        yield f"{make.__name__}_top", whole[:TILE]
        yield make.__name__, whole[TILE:]
    whole = Camera(2 * TILE, 2 * TILE, ground=86).shoot(igloo())
    for corner, x, y in (("nw", 0, 0), ("ne", TILE, 0), ("sw", 0, TILE), ("se", TILE, TILE)):
        yield f"igloo_{corner}", whole[y : y + TILE, x : x + TILE]
