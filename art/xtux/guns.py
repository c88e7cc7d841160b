"""The guns, each as held, as an icon and as a pickup, and the things that fly."""

from art.camera import Camera
from art.models import Finish, Model, ball, box, gather, group, rod
from art.palette import (
    BARK,
    BLUE,
    CYAN,
    GOLD,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINK,
    RED,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
)
from art.pictures import Named, Picture, sheet

FINE_HEADINGS = 16
HELD_SHIFT = 6
"""The game draws a held gun this many pixels to the right of its holder."""


def barrel(colour: Colour, back: float, front: float, radius: float, tip: float = 1) -> Model:
    """A rod along the line of fire."""
    return rod(colour, (0, back, 0), (0, front, 0), radius, tip)


def grip(colour: Colour) -> Model:
    return box(colour, (0, 0, -6), (2.2, 3, 6)).pitched(-18).moved(y=-8)


def fish(colour: Colour) -> Model:
    return group(
        ball(colour, (0, 2, 0), (6, 14, 7.5)),
        ball(WHITE, (0, 2.5, -2), (5.8, 12, 6)),
        group(*(ball(colour, (0, -5, 0), (1.8, 7, 3)).pitched(a) for a in (-38, 38))).moved(y=-10),
        ball(colour, (0, 0, 7), (1.2, 5, 4)),
        ball(WHITE, (3.6, 9.5, 2.6), 2.5).glowing().paired(),
        ball(INK, (4.9, 10, 3), 1.5).paired(),
    )


def snowball() -> Model:
    return group(ball(WHITE, (0, 0, 0), 8), ball(WHITE, (0, -8, 0), 4), ball(WHITE, (0, -14, 0), 2))


def riveter() -> Model:
    return group(
        grip(NIGHT),
        box(GOLD, (0, -3, 1), (4, 11, 4.5), 2),
        barrel(SLATE, 6, 19, 2.6),
        barrel(NIGHT, 16, 21, 3.6),
        rod(STEEL, (-3.5, 3, -6), (3.5, 3, -6), 5.5),
    )


def scattergun() -> Model:
    return group(
        box(BARK, (0, -12, -2), (2.6, 8, 4)).pitched(14),
        box(RED, (0, -2, 0), (4, 7, 4), 1.6),
        barrel(STEEL, 2, 14, 3.2),
        barrel(GOLD, 20, 9, 7.5, 0.4),
        barrel(INK, 19, 20.3, 5.4),
    )


def harpoon() -> Model:
    return group(
        grip(WOOD),
        barrel(BLUE, -18, 7, 4),
        gather(barrel(WHITE, y, y + 2, 4.5) for y in (-14, 3)),
        barrel(STEEL, 7, 15, 1.5),
        barrel(CYAN, 13, 24, 4.6, 0),
        rod(NIGHT, (0, -10, 6), (0, 1, 6), 2),
    )


def aurora() -> Model:
    coils = zip((LIME, CYAN, PINK), (3, 8, 13), (6.5, 5.5, 4.5), strict=True)
    return group(
        grip(NIGHT),
        ball(VIOLET, (0, -7, 0), (6, 10, 6)),
        barrel(STEEL, 0, 18, 2),
        gather(barrel(colour, y, y + 2, radius) for colour, y, radius in coils).glowing(),
        ball(LIME, (0, 19, 0), 3).glowing(),
    )


def torpedo() -> Model:
    return group(
        fish(ORANGE).scaled(0.85).moved(y=9),
        grip(NIGHT).moved(y=2, z=-3),
        barrel(SLATE, -17, 9, 6.4),
        gather(barrel(LIME, y, y + 3, 7.3) for y in (-18, 7)),
    )


def fireball(colour: Colour, radius: float) -> Model:
    tail = rod(colour, (0, 0, 0), (0, -1.9 * radius, 0), radius * 0.9, 0)
    return group(ball(colour, (0, 0, 0), radius), tail).glowing()


def held(gun: Model) -> Picture:
    """Eight headings. They are drawn over the player, so each has a hole where the player is."""
    camera = Camera(64, 50, ground=33, grounded=False)
    carried = group(gun, ball(INK, (0, -3, 4), (12, 12, 26)).finished(Finish.CUT_OUT))
    # The gun changes hands so as to stay on the side that the camera sees.
    poses = [(carried if row <= 4 else carried.mirrored()).turned(45 * row) for row in range(8)]
    return sheet([camera.shoot(pose.moved(-HELD_SHIFT))] for pose in poses)


def pictures() -> Named:
    """Every gun three ways, and every projectile."""
    icon = Camera(48, 48, ground=24, grounded=False)
    floor = Camera(64, 64, ground=46)

    yield "snowball_held", held(ball(WHITE, (18, 8, -2), 5.5))
    yield "snowball_icon", icon.shoot(snowball().scaled(1.6).moved(y=7).pitched(30).turned(90))
    for make in (riveter, scattergun, harpoon, aurora, torpedo):
        name, gun = make.__name__, make()
        yield f"{name}_held", held(gun.scaled(0.85).moved(13, 5))
        yield f"{name}_icon", icon.shoot(gun.pitched(28).turned(98))
        yield f"{name}_pickup", floor.turntable([gun.scaled(1.25).moved(z=20)], FINE_HEADINGS)

    small = Camera(32, 32, ground=16, grounded=False)
    yield "snowball", small.turntable([snowball().scaled(0.85)])
    yield "spark", small.turntable([fireball(PINK, 7)])
    yield "magma", Camera(56, 56, ground=28, grounded=False).turntable([fireball(ORANGE, 13)])
    yield "torpedo", icon.turntable([fish(ORANGE)], FINE_HEADINGS)
