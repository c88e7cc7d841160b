"""Convex shapes, each in its own space, and where parallel rays first meet them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from art.palette import Floats, floats

Point = tuple[float, float, float]
MISS = np.float32(1e6)


class Shape(Protocol):
    """Something that rays can hit."""

    @property
    def reach(self) -> Point:
        """Half the size of a box about the origin that holds the shape."""

    def hit(self, starts: Floats, ray: Floats) -> tuple[Floats, Floats]:
        """For each start, how far along the ray the surface lies (or MISS), and its normal."""


@dataclass(frozen=True)
class Sphere:
    """A ball of radius 1."""

    reach: Point = (1, 1, 1)

    def hit(self, starts: Floats, ray: Floats) -> tuple[Floats, Floats]:
        distance = _entry(float(ray @ ray), starts @ ray, (starts * starts).sum(-1) - 1)
        return distance, starts + distance[..., None] * ray


@dataclass(frozen=True)
class Cone:
    """Stands from z = -1, where its radius is 1, to z = 1, where its radius is `tip`."""

    tip: float
    reach: Point = (1, 1, 1)

    def hit(self, starts: Floats, ray: Floats) -> tuple[Floats, Floats]:
        slope, waist = (self.tip - 1) / 2, (self.tip + 1) / 2
        radius, growth = waist + slope * starts[..., 2], slope * ray[2]
        flat = starts[..., :2]
        distance = _entry(
            float(ray[:2] @ ray[:2] - growth**2),
            flat @ ray[:2] - radius * growth,
            (flat * flat).sum(-1) - radius**2,
        )
        normals = starts + distance[..., None] * ray
        distance[np.abs(normals[..., 2]) > 1] = MISS
        normals[..., 2] = -slope * (waist + slope * normals[..., 2])

        end = -1 if ray[2] > 0 else 1
        to_end = (end - starts[..., 2]) / _not_zero(float(ray[2]))
        across = flat + to_end[..., None] * ray[:2]
        on_end = (across * across).sum(-1) <= (waist + slope * end) ** 2
        distance[on_end], normals[on_end] = to_end[on_end], floats(0, 0, end)
        return distance, normals


@dataclass(frozen=True)
class Faceted:
    """All the points p for which normal . p <= offset, on every face."""

    faces: tuple[tuple[Point, float], ...]
    reach: Point

    def hit(self, starts: Floats, ray: Floats) -> tuple[Floats, Floats]:
        normals = np.array([normal for normal, _ in self.faces], dtype=np.float32)
        offsets = floats(*(offset for _, offset in self.faces))
        closing = floats(*(_not_zero(speed) for speed in normals @ ray))
        crossings = (offsets - starts @ normals.T) / closing
        entries, exits = crossings[..., closing < 0], crossings[..., closing > 0]
        entry = entries.max(-1)
        distance = np.where(entry <= exits.min(-1), entry, MISS)
        return distance, normals[closing < 0][entries.argmax(-1)]


def _entry(a: float, half_b: Floats, c: Floats) -> Floats:
    """The root of a t^2 + 2 half_b t + c at which a ray goes in, or MISS."""
    square = half_b * half_b - a * c
    return np.where(square >= 0, (-half_b - np.sqrt(np.abs(square))) / _not_zero(a), MISS)


def _not_zero(number: float) -> float:
    return number if abs(number) > 1e-7 else 1e-7
