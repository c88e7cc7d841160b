"""The teams' flags. They differ in shape too, for those who cannot tell them by colour."""

from collections.abc import Callable
from math import sin, tau

from art.camera import Camera
from art.models import Model, ball, box, drum, gather, group
from art.palette import BLUE, GOLD, RED, STEEL, WHITE, Colour
from art.pictures import Named, sheet

WIDTH, HEIGHT, GROUND = 80, 112, 74
FRAMES = 4
STRIPS = 12


def flag(colour: Colour, half_height: Callable[[float], float], phase: float) -> Model:
    """The cloth is upright strips, whose height depends on how far out they are, from 0 to 1."""

    def strip(out: float) -> Model:
        wave = 3.5 * out * sin(tau * (out - phase))
        shade = WHITE if 0.2 < out < 0.35 else colour
        return box(shade, (3 + 32 * out, wave, 56), (1.8, 1.2, half_height(out)), 0.2)

    pole = group(drum(STEEL, 0, 3, 8), drum(WHITE, 0, 72, 1.8), ball(GOLD, (0, 0, 74), 3.5))
    return group(pole, gather(strip(number / STRIPS) for number in range(STRIPS)))


def pictures() -> Named:
    camera = Camera(WIDTH, HEIGHT, GROUND)
    cloths: dict[str, tuple[Colour, Callable[[float], float]]] = {
        "red_flag": (RED, lambda out: 15 * (1 - out)),
        "blue_flag": (BLUE, lambda out: 13),
    }
    for name, cloth in cloths.items():
        yield name, sheet([[camera.shoot(flag(*cloth, n / FRAMES)) for n in range(FRAMES)]])
