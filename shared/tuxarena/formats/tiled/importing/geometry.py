"""Moving pictures and shapes about, and finding the cells that they cover."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, cos, dist, floor, radians, sin
from typing import NamedTuple

Point = tuple[float, float]
SQUARE: tuple[Point, ...] = ((0, 0), (1, 0), (1, 1), (0, 1))


class Affine(NamedTuple):
    """Takes (x, y) to (ax + by + c, dx + ey + f), as Pillow's transform of that name does."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 0
    e: float = 1
    f: float = 0

    def of(self, x: float, y: float) -> Point:
        return self.a * x + self.b * y + self.c, self.d * x + self.e * y + self.f

    def then(self, next: "Affine") -> "Affine":
        linear = next._replace(c=0, f=0)
        (a, d), (b, e) = linear.of(self.a, self.d), linear.of(self.b, self.e)
        c, f = next.of(self.c, self.f)
        return Affine(a, b, c, d, e, f)

    def moved(self, x: float, y: float) -> "Affine":
        return self._replace(c=self.c + x, f=self.f + y)

    def scaled(self, x: float, y: float) -> "Affine":
        return self.then(Affine(a=x, e=y))

    def turned(self, degrees: float) -> "Affine":
        """Clockwise, since y grows downwards."""
        along, across = cos(radians(degrees)), sin(radians(degrees))
        return self.then(Affine(along, -across, 0, across, along, 0))

    @property
    def determinant(self) -> float:
        return self.a * self.e - self.b * self.d

    def inverse(self) -> "Affine":
        adjugate = Affine(self.e, -self.b, 0, -self.d, self.a, 0)
        scale = 1 / self.determinant
        return Affine().moved(-self.c, -self.f).then(adjugate).scaled(scale, scale)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Run(NamedTuple):
    """Neighbouring cells of one row."""

    row: int
    columns: range


def runs_inside(outline: Sequence[Point], width: int, height: int) -> Iterator[Run]:
    """The map's cells whose centres are inside an outline. A thin one still covers a cell."""
    box = Box.around(outline)
    edges = list(pairwise([*outline, outline[0]]))
    for row in _between(box.top, box.bottom, height):
        y = row + 0.5
        crossings = sorted(
            x0 + (x1 - x0) * (y - y0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges
            if (y0 < y) != (y1 < y)
        ) or [box.left, box.right]
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            if columns := _between(left, right, width):
                yield Run(row, columns)


def runs_along(line: Sequence[Point], width: int, height: int) -> Iterator[Run]:
    """The map's cells that a line passes through, some more than once."""
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = min(ceil(2 * dist((x0, y0), (x1, y1))) + 1, 2 * (width + height))
        for step in range(steps + 1):
            column, row = floor(x0 + (x1 - x0) * step / steps), floor(y0 + (y1 - y0) * step / steps)
            if 0 <= column < width and 0 <= row < height:
                yield Run(row, range(column, column + 1))


def _between(low: float, high: float, size: int) -> range:
    start, stop = floor(low + 0.5), floor(high + 0.5)
    if start == stop:
        start = floor((low + high) / 2)
        stop = start + 1
    return range(max(start, 0), min(stop, size))
