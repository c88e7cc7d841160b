"""What can be drawn in the world. Every length is in the world's own units."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from pygame import Surface

from tuxarena.scene.colours import Colour
from tuxarena.scene.geometry import Box, Point


class Figure(Struct, frozen=True, kw_only=True):
    """A sprite or a shape, and how a terminal tells it from the others."""

    glyph: str = ""
    """Stands for it where there is no colour. With none, it is left out there."""
    marker: Colour | None = None
    """Set for whatever a player must spot. Its glyph, which may then be two or three characters,
    is written once at its centre, in this colour, in every terminal. Without a marker, the glyph
    fills the figure, as suits a wall or a floor."""
    on_top: bool = False
    """Its marker lies over the others, and stays on the edge of a terminal that it is beyond."""


class Sprite(Figure, frozen=True):
    """An image, stretched over a box. Displays keep scaled copies, so never change the image."""

    image: Surface
    box: Box
    cell: tuple[int, int, int, int] | None = None
    """The part of a sheet to use: left, top, width and height in its pixels."""
    flip: bool = False
    """Left for right, before turning."""
    degrees: float = 0
    """Clockwise, about the centre of the box."""
    alpha: int = 255


class Rectangle(Figure, frozen=True):
    box: Box
    colour: Colour
    outline: float = 0
    """The width of the edge to draw. 0 fills the shape."""
    corner_radius: float = 0


class Polygon(Figure, frozen=True):
    points: Sequence[Point]
    colour: Colour
    outline: float = 0
    texture: Surface | None = None
    """Repeated over the shape in place of its colour, at one pixel to the unit."""


class Circle(Figure, frozen=True):
    centre: Point
    radius: float
    colour: Colour
    outline: float = 0


class Polyline(Figure, frozen=True):
    """Joins two or more points."""

    points: Sequence[Point]
    colour: Colour
    width: float = 1


class Dots(Figure, frozen=True):
    """Many small squares of one solid colour, cheaply: sparks, blood, snow."""

    points: Sequence[Point]
    colour: Colour
    size: float = 2


class Text(Struct, frozen=True):
    """One line of writing. A terminal shows it in its own characters, whatever the size."""

    text: str
    at: Point
    colour: Colour = (255, 255, 255)
    size: float = 14
    """The height of the type, as a font's size in pixels is given."""
    anchor: Literal["topleft", "center", "midbottom"] = "center"
    """Which point of the writing lies `at`."""
    bold: bool = False
    outlined: bool = False
    """Edged in black, so that it can be read on anything."""
    width: float | None = None
    """Squeezes or stretches the writing to this width."""


class Darkness(Struct, frozen=True):
    """Darkens all that was drawn before it, except around each light."""

    lights: Sequence[Point]
    radius: float


@dataclass(frozen=True, slots=True, eq=False)
class StaticLayer:
    """A part of the picture that never changes, such as a layer of tiles.

    Displays draw it piece by piece at their own scale, and keep the pieces for as long as they are
    shown this same object. So make it once for a level.
    """

    things_in: Callable[[Box], Iterable["Thing"]]
    """Everything that touches a box, back to front. Giving more only costs time."""


Thing = Sprite | Rectangle | Polygon | Circle | Polyline | Dots | Text | Darkness | StaticLayer
