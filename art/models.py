"""Models put together from coloured solids.

A model stands on z = 0 and faces along y, with x on its right. A unit is about a pixel.
"""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from art.palette import Colour, Floats, floats, mix
from art.shapes import Cone, Faceted, Point, Shape, Sphere

ORIGIN: Point = (0, 0, 0)


class Finish(Enum):
    """How a surface takes the light."""

    LIT = auto()
    GLOWING = auto()
    CUT_OUT = auto()
    """Hides what is behind it, and leaves a hole in the picture."""


@dataclass(frozen=True)
class Solid:
    """A shape, and the 4 x 4 matrix that puts it in its place."""

    shape: Shape
    colour: Colour
    matrix: Floats
    finish: Finish = Finish.LIT


@dataclass(frozen=True)
class Model:
    """Some solids. Every method gives a new model; angles are in degrees."""

    solids: tuple[Solid, ...] = ()

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Model":
        return self._through(np.eye(3, dtype=np.float32), (x, y, z))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Model":
        return self._through(np.diag(floats(x, y or x, z or x)))

    def turned(self, degrees: float, about: Point = ORIGIN) -> "Model":
        """Clockwise, as seen from above."""
        return self._rotated(1, 0, degrees, about)

    def pitched(self, degrees: float, about: Point = ORIGIN) -> "Model":
        """Leaning backwards."""
        return self._rotated(1, 2, degrees, about)

    def rolled(self, degrees: float, about: Point = ORIGIN) -> "Model":
        """Leaning to its right."""
        return self._rotated(2, 0, degrees, about)

    def mirrored(self) -> "Model":
        return self.scaled(-1, 1, 1)

    def paired(self) -> "Model":
        """With its mirror image: two eyes from one."""
        return group(self, self.mirrored())

    def ringed(self, count: int) -> "Model":
        """Repeated evenly round the upright axis."""
        return gather(self.turned(360 * step / count) for step in range(count))

    def finished(self, finish: Finish) -> "Model":
        return Model(tuple(replace(solid, finish=finish) for solid in self.solids))

    def glowing(self) -> "Model":
        return self.finished(Finish.GLOWING)

    def tinted(self, colour: Colour, share: float) -> "Model":
        return Model(tuple(replace(s, colour=mix(s.colour, colour, share)) for s in self.solids))

    def _rotated(self, first: int, second: int, degrees: float, about: Point) -> "Model":
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        linear = np.eye(3, dtype=np.float32)
        linear[first, first] = linear[second, second] = cosine
        linear[second, first], linear[first, second] = sine, -sine
        x, y, z = floats(*about) - linear @ floats(*about)
        return self._through(linear, (x, y, z))

    def _through(self, linear: Floats, shift: Point = ORIGIN) -> "Model":
        matrix = np.eye(4, dtype=np.float32)
        matrix[:3, :3], matrix[:3, 3] = linear, shift
        return Model(tuple(replace(s, matrix=matrix @ s.matrix) for s in self.solids))


def gather(parts: Iterable[Model]) -> Model:
    """All the parts as one model."""
    return Model(tuple(solid for part in parts for solid in part.solids))


def group(*parts: Model) -> Model:
    """All the parts as one model."""
    return gather(parts)


def ball(colour: Colour, at: Point, radius: float | Point) -> Model:
    """A sphere, or with three radii an egg."""
    radii = radius if isinstance(radius, tuple) else (radius, radius, radius)
    return _single(Sphere(), colour).scaled(*radii).moved(*at)


def rod(colour: Colour, start: Point, end: Point, radius: float, tip: float = 1) -> Model:
    """A cylinder whose far end has `tip` times the radius, so that 0 makes a spike."""
    x, y, z = (b - a for a, b in zip(start, end, strict=True))
    upright = _single(Cone(tip), colour).moved(z=1).scaled(radius, radius, math.hypot(x, y, z) / 2)
    leaning = upright.pitched(-math.degrees(math.atan2(math.hypot(x, y), z)))
    return leaning.turned(math.degrees(math.atan2(x, y))).moved(*start)


def drum(colour: Colour, bottom: float, top: float, radius: float, tip: float = 1) -> Model:
    """A rod that stands on the upright axis."""
    return rod(colour, (0, 0, bottom), (0, 0, top), radius, tip)


def box(colour: Colour, at: Point, half: Point, bevel: float = 1.2) -> Model:
    """A block with its edges cut off."""
    faces = tuple(
        ((x, y, z), abs(x) * half[0] + abs(y) * half[1] + abs(z) * half[2] - bevel * (axes - 1))
        for x, y, z in itertools.product((-1, 0, 1), repeat=3)
        if (axes := abs(x) + abs(y) + abs(z)) in (1, 2)
    )
    return _single(Faceted(faces, half), colour).moved(*at)


def shard(colour: Colour, radius: float, height: float) -> Model:
    """A six-sided crystal with a point, standing on the origin."""
    faces: list[tuple[Point, float]] = [((0, 0, -1), 0)]
    for side in range(6):
        x, y = math.cos(side * math.tau / 6), math.sin(side * math.tau / 6)
        faces += [((x, y, 0), radius), ((x, y, 0.7), 0.7 * height)]
    return _single(Faceted(tuple(faces), (radius * 1.2, radius * 1.2, height)), colour)


def rock(colour: Colour, at: Point, radii: Point, seed: int) -> Model:
    """An egg chipped into flat faces."""
    rng = np.random.default_rng(seed)
    faces = []
    for direction in itertools.product((-1, 0, 1), repeat=3):
        if any(direction):
            x, y, z = direction + rng.uniform(-0.3, 0.3, 3)
            faces.append(((x, y, z), math.hypot(x, y, z) * rng.uniform(0.85, 1)))
    return _single(Faceted(tuple(faces), (1.3, 1.3, 1.3)), colour).scaled(*radii).moved(*at)


def _single(shape: Shape, colour: Colour) -> Model:
    return Model((Solid(shape, colour, np.eye(4, dtype=np.float32)),))
