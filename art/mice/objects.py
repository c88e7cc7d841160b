"""The shaman's objects. Each picture is centred on its body, at the body's size or larger."""

from pygame import Surface

from art.mice.pen import Pen, Pictures, curve, shade, symmetric
from tuxarena.rules.mice.objects import BALLOONS, BUILDS, RUNES, Code

WOOD = "#d9a55b"
TIMBERS = {Code.ICE_PLANK: "#bfe3fa", Code.CHOCOLATE_PLANK: "#6b3d25", Code.ICE_CUBE: "#bfe3fa"}
DISCS = {
    Code.BALL: "#f25c54",
    Code.BOMB: "#33303d",
    Code.CANNONBALL: "#5d6473",
    Code.BALLOON: "#58aef5",
    Code.RED_BALLOON: "#f25c6e",
    Code.GREEN_BALLOON: "#67d16f",
    Code.YELLOW_BALLOON: "#fad64b",
    Code.BUBBLE: "#cdeefc",
    Code.RUNE: "#8f7bd8",
    Code.STEADY_RUNE: "#5fb8ad",
}


def pictures() -> Pictures:
    special = {
        Code.ARROW: arrow(),
        Code.SMALL_BOX: crate(30),
        Code.LARGE_BOX: crate(60),
        Code.ANVIL: anvil(),
        Code.SPIRIT: spirit(),
        Code.CLOUD: cloud(),
        Code.BLUE_PORTAL: portal("#3d9bff"),
        Code.ORANGE_PORTAL: portal("#ff9a2e"),
    }
    for code in map(Code, BUILDS):
        picture = special.get(code) or (disc(code) if code in DISCS else timbers(code))
        yield code.name.lower(), picture


def timbers(code: Code) -> Surface:
    build, colour = BUILDS[code], TIMBERS.get(code, WOOD)
    pen = Pen(build.width + 2, build.height + 2)
    for part in build.parts:
        pen.shape("#a04ad6" if part.top_width else colour, part.corners)
        (ax, ay), (bx, by), _, _ = part.corners
        inset = [(x + (part.x - x) * 0.08, y + (part.y - y) * 0.4) for x, y in ((ax, ay), (bx, by))]
        pen.line(shade(colour, 0.45), inset, 1.2)
    return pen.finish()


def crate(side: int) -> Surface:
    pen, inner = Pen(side, side), side * 0.36
    pen.box(WOOD, 0, 0, side, side)
    for slat in (-1, 0, 1):
        pen.box("#b9813f", 0, slat * inner * 2 / 3, 2 * inner, inner * 2 / 3 + 0.9)
    pen.limb(WOOD, [(2 - inner, inner - 2), (inner - 2, 2 - inner)], side * 0.13)
    for x in (-1, 1):
        for y in (-1, 1):
            pen.oval("#5b4634", x * side * 0.42, y * side * 0.42, side / 40, edged=False)
    return pen.finish()


def disc(code: Code) -> Surface:
    pen, colour = Pen(40, 40), DISCS[code]
    if code in BALLOONS and code != Code.BUBBLE:
        pen.shape(colour, [(0, 13), (3, 18.5), (-3, 18.5)])
    if code == Code.BOMB:
        pen.limb("#c9b48a", curve((0, -14), (1, -19), (7, -17)), 1.2)
        pen.oval("#ffb02e", 8, -17, 2.2)
    pen.oval(shade(colour, -0.18), 0, 0, 14.6)
    pen.oval(colour, -1, -1.4, 12.4, edged=False)
    if code == Code.BALL:
        pen.oval("#fff4e0", 0, 0, 4.5, 14, edged=False)
    if code in RUNES:
        pen.line("#fff4c2", [(-8, 0), (8, 0), (2, -6), (8, 0), (2, 6)], 2.2)
    elif code == Code.CANNONBALL:
        pen.line("#e6e9f0", [(-5, 0), (0, -6), (5, 0)], 2)
    else:
        pen.oval(shade(colour, 0.7), -6.5, -7, 3.4, 1.8, -45, edged=False)
    return pen.finish()


def anvil() -> Surface:
    pen = Pen(32, 32)
    right = [(15, -14.5), (15, -6), (6, -2), (6, 6), (14, 10), (14, 14.5)]
    pen.shape("#69717f", symmetric(right))
    pen.line("#b4bcc9", [(-12.5, -12), (12.5, -12)], 1.6)
    return pen.finish()


def arrow() -> Surface:
    pen = Pen(30, 30)
    pen.shape("#ff9a2e", [(-5, -13), (5, -13), (5, 0), (12, 0), (0, 14), (-12, 0), (-5, 0)])
    return pen.finish()


def spirit() -> Surface:
    pen = Pen(40, 40)
    for degrees in (0, 45, 90, 135):
        pen.oval("#ffe98a", 0, 0, 14 if degrees % 90 else 19, 3, degrees, edged=False)
    pen.oval("#ffffff", 0, 0, 7, edged=False)
    return pen.finish()


def cloud() -> Surface:
    pen = Pen(66, 36)
    pen.puff("#ffffff", [(-19, 3, 12), (19, 3, 12), (-7, -2, 14), (8, -1, 15), (0, 5, 11)])
    return pen.finish()


def portal(colour: str) -> Surface:
    pen = Pen(32, 40)
    for ring, share in enumerate((0, 0.6, -0.2, -0.7)):
        pen.oval(shade(colour, share), 0, 0, 15 - 2.6 * ring, 19 - 2.6 * ring, edged=not ring)
    return pen.finish()
