"""The backdrops, each a screen wide and joining up with itself, and the sun and moon."""

import math
from random import Random

from pygame import Color, Surface

from art.mice.pen import Pen, Pictures, shade
from tuxarena.frontends.mice.backdrops import BACKDROPS, Backdrop

WIDTH, HEIGHT = 800, 400
DETAIL = 1.5


def pictures() -> Pictures:
    for backdrop in BACKDROPS:
        yield backdrop.name, landscape(backdrop)
    yield "sun", glow("#fff3b8", craters=False)
    yield "moon", glow("#f1f0dc", craters=True)


def landscape(backdrop: Backdrop) -> Surface:
    pen, rng = Pen(WIDTH, HEIGHT, standing=True, detail=DETAIL), Random(backdrop.name)
    sky, horizon, land = map(Color, (backdrop.sky, backdrop.horizon, backdrop.land))
    for row in range(HEIGHT):
        band = [(-WIDTH, row - HEIGHT), (WIDTH, row - HEIGHT), (WIDTH, 0), (-WIDTH, 0)]
        pen.shape(sky.lerp(horizon, min(row / 290, 1) ** 1.3), band, edged=False)
    if backdrop.light == "moon":
        for _ in range(70):
            star = rng.uniform(-398, 398), rng.uniform(-398, -150), rng.uniform(0.5, 1.3)
            pen.oval(sky.lerp("white", rng.uniform(0.4, 0.9)), *star, edged=False)
    else:
        for x in (-290, -60, 120, 310):
            _cloud(pen, horizon.lerp("white", 0.5).lerp(sky, 0.25), x, rng.uniform(-350, -240), rng)
    for depth, (height, swell) in enumerate(((150, 30), (105, 20), (62, 13))):
        colour = horizon.lerp(land, 0.3 + 0.3 * depth)
        phases = [rng.uniform(0, math.tau) for _ in range(3)]
        ridge = [(x, _hill(x, phases) * swell - height) for x in range(-400, 401, 4)]
        pen.shape(colour, [*ridge, (400, 0), (-400, 0)], edged=False)
        for x, y in rng.sample(ridge[6:-6], 9 if depth else 0):
            _far_tree(pen, colour, x, y + 2, rng.uniform(7, 11) * depth, backdrop.name)
    return pen.finish()


def _hill(x: float, phases: list[float]) -> float:
    waves = zip((1, 3, 5), phases, strict=True)
    return sum(math.sin(math.tau * n * x / WIDTH + phase) / n**0.7 for n, phase in waves)


def _cloud(pen: Pen, colour: Color, x: float, y: float, rng: Random) -> None:
    pen.line(colour, [(x - 42, y), (x + 42, y)], 16)
    for offset in (-22, 0, 22):
        radius = rng.uniform(12, 17) + 6 * (offset == 0)
        pen.oval(colour, x + offset, y + 8 - radius, radius, edged=False)


def _far_tree(pen: Pen, colour: Color, x: float, y: float, size: float, season: str) -> None:
    pen.line(colour, [(x, y), (x, y - 1.6 * size)], size / 5)
    if season == "halloween":
        for side, up in ((-1, 0.8), (1, 1.1), (-0.6, 1.5)):
            fork = (x + side * size * 0.6, y - (up + 0.3) * size)
            pen.line(colour, [(x, y - up * size), fork, (fork[0], fork[1] - size / 2)], size / 8)
    elif season in ("christmas", "full_moon"):
        for tier in range(3):
            half, foot = size * (0.75 - 0.18 * tier), y - size * (0.3 + 0.55 * tier)
            pen.shape(colour, [(x - half, foot), (x + half, foot), (x, foot - size)], edged=False)
    else:
        pen.oval(colour, x, y - 1.3 * size, size * 0.62, size * 0.8, edged=False)


def glow(colour: str, craters: bool) -> Surface:
    pen = Pen(120, 120)
    for ring in range(59, 28, -1):
        halo = Color(colour)
        halo.a = round(110 * ((60 - ring) / 32) ** 2)
        pen.oval(halo, 0, 0, ring, edged=False)
    pen.oval(colour, 0, 0, 28, edged=False)
    for x, y, radius in ((-9, -8, 6), (10, 5, 7.5), (-6, 14, 3.5), (9, -15, 3)) if craters else ():
        pen.oval(shade(colour, -0.1), x, y, radius, edged=False)
    return pen.finish()
