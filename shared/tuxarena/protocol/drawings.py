"""What a bot draws to explain itself. It goes into a recording, and never to a server."""

from typing import Annotated

from msgspec import Meta, Struct

from tuxarena.protocol.messages import Coordinate

MAX_SHAPES = 64
"""In one drawing. Later ones are left out."""
LONGEST_TEXT = 80
LONGEST_COLOUR = 24
DEFAULT_COLOUR = "magenta"

Spot = tuple[Coordinate, Coordinate]


class Shape(Struct, tag_field="type", frozen=True, omit_defaults=True, kw_only=True):
    colour: Annotated[str, Meta(max_length=LONGEST_COLOUR)] = DEFAULT_COLOUR
    """A name, or `#rrggbb`. One that a viewer does not know is shown as the default."""


class Line(Shape, tag="line", frozen=True):
    start: Spot
    end: Spot


class Circle(Shape, tag="circle", frozen=True):
    at: Spot
    radius: Annotated[float, Meta(ge=0, le=1e9)]


class Text(Shape, tag="text", frozen=True):
    at: Spot
    text: Annotated[str, Meta(max_length=LONGEST_TEXT)]


AnyShape = Line | Circle | Text
SHAPE_TYPES = ("line", "circle", "text")
Drawing = Annotated[tuple[AnyShape, ...], Meta(max_length=MAX_SHAPES)]
