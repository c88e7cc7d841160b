"""Decorations 0 to 12, and the pebbles that stand for any other. Each stands on its point."""

from collections.abc import Sequence

from pygame import Surface

from art.mice.pen import Pen, Pictures, Spot, curve, shade, symmetric

LEAF = "#62b548"
BARK = "#8a5c38"
SAND = "#ecd08a"


def pictures() -> Pictures:
    drawn = (
        *(bush(), tree(), fern(), flower("#5b9cf5"), sign(), tuft(), palm(), parasol()),
        *(sandcastle(), shovel(), bucket(), flower("#f2545b"), thorns()),
    )
    yield from ((f"decoration_{number}", picture) for number, picture in enumerate(drawn))


def bush() -> Surface:
    pen = Pen(76, 40, standing=True)
    pen.puff(LEAF, [(-23, -8, 13), (23, -7, 13), (-9, -19, 16), (11, -17, 15), (0, -5, 15)])
    for x, y in ((-16, -15), (4, -24), (16, -11), (-3, -9)):
        pen.oval("#e8505b", x, y, 1.7)
    return pen.finish()


def tree() -> Surface:
    pen = Pen(124, 156, standing=True)
    left, right = curve((-15, 0), (-4, -15), (-7, -90)), curve((7, -90), (4, -15), (16, 0))
    pen.limb(BARK, [(0, -55), (24, -84)], 5)
    pen.shape(BARK, [*left, *right])
    pen.line(shade(BARK, -0.3), curve((3, -8), (-1, -30), (2, -52)), 1)
    crown = [(-36, -96, 23), (36, -97, 23), (-20, -124, 25), (18, -126, 26), (0, -96, 27)]
    pen.puff("#56a846", crown)
    return pen.finish()


def _fronds(pen: Pen, base: Spot, tips: Sequence[Spot], fat: float) -> None:
    for index, (x, y) in enumerate(tips):
        middle = (base[0] + x) / 2, min(base[1], y)
        upper = curve(base, (middle[0] - fat / 3, middle[1] - fat), (x, y))
        lower = curve((x, y), (middle[0] + fat / 3, middle[1] + fat / 2), base)
        pen.shape(shade(LEAF, -0.18 * (index % 2)), [*upper, *lower])


def fern() -> Surface:
    pen = Pen(60, 42, standing=True)
    _fronds(pen, (0, -1), [(-10, -34), (12, -36), (-22, -24), (24, -24), (-28, -9), (28, -10)], 9)
    return pen.finish()


def flower(colour: str) -> Surface:
    pen = Pen(22, 32, standing=True)
    pen.limb(LEAF, curve((0, 0), (-3, -10), (0, -21)), 0.8)
    pen.oval(LEAF, 3.5, -8, 4.5, 1.8, -35)
    for x, y in ((0, -4.6), (4.4, -1.4), (2.7, 3.7), (-2.7, 3.7), (-4.4, -1.4)):
        pen.oval(colour, x, y - 22, 3.2)
    pen.oval("#ffd94a", 0, -22, 2.4)
    return pen.finish()


def sign() -> Surface:
    pen = Pen(44, 44, standing=True)
    pen.box(BARK, -1, -21, 5, 42)
    pen.shape("#d9a55b", [(-19, -38), (12, -38), (21, -29), (12, -20), (-19, -20)])
    pen.shape("#ffd94a", [(-10, -28), (4, -34), (8, -30), (8, -24), (-10, -24)])
    return pen.finish()


def tuft() -> Surface:
    pen = Pen(28, 20, standing=True)
    for x, tip, height in ((-5, -12, 11), (5, 12, 12), (-2, -6, 17), (3, 6, 16), (0, 0, 13)):
        pen.shape(LEAF, [*curve((x - 2, 0), (x - 2, -8), (tip, -height)), (x + 2, 0)])
    return pen.finish()


def palm() -> Surface:
    pen = Pen(130, 150, standing=True)
    for x, y in curve((0, -3), (-8, -60), (10, -112), 16):
        pen.oval("#b58550", x, y, 7 + y / 50, 5.5)
    tips = [(-18, -142), (38, -142), (-44, -120), (62, -118), (-36, -90), (54, -88)]
    _fronds(pen, (10, -114), tips, 16)
    for x in (5, 15):
        pen.oval("#6b4226", x, -108, 5)
    return pen.finish()


def parasol() -> Surface:
    pen = Pen(80, 76, standing=True)
    pen.limb("#efe6d8", [(0, 0), (0, -72)], 1.6)
    for across, colour in ((38, "#f25c54"), (24, "#fff4e0"), (9, "#f25c54")):
        left = curve((-across, -50), (-across * 0.8, -71), (0, -71))
        pen.shape(colour, symmetric(left))
    return pen.finish()


def sandcastle() -> Surface:
    pen = Pen(52, 52, standing=True)
    pen.line(BARK, [(0, -34), (0, -50)], 1)
    pen.shape("#f25c54", [(0, -50), (10, -46.5), (0, -43)])
    for x, width, height in ((0, 18, 34), (-16, 15, 22), (16, 15, 22)):
        for side in (-1, 1):
            pen.box(SAND, x + side * (width / 2 - 2.5), -height - 1.5, 5, 5)
        pen.box(SAND, x, -height / 2, width, height)
    pen.oval("#8d7040", 0, -2, 4.5, 10)
    return pen.finish()


def shovel() -> Surface:
    pen = Pen(20, 34, standing=True)
    pen.limb("#f2a93b", [(-1, -8), (3, -29), (-1, -30), (7, -28)], 2)
    pen.oval("#f2a93b", -2, -3, 6, 9, 10)
    return pen.finish()


def bucket() -> Surface:
    pen = Pen(26, 30, standing=True)
    pen.limb("#fff4e0", curve((-10, -18), (0, -36), (10, -18)), 0.8)
    pen.shape("#3fa7e0", [(-10, -18), (10, -18), (7.5, -0.5), (-7.5, -0.5)])
    pen.box("#79c8f2", 0, -18, 23, 3.5)
    return pen.finish()


def thorns() -> Surface:
    pen = Pen(60, 34, standing=True)
    for start, bend, end in ((-14, -26, 24), (12, 24, -25), (0, -14, 8)):
        stem = curve((start, 0), (bend, -42 - abs(start) / 2), (end, -7 - (start == 0) * 18), 10)
        for index, (x, y) in enumerate(stem[1:]):
            pen.shape("#7d6a45", [(x - 1.5, y), (x + 1, y + (5 if index % 2 else -5)), (x + 2, y)])
        pen.limb("#5e6b3a", stem, 1.3)
    return pen.finish()
