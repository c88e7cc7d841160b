"""What bots drew, as things for a window or a terminal."""

from pygame import Color

from tuxarena.frontends.tactics.camera import CELL
from tuxarena.protocol import drawings
from tuxarena.scene import Point
from tuxarena.scene.things import Circle, Polyline, Text, Thing

LINE_WIDTH = 2
TEXT_SIZE = 16


def thing_of(shape: drawings.AnyShape, game: str) -> Thing:
    """A bot of tactics counts in cells, from 1, and those of the other games in px."""
    scale, shift = (CELL, -CELL / 2) if game == "tactics" else (1, 0)

    def placed(spot: Point) -> Point:
        return spot[0] * scale + shift, spot[1] * scale + shift

    try:
        red, green, blue, _ = Color(shape.colour)
    except ValueError:
        red, green, blue, _ = Color(drawings.DEFAULT_COLOUR)
    colour = red, green, blue
    match shape:
        case drawings.Line():
            return Polyline([placed(shape.start), placed(shape.end)], colour, LINE_WIDTH)
        case drawings.Circle():
            return Circle(placed(shape.at), shape.radius * scale, colour, LINE_WIDTH)
        case drawings.Text():
            return Text(shape.text, placed(shape.at), colour, TEXT_SIZE, "midbottom", outlined=True)
