"""Drawing outlined shapes in the game's own pixels, large, and shrinking them to be smooth."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pygame
from pygame import Color, Surface

Spot = tuple[float, float]
Pictures = Iterator[tuple[str, Surface]]

DETAIL = 3
"""A picture's pixels to one of the game's."""
OVERSAMPLING = 3
EDGE = 0.9


def shade(colour: str | Color, share: float) -> Color:
    """Darker for a negative share, and lighter for a positive one."""
    return Color(colour).lerp("#fffbe8" if share > 0 else "#1d1220", abs(share))


class Pen:
    """Its origin is the middle of the picture, or with `standing`, the middle of the bottom."""

    def __init__(
        self, width: float, height: float, standing: bool = False, detail: float = DETAIL
    ) -> None:
        self._scale = detail * OVERSAMPLING
        self._origin = width / 2, height if standing else height / 2
        self._sheet = Surface((width * self._scale, height * self._scale), pygame.SRCALPHA)
        self._sheet.fill((50, 35, 35, 0))

    def finish(self) -> Surface:
        return pygame.transform.smoothscale_by(self._sheet, 1 / OVERSAMPLING)

    def shape(self, colour: str | Color, points: Sequence[Spot], edged: bool = True) -> None:
        pygame.draw.polygon(self._sheet, colour, self._pixels(points))
        if edged:
            self.line(shade(colour, -0.6), [*points, points[0]], EDGE)

    def oval(
        self,
        colour: str | Color,
        x: float,
        y: float,
        across: float,
        down: float | None = None,
        degrees: float = 0,
        edged: bool = True,
    ) -> None:
        ring = (
            pygame.Vector2(across * math.cos(turn), (down or across) * math.sin(turn))
            for turn in (math.tau * step / 40 for step in range(40))
        )
        turned = (each.rotate(degrees) for each in ring)
        self.shape(colour, [(x + each.x, y + each.y) for each in turned], edged)

    def box(self, colour: str | Color, x: float, y: float, width: float, height: float) -> None:
        """Centred on a point, with its outline inside its size."""
        across, down = (width - EDGE) / 2, (height - EDGE) / 2
        corners = ((-across, -down), (across, -down), (across, down), (-across, down))
        self.shape(colour, [(x + dx, y + dy) for dx, dy in corners])

    def line(self, colour: str | Color, points: Sequence[Spot], width: float) -> None:
        radius = width * self._scale / 2
        for start, end in pairwise(map(pygame.Vector2, self._pixels(points))):
            side = (end - start).rotate(90) * radius / (start.distance_to(end) or 1)
            band = (start + side, end + side, end - side, start - side)
            pygame.draw.polygon(self._sheet, colour, band)
            for point in (start, end):
                pygame.draw.circle(self._sheet, colour, point, radius)

    def limb(self, colour: str, points: Sequence[Spot], width: float) -> None:
        self.line(shade(colour, -0.6), points, width + 2 * EDGE)
        self.line(colour, points, width)

    def puff(self, colour: str, balls: Sequence[tuple[float, float, float]]) -> None:
        """Balls that share one outline and are lit from above, as foliage and clouds are."""
        for x, y, radius in balls:
            self.oval(shade(colour, -0.5), x, y, radius + EDGE, edged=False)
        for x, y, radius in balls:
            self.oval(shade(colour, -0.14), x, y, radius, edged=False)
        for x, y, radius in balls:
            self.oval(colour, x - radius * 0.1, y - radius * 0.2, radius * 0.76, edged=False)

    def _pixels(self, points: Sequence[Spot]) -> list[Spot]:
        (left, top), scale = self._origin, self._scale
        return [((x + left) * scale, (y + top) * scale) for x, y in points]


def symmetric(half: Sequence[Spot]) -> list[Spot]:
    """An outline, from its one side."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def curve(start: Spot, bend: Spot, end: Spot, steps: int = 12) -> list[Spot]:
    """A smooth line from start to end that is drawn toward `bend`."""
    a, b, c = map(pygame.Vector2, (start, bend, end))
    shares = (step / steps for step in range(steps + 1))
    points = (a.lerp(b, share).lerp(b.lerp(c, share), share) for share in shares)
    return [(point.x, point.y) for point in points]
