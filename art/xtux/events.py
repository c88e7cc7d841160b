"""Gates, switches and the other pictures that a map can give to an event."""

import math

from art.camera import GROUND_SCALE, Camera
from art.models import Model, ball, box, drum, gather, group, rod
from art.palette import (
    BARK,
    BLUE,
    CREAM,
    CYAN,
    GOLD,
    INK,
    LIME,
    NIGHT,
    ORANGE,
    PINE,
    RED,
    SLATE,
    STEEL,
    VIOLET,
    WHITE,
    WOOD,
    Colour,
    mix,
)
from art.pictures import Named

FRAMES = range(4)


def on_floor(model: Model) -> Model:
    """Stretched so that what is square on the ground looks square, as the tiles do."""
    return model.scaled(1, 1 / GROUND_SCALE, 1)


def gate(colour: Colour, shut: float) -> Model:
    """A block that rises out of the floor, and so suits a wall that runs either way."""
    if not shut:
        corner = group(
            box(colour, (22, 26, 0), (6, 2, 1), 0.3), box(colour, (26, 22, 0), (2, 6, 1), 0.3)
        )
        return on_floor(corner.ringed(4))
    rise = 22 * shut
    lamp = box(colour, (0, 0, rise), (13, 13, 1), 0.4).turned(45)
    bars = gather(box(colour, (x, -27, rise / 2), (5, 0.8, rise / 2.8), 0.3) for x in (-18, 0, 18))
    block = group(
        box(SLATE, (0, 0, rise / 2), (30, 27, rise / 2), 0.7),
        box(STEEL, (0, 0, rise), (26, 23, 0.5), 0.2),
        lamp.glowing(),
        bars,
    )
    socket = box(NIGHT, (0, 0, 0), (31, 30, 0.6), 0.1)
    return on_floor(group(socket, block))


def switch(colour: Colour, on: bool) -> Model:
    button = drum(colour, 0, 6 if on else 15, 16, 0.92)
    lamps = ball(WHITE if on else NIGHT, (0, 21.5, 5), 2.6).ringed(8)
    base = group(drum(SLATE, 0, 3, 28), drum(colour if on else STEEL, 3, 5, 26))
    lit = group(button.tinted(WHITE, 0.45), lamps).glowing() if on else group(button, lamps)
    return group(base, lit).scaled(1, 1.4, 1)


def portal(frame: int) -> Model:
    swirl = gather(
        ball(mix(WHITE, CYAN, n / 5), (0, 3 + n * 2.8, 4), (2.2 + n * 0.2, 2.2, 1)).turned(n * 24)
        for n in range(7)
    )
    light = group(drum(VIOLET, 2, 4, 23), swirl.ringed(3).turned(-30 * frame))
    motes = ball(CYAN, (0, 20, 8 + 4 * frame), 2.2 - 0.3 * frame).ringed(5).turned(12 * frame)
    return group(drum(NIGHT, 0, 3, 28), group(light, motes).glowing()).scaled(1, 1.4, 1)


def way_out(frame: int) -> Model:
    pad = group(drum(PINE, 0, 3, 28), drum(LIME, 3, 3.5, 23), drum(PINE, 3, 4, 8 + 3.5 * frame))
    arrow = group(drum(WHITE, 14, 0, 11, 0), drum(WHITE, 14, 26, 5)).scaled(1, 0.4, 1)
    return group(pad.scaled(1, 1.3, 1), arrow.moved(z=(8, 11, 13, 11)[frame]).glowing())


def notice(frame: int) -> Model:
    mark = group(box(RED, (0, -3, 35), (2, 1, 5.5), 0.5), ball(RED, (0, -3, 25.5), 2.3))
    return group(
        rod(BARK, (0, 3, 0), (0, 3, 47), 3),
        box(WOOD, (0, 0, 32), (17, 2, 13)),
        box(CREAM, (0, -1, 32), (13.5, 1.6, 10), 0.4),
        mark.glowing() if frame % 2 else mark,
    )


def flame(frame: int, size: float) -> Model:
    sway = math.sin(frame * math.tau / 4)
    tongue = group(
        ball(ORANGE, (0, 0, 8), 8),
        rod(ORANGE, (0, 0, 10), (3 * sway, 0, 26 + 3 * (frame % 2)), 7.6, 0),
    )
    heart = tongue.tinted(GOLD, 1).scaled(0.55).moved(0, -5, 4)
    return group(tongue, heart).scaled(size).glowing()


def flames(frame: int) -> Model:
    grate = gather(box(INK, (x, 0, 2), (2.4, 22, 0.5), 0.1) for x in range(-20, 21, 10))
    vent = group(box(NIGHT, (0, 0, 0), (29, 26, 1), 0.3), box(RED, (0, 0, 1), (25, 22, 1), 0.3))
    places = ((-14, -24), (13, -16), (-3, 12))
    fire = gather(flame(frame + n, 0.9).moved(x, y, 2) for n, (x, y) in enumerate(places))
    return group(on_floor(group(vent, grate)), fire)


def campfire(frame: int) -> Model:
    stones = ball(STEEL, (0, 21, 2), (6, 5, 4.5)).ringed(9)
    logs = rod(BARK, (0, 15, 2), (0, 0, 7), 3.4).ringed(5)
    return group(drum(NIGHT, 0, 1, 19), stones, logs, flame(frame, 1.35).moved(z=4))


def pictures() -> Named:
    """Gates run from open to shut, and switches from off to on; the rest are loops."""
    for name, colour in (("gold", GOLD), ("red", RED), ("blue", BLUE)):
        gates = [gate(colour, frame / 3) for frame in FRAMES]
        yield f"gate_{name}", Camera(64, 96, ground=48).strip(gates)
        switches = [switch(colour, on) for on in (False, True)]
        yield f"switch_{name}", Camera(64, 64, ground=36).strip(switches)
    for make, ground in ((portal, 37), (way_out, 40), (notice, 54), (flames, 34), (campfire, 46)):
        yield make.__name__, Camera(64, 64, ground).strip([make(frame) for frame in FRAMES])
