"""Short-lived pictures, each a function of how far through its life it is."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import cos, dist, sin, tau
from random import Random
from typing import NamedTuple

from tuxarena.scene import Colour, Point
from tuxarena.scene.geometry import part_way
from tuxarena.scene.images import colour_named
from tuxarena.scene.things import Circle, Dots, Polyline, Thing

MOST_EFFECTS = 160
"""Beyond this, and MOST_MARKS, the oldest go early."""
MOST_MARKS = 200
MARK_SECONDS = 30
MARK_COLOUR = (58, 54, 62)
MOST_TRAIL_SPARKS = 120
LARGEST_FIREBALL_PX = 200

COLOUR_NAMES = (
    "white black gray navyblue blue skyblue steelblue lightblue cyan darkgreen green khaki "
    "lightyellow yellow brown orange red hotpink pink violet purple"
)
"""In the order of the numbers that an `entities` file gives them."""
NUMBERED_COLOURS = [colour_named(name) or (0, 0, 0) for name in COLOUR_NAMES.split()]
FLAME: list[Colour] = [(255, 70, 30), (255, 165, 0), (255, 235, 130)]
SHARDS: list[Colour] = [(255, 225, 70), (150, 150, 160)]
BLOOD: list[Colour] = [(205, 20, 35), (140, 10, 25)]
MIST: list[Colour] = [(255, 255, 255), (150, 165, 190)]
GLITTER: list[Colour] = [(255, 240, 150), (110, 230, 160)]


def numbered_colour(number: int) -> Colour:
    return NUMBERED_COLOURS[number % len(NUMBERED_COLOURS)]


class ParticleEffect(NamedTuple):
    seconds: float
    draw: Callable[[float], Iterable[Thing]]
    """Is given a number from 0 up to 1."""


class Particles:
    """Whatever is added may begin a little later, when the picture has caught up with its cause."""

    def __init__(self) -> None:
        self._effects: deque[tuple[float, ParticleEffect]] = deque(maxlen=MOST_EFFECTS)
        self._marks: deque[tuple[float, Point]] = deque(maxlen=MOST_MARKS)

    def add(self, begins: float, *effects: ParticleEffect) -> None:
        self._effects.extend((begins, effect) for effect in effects)

    def mark_floor(self, begins: float, at: Point) -> None:
        self._marks.append((begins, at))

    def on_the_floor(self, now: float) -> Dots:
        points = [at for begins, at in self._marks if 0 <= now - begins < MARK_SECONDS]
        return Dots(points, MARK_COLOUR, 3)

    def in_the_air(self, now: float) -> Iterator[Thing]:
        lasting = (each for each in self._effects if now < each[0] + each[1].seconds)
        self._effects = deque(lasting, MOST_EFFECTS)
        for begins, effect in self._effects:
            if begins <= now:
                yield from effect.draw((now - begins) / effect.seconds)


def spray(
    rng: Random, at: Point, colours: Sequence[Colour], sparks: int, reach: float, seconds: float
) -> ParticleEffect:
    """Sparks that fly out from a point, slowing and shrinking."""
    return _drift(rng, [at] * sparks, colours, reach, seconds)


def trail(rng: Random, start: Point, end: Point, colours: Sequence[Colour]) -> ParticleEffect:
    """Sparks that hang along a line."""
    count = min(int(dist(start, end) / 6) + 1, MOST_TRAIL_SPARKS)
    points = [part_way(start, end, step / count) for step in range(count)]
    return _drift(rng, points, colours, 12, 1)


def tracer(start: Point, end: Point) -> ParticleEffect:
    """A streak that runs to where a bullet ends."""

    def draw(age: float) -> Iterator[Thing]:
        streak = [part_way(start, end, age), part_way(start, end, min(age + 0.45, 1))]
        yield Polyline(streak, (255, 190, 60), 2, glyph="-")

    return ParticleEffect(0.09, draw)


def ray(start: Point, end: Point, colour: Colour, seconds: float) -> ParticleEffect:
    def draw(age: float) -> Iterator[Thing]:
        yield Polyline([start, end], colour, 7 - 4 * age, glyph="-")
        yield Polyline([start, end], (255, 255, 255), 2)

    return ParticleEffect(seconds, draw)


def muzzle_flash(at: Point) -> ParticleEffect:
    def draw(age: float) -> Iterator[Thing]:
        yield Circle(at, 13 - 5 * age, (255, 170, 40, 170))
        yield Circle(at, 7 - 3 * age, (255, 250, 210))

    return ParticleEffect(0.06, draw)


def fireball(at: Point, radius: float) -> ParticleEffect:
    radius = min(radius, LARGEST_FIREBALL_PX)

    def draw(age: float) -> Iterator[Thing]:
        reach, fade = radius * (0.35 + 0.65 * _eased(age)), 1 - age
        yield Circle(at, reach, (255, 110, 30, int(170 * fade)), glyph="*")
        yield Circle(at, reach * 0.7 * fade, (255, 236, 150))

    return ParticleEffect(0.35, draw)


def _drift(
    rng: Random, starts: Sequence[Point], colours: Sequence[Colour], reach: float, seconds: float
) -> ParticleEffect:
    sparks = []
    for x, y in starts:
        angle, far = rng.uniform(0, tau), reach * rng.uniform(0.2, 1)
        sparks.append((x, y, far * cos(angle), far * sin(angle)))
    shares = [(colour, sparks[shade :: len(colours)]) for shade, colour in enumerate(colours)]

    def draw(age: float) -> Iterator[Thing]:
        out, size = _eased(age), 5 - 4 * age
        for colour, share in shares:
            yield Dots([(x + dx * out, y + dy * out) for x, y, dx, dy in share], colour, size)

    return ParticleEffect(seconds, draw)


def _eased(age: float) -> float:
    return 1 - (1 - age) ** 3
