"""Places in the world, and the camera that maps them to a screen. Y grows downwards."""

from typing import NamedTuple, Self

from msgspec import Struct

from tuxarena.arithmetic import clamp

Point = tuple[float, float]
Size = tuple[int, int]


def part_way(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Self:
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Viewport(NamedTuple):
    """A rectangle of pixels, cut from the whole world drawn at `scale` pixels to the unit."""

    scale: float
    left: int
    top: int
    width: int
    height: int

    def to_screen(self, point: Point) -> Point:
        return point[0] * self.scale - self.left, point[1] * self.scale - self.top

    def to_world(self, pixel: Point) -> Point:
        return (pixel[0] + self.left) / self.scale, (pixel[1] + self.top) / self.scale

    @property
    def world(self) -> Box:
        return Box(*self.to_world((0, 0)), self.width / self.scale, self.height / self.scale)


class Camera(Struct, frozen=True):
    """What to show of the world. A display fits it to the room that the panels leave."""

    centre: Point
    span: Point
    """The width and height to show. A change redraws every StaticLayer, so do not animate it."""
    crop: bool = False
    """On a screen of another shape, show no more than the span, instead of no less."""
    bounds: Box | None = None
    """The camera stops at these edges, and centres a world that is smaller than the screen."""

    @classmethod
    def on(cls, box: Box) -> Self:
        """A camera that shows the whole of a box."""
        return cls(box.centre, (box.width, box.height))

    def viewport(self, size: Size) -> Viewport:
        width, height = max(size[0], 1), max(size[1], 1)
        scale = (max if self.crop else min)(width / self.span[0], height / self.span[1])
        x, y = self.centre
        if self.bounds is not None:
            x = _kept_within(x, width / scale, self.bounds.x, self.bounds.right)
            y = _kept_within(y, height / scale, self.bounds.y, self.bounds.bottom)
        return Viewport(
            scale, round(x * scale - width / 2), round(y * scale - height / 2), width, height
        )


def _kept_within(centre: float, span: float, low: float, high: float) -> float:
    if span >= high - low:
        return (low + high) / 2
    return clamp(centre, low + span / 2, high - span / 2)
