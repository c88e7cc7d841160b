"""The look of each tile table: its floors, its walls and what fills its pools."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from art.painting import Spot, cells, grid, inside
from art.palette import (
    BLUE,
    CREAM,
    CYAN,
    DEEP,
    FROST,
    GOLD,
    ICE,
    INK,
    NIGHT,
    ORANGE,
    PINE,
    RED,
    RUST,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
    mix,
)
from art.pictures import Picture, blur, stack, wash
from art.xtux.surfaces import (
    SQUARE,
    blotches,
    bricks,
    dots,
    patch,
    plain,
    slab,
    speckled,
    stroke,
)

FACE_TOP = 22
"""A wall's face starts this far down its tile; above it is the wall's top."""

CORNERS: list[Spot] = [(7, 7), (57, 7), (7, 56), (57, 56)]
SNOWFLAKE: list[Spot] = [(0, 7), (6, 3.5), (6, -3.5)]
CRACK: list[Spot] = [(14, 20), (25, 27), (28, 37), (41, 41), (48, 50)]


@dataclass(frozen=True)
class Theme:
    """Whole tiles, except that `wear` and `mark` go over the floor and `feature` over the face."""

    floor: Picture
    wear: Picture
    mark: Picture
    paving: Picture
    inlay: Picture
    wall_top: Picture
    face: Picture
    feature: Picture
    liquid: Picture
    bank: Colour
    foam: Colour
    planks: Colour


def ripples(colour: Colour, crest: Colour) -> Picture:
    web = blur(inside(np.pad(cells(SQUARE, 5, 11), 2, mode="wrap") - 1.8), 1)[2:-2, 2:-2]
    deeps = wash(INK, blotches((26, 12), 4, 0.4) * 0.07)
    return stack(plain(colour), deeps, wash(crest, web * 0.3))


def quartered(colour: Colour, other: Colour, relief: float) -> Picture:
    """Four flagstones, chequered."""
    stones = (
        slab(colour if x == y else other, (x + 0.5, y + 0.5, x + 31.5, y + 31.5), 2, relief)
        for x in (0, 32)
        for y in (0, 32)
    )
    return stack(plain(mix(colour, INK, relief * 1.5)), *stones)


def cobbles(colour: Colour) -> Picture:
    """Round stones with gaps that show the floor, so that a path has a soft edge."""
    courses = ((0, 26, 45, 64), (0, 18, 42, 64), (0, 23, 40, 64))
    stones = (
        slab(
            mix(colour, WOOD, (left + row) % 4 * 0.04),
            (left + 1, y + 1, right - 1, y + 20),
            7,
            0.17,
        )
        for row, (y, joints) in enumerate(zip((0, 21.3, 42.7), courses, strict=True))
        for left, right in pairwise(joints)
    )
    return speckled(stack(*stones), 1.5)


def coping(colour: Colour, relief: float = 0.22) -> Picture:
    """One block that fills the tile."""
    return stack(
        plain(mix(colour, INK, relief * 2)), slab(colour, (0.5, 0.5, 63.5, 63.5), 4, relief)
    )


def glow(colour: Colour, centre: Spot, radius: float) -> Picture:
    xs, ys = grid(SQUARE)
    return wash(colour, (1 - np.hypot(xs - centre[0], ys - centre[1]) / radius).clip(0) * 0.7)


def snow() -> Theme:
    ground, hollow, wall = (224, 233, 247), (203, 216, 239), (98, 160, 216)
    drifts = wash(hollow, blotches((22, 7), 3, 0.9) * 0.3)
    floor = speckled(stack(plain(ground), drifts), 1.2)
    shine = [stroke(WHITE, [(x, 40), (x + 22, 18)], w, 0.3) for x, w in ((14, 5), (27, 2))]
    icicles = (stroke(WHITE, [(x, 22), (x, 25 + x * 7 % 9)], 3, 0.85) for x in range(5, 64, 9))
    return Theme(
        floor=floor,
        wear=stack(
            dots(hollow, [(26, 28), (42, 45)], 11, 0.36),
            dots(mix(ground, WHITE, 0.6), [(25, 26), (41, 43)], 11, 0.34),
        ),
        mark=dots(hollow, [(16, 48), (27, 44), (28, 32), (39, 29), (41, 17)], 3.2, 0.75),
        paving=stack(floor, cobbles((184, 178, 192))),
        inlay=stack(coping((184, 226, 244), 0.06), *shine),
        wall_top=stack(coping(wall), patch(WHITE, (7, 7, 57, 55), 5, 0.14), *shine),
        face=stack(bricks(mix(wall, DEEP, 0.6), FACE_TOP, 2, 32), *icicles),
        feature=stack(
            patch(RED, (21, 26, 43, 56), 2),
            patch(GOLD, (18, 24, 46, 28), 2),
            *(stroke(WHITE, [(32 - x, 42 - y), (32 + x, 42 + y)], 1.8) for x, y in SNOWFLAKE),
        ),
        liquid=ripples(mix(BLUE, DEEP, 0.45), ICE),
        bank=mix(ICE, STEEL, 0.4),
        foam=ICE,
        planks=WOOD,
    )


def station() -> Theme:
    ground, wall = (164, 182, 196), (60, 84, 120)
    panels = (slab(mix(FROST, CREAM, 0.3), (x + 0.5, 22, x + 31.5, 64), 1) for x in (0, 32))
    coolant = mix(PINE, DEEP, 0.4)
    bubbles = (
        dots(colour, [(14, 18), (47, 30), (27, 50)], radius)
        for colour, radius in ((mix(coolant, CYAN, 0.7), 3.2), (mix(coolant, CYAN, 0.2), 2))
    )
    vent = (patch(SLATE, (38, y, 58, y + 2), 1) for y in range(39, 58, 5))
    return Theme(
        floor=speckled(quartered(ground, mix(ground, WHITE, 0.07), 0.08), 1),
        wear=stroke(SLATE, [(8, 22), (15, 17), (24, 16)], 1.2, 0.3),
        mark=stack(*vent),
        paving=stack(coping((132, 150, 178), 0.1), dots(SLATE, CORNERS, 1.6)),
        inlay=speckled(quartered(CREAM, mix(CREAM, WOOD, 0.4), 0.06), 1),
        wall_top=stack(
            coping(wall), patch(INK, (9, 9, 55, 54), 3, 0.14), dots(STEEL, CORNERS, 1.4)
        ),
        face=stack(
            plain(SLATE), *panels, patch(ORANGE, (0, 47, 64, 52)), patch(SLATE, (0, 58, 64, 64))
        ),
        feature=stack(
            dots(SLATE, [(32, 40)], 14),
            dots(DEEP, [(32, 40)], 11),
            glow(CYAN, (29, 36), 12),
            stroke(WHITE, [(26, 39), (31, 34)], 2, 0.8),
        ),
        liquid=stack(ripples(coolant, CYAN), *bubbles),
        bank=SLATE,
        foam=CYAN,
        planks=STEEL,
    )


def cave() -> Theme:
    ground, wall = (122, 126, 166), (58, 48, 98)
    floor = speckled(stack(plain(ground), wash(wall, blotches((16, 9), 5, 0.7) * 0.08)), 2)
    seams = cells(SQUARE, 5, 7)
    rock = stack(
        plain(wall),
        wash(VIOLET, inside(2 - np.roll(seams, -2, 0)) * (seams / 60).clip(0.1, 0.25)),
        wash(INK, inside(seams - 1.6) * 0.6),
    )
    columns = (
        slab(mix(wall, VIOLET, 0.15 + x % 3 * 0.08), (x, 16, x + 13, 66), 5, 0.25)
        for x in (0, 13, 25, 38, 51)
    )
    gems = (((22, 52), (18, 40)), ((42, 53), (47, 42)), ((32, 54), (32, 33)))
    return Theme(
        floor=floor,
        wear=stack(
            dots(mix(ground, INK, 0.2), [(20, 25), (43, 41), (29, 48)], 3.6, 0.7),
            dots(mix(ground, WHITE, 0.2), [(20, 23.5), (43, 39.5), (29, 46.5)], 3.2, 0.7),
        ),
        mark=stroke(wall, CRACK, 1.6, 0.5),
        paving=stack(floor, cobbles((160, 162, 194))),
        inlay=stack(
            coping((104, 160, 190), 0.1),
            stroke(CYAN, [(32, 14), (50, 32), (32, 50), (14, 32), (32, 14)], 2, 0.45),
        ),
        wall_top=speckled(rock, 1.5),
        face=speckled(stack(plain(INK), *columns), 2),
        feature=stack(
            glow(CYAN, (32, 44), 26),
            *(stroke(CYAN, list(gem), 7) for gem in gems),
            *(stroke(WHITE, list(gem), 2, 0.7) for gem in gems),
        ),
        liquid=ripples(mix(DEEP, INK, 0.45), CYAN),
        bank=wall,
        foam=mix(CYAN, DEEP, 0.4),
        planks=WOOD,
    )


def forge() -> Theme:
    ground, wall = (122, 110, 116), (62, 48, 62)
    tread = (
        stroke(STEEL, [(x - 3, y - lean), (x + 3, y + lean)], 2, 0.5)
        for x in range(11, 60, 14)
        for y in range(11, 60, 14)
        for lean in [3 if (x + y) % 28 == 22 else -3]
    )
    crust = wash(mix(RED, RUST, 0.3), (cells(SQUARE, 4, 2) / 14).clip(0, 0.85))
    return Theme(
        floor=speckled(quartered(ground, mix(ground, INK, 0.05), 0.1), 2),
        wear=glow(mix(ground, INK, 0.3), (34, 30), 22),
        mark=stack(stroke(wall, CRACK, 3), stroke(ORANGE, CRACK, 1, 0.8)),
        paving=stack(coping(mix(SLATE, STEEL, 0.2), 0.16), *tread),
        inlay=stack(coping(mix(WOOD, ground, 0.45), 0.14), dots(mix(WOOD, CREAM, 0.4), CORNERS, 2)),
        wall_top=speckled(stack(coping(wall), dots(ground, CORNERS, 1.8)), 1.5),
        face=speckled(bricks(RUST, FACE_TOP, 3, 32), 2),
        feature=stack(
            glow(ORANGE, (32, 44), 30),
            patch(INK, (17, 29, 47, 57), 7),
            *(patch(ORANGE, (x, 34, x + 5, 53), 2) for x in (22, 29.5, 37)),
            glow(GOLD, (32, 50), 14),
        ),
        liquid=stack(plain(mix(ORANGE, GOLD, 0.3)), crust),
        bank=mix(NIGHT, RUST, 0.4),
        foam=GOLD,
        planks=SLATE,
    )
