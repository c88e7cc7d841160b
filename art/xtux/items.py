"""Health, ammunition and power-ups, which bob above a spot of light."""

from art.camera import Camera
from art.models import Model, ball, box, drum, gather, group, rod
from art.painting import disc
from art.palette import (
    BARK,
    BLUE,
    CREAM,
    CYAN,
    GOLD,
    ICE,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINE,
    PINK,
    RED,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
)
from art.pictures import Named, blur, sheet, stack, wash
from art.xtux.guns import fish

CELL = 56
GROUND = 44
BOBS = (2, 4, 6, 4)


def hoop(colour: Colour, radius: float, thickness: float) -> Model:
    """A ring that faces the camera."""
    return ball(colour, (0, radius, 0), (radius / 2.5, thickness, thickness)).ringed(16).pitched(90)


def herring() -> Model:
    return fish(BLUE).scaled(1.15).pitched(15).turned(100).moved(2, 0, 11)


def hamper() -> Model:
    heart = group(ball(RED, (2.6, -10, 10), (3.4, 2, 3.4)).paired(), ball(RED, (0, -10, 6.5), 3))
    return group(
        box(WOOD, (0, 0, 8), (16, 10, 8), 2),
        box(WHITE, (0, 0, 17), (17, 11, 2.5)),
        gather(box(RED, (x, 0, 17.2), (2.4, 11.2, 2.5)) for x in (-10, 0, 10)),
        hoop(BARK, 11, 1.6).moved(z=19),
        heart,
    )


def carton(colour: Colour, round_of_ammunition: Model) -> Model:
    """An open box with three rounds standing in it."""
    return group(
        box(NIGHT, (0, 0, 6), (14, 7, 6)),
        box(colour, (0, 0, 6), (14.3, 7.3, 2.5)),
        gather(round_of_ammunition.moved(x, 0, 10) for x in (-8, 0, 8)),
    ).turned(-15)


def rivets() -> Model:
    return carton(GOLD, group(drum(STEEL, 0, 10, 2), ball(GOLD, (0, 0, 11), (4, 4, 3))))


def shells() -> Model:
    return carton(RED, group(drum(RED, 0, 11, 3.6), drum(GOLD, 11, 14, 3.9)))


def spears() -> Model:
    return carton(BLUE, group(drum(STEEL, 0, 10, 1.4), drum(CYAN, 9, 21, 4, 0)))


def battery() -> Model:
    charge = gather(drum(LIME, z, z + 2.5, 9.4) for z in (4, 9, 14)).glowing()
    cell = group(drum(VIOLET, 0, 21, 9), drum(STEEL, 21, 24, 9.3), drum(GOLD, 24, 28, 3.5), charge)
    return cell.rolled(14).moved(-3, 0, 2)


def torpedo_tin() -> Model:
    return carton(LIME, fish(ORANGE).scaled(0.7).pitched(90).turned(90).moved(z=5))


def piggy_bank() -> Model:
    pig = group(
        ball(PINK, (0, 0, 14), (11, 14, 11)),
        rod(PINK, (0, 11, 13), (0, 18, 13), 4.5),
        rod(PINK, (6, 7, 21), (9, 10, 29), 3.6, 0).paired(),
        ball(INK, (5, 11, 18.5), 1.6).paired(),
        gather(rod(PINK, (6, y, 0), (6, y, 8), 3) for y in (-7, 7)).paired(),
        rod(GOLD, (-1, -2, 28), (1, -2, 28), 5).glowing(),
    )
    return pig.turned(125)


def cocoa() -> Model:
    return group(
        drum(RED, 0, 20, 11),
        drum(WHITE, 8, 12, 11.2),
        drum(WHITE, 19, 21, 11.4),
        drum(BARK, 20, 21.3, 9.4),
        box(WHITE, (3, 2, 22), (2.2, 2.2, 2), 0.6).ringed(2),
        hoop(RED, 6, 2).moved(12, 0, 11),
    ).moved(x=-2)


def shield() -> Model:
    plate = group(
        drum(GOLD, 0, 3, 15),
        ball(BLUE, (0, 0, 3), (12.5, 12.5, 2.5)),
        box(WHITE, (0, 5, 5), (1.3, 5, 1), 0.4).ringed(6),
    )
    return plate.pitched(62).moved(z=15)


def ghost_sheet() -> Model:
    return group(
        ball(WHITE, (0, 0, 21), 10),
        drum(WHITE, 4, 21, 12, 0.83),
        ball(WHITE, (0, 10, 4), 3.6).ringed(8),
        ball(INK, (4, -8.6, 23), (2, 1.6, 3)).paired(),
        ball(WHITE, (12, -2, 16), (5, 3, 3)).paired(),
    )


def chilli() -> Model:
    pod = gather(
        ball(RED, (7 - n * n * 0.1, 0, 24 - n * 2.6 + n * n * 0.07), 6.5 - n * 0.32)
        for n in range(16)
    )
    return group(pod, ball(PINE, (7, 0, 29), (5, 5, 2.6)), rod(PINE, (7, 0, 29), (3, 0, 36), 1.6))


def fish_bones() -> Model:
    bones = group(
        rod(CREAM, (-14, 0, 0), (8, 0, 0), 1.4),
        gather(ball(CREAM, (x, 0, 0), (1.4, 1.4, 8 + x / 3)) for x in (-8, -3, 2)),
        rod(CREAM, (6, 0, 0), (19, 0, 0), 7, 0.1),
        ball(INK, (10, -4, 3), 1.8),
        rod(CREAM, (-19, 0, 0), (-12, 0, 0), 6, 0.1),
    )
    return bones.scaled(1, 0.5, 1).rolled(-12).moved(z=12)


def ice_cube() -> Model:
    return box(ICE, (0, 0, 11), (11, 11, 11), 2.6).turned(32)


def padlock() -> Model:
    return group(
        hoop(STEEL, 8, 2.4).moved(z=21),
        box(GOLD, (0, 0, 10), (13, 5, 10), 2.4),
        ball(INK, (0, -5, 12), (2.8, 1, 2.8)),
        box(INK, (0, -5, 8), (1.3, 0.8, 4), 0.2),
    )


def present() -> Model:
    return group(
        box(VIOLET, (0, 0, 8), (11, 11, 8)),
        box(VIOLET, (0, 0, 17), (12.4, 12.4, 3)),
        box(GOLD, (0, 0, 10.3), (2.4, 12.8, 10.3), 0.4).ringed(4),
        ball(GOLD, (5, 0, 0), (5.5, 2.6, 3.2)).rolled(-30).paired().moved(z=22),
    ).turned(25)


def pictures() -> Named:
    """Four frames of each. The light says what kind it is: health, ammunition, boon or trap."""
    kinds = (
        (LIME, (herring, hamper)),
        (ICE, (rivets, shells, spears, battery, torpedo_tin)),
        (GOLD, (piggy_bank, cocoa, shield, ghost_sheet, chilli, present)),
        (SLATE, (fish_bones, ice_cube, padlock)),
    )
    camera = Camera(CELL, CELL, GROUND)
    spot = blur(disc((CELL, CELL), (CELL / 2, GROUND), 22, squash=0.42), 3)
    for colour, makers in kinds:
        light = wash(colour, spot * 0.7)
        for make in makers:
            frames = [stack(light, camera.shoot(make().moved(z=bob))) for bob in BOBS]
            yield make.__name__, sheet([frames])
