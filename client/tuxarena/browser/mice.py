"""A mice map for the page: the window's own scenery, as figures that a canvas can draw.

static/mice/types.js describes the data.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pygame import Surface

from tuxarena.browser.interface import Contents, css_colour
from tuxarena.formats.levels import Level
from tuxarena.formats.mice.model import Ground, GroundType, MiceMap
from tuxarena.frontends.mice.figures import object_figures
from tuxarena.frontends.mice.grounds import STYLES, ground_figures
from tuxarena.frontends.mice.pictures import picture
from tuxarena.frontends.mice.scenery import Scenery, is_in_front
from tuxarena.frontends.mice.shaman_tools import ANCHORS, ENDS, SURE_RANGE_PX
from tuxarena.protocol.mice import FIRST_GROUND_ID
from tuxarena.rules.mice.limits import DEATH_ABOVE_PX
from tuxarena.rules.mice.objects import BUILDS, REACH_ANYWHERE, Build, Code, tools_of
from tuxarena.scene import Box, Colour, Point
from tuxarena.scene.things import Circle, Polygon, Polyline, Sprite, Thing

MOST_DETAILED_PX = 1_000_000
"""Tufts and puffs cost bytes by the pixel, so grounds that add up to more go without them."""

Json = dict[str, object]


def contents(level: Level[MiceMap]) -> Contents:
    map = level.content
    if sum(ground.width + ground.height for ground in map.grounds) > MOST_DETAILED_PX:
        map = replace(map, grounds=tuple(_plain(ground) for ground in map.grounds))
    scenery, writer = Scenery(map, coarse=False), FigureWriter()
    codes = {*tools_of(map.settings), *(each.code for each in map.objects), *dict(ANCHORS)}
    data = {
        "sky": css_colour(scenery.sky),
        "behind": _layer(scenery, False, writer),
        "inFront": _layer(scenery, True, writer),
        "kinds": {int(code): _kind(code, writer) for code in Code if code in codes},
        "anchors": ANCHORS,
        "ends": ENDS,
        "range": SURE_RANGE_PX,
    }
    pictures = {name: image for image, name in writer.names.items()}
    return Contents(data, {"mouse": picture("mouse"), **pictures})


class FigureWriter:
    """Turns a scene's things into figures, and names the pictures that they use."""

    def __init__(self) -> None:
        self.names = {picture("cheese"): "cheese", picture("hole"): "hole"}

    def figures(self, things: Iterable[Thing]) -> list[Json]:
        return [self._figure(thing) for thing in things]

    def _figure(self, thing: Thing) -> Json:
        match thing:
            case Sprite(image=image, box=box):
                return {"box": tuple(box), "picture": self._name(image), "flip": thing.flip}
            case Circle(centre=(x, y), radius=radius):
                arc = f"a{radius:g} {radius:g} 0 0 0"
                path = f"M{x - radius:.2f} {y:.2f}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"
                corners = (x - radius, y - radius), (x + radius, y + radius)
                return _shape(path, corners, thing.colour, thing.outline)
            case Polygon(points=points, texture=texture):
                shape = _shape(_path(points) + "Z", points, thing.colour, thing.outline)
                return {**shape, "texture": self._name(texture)} if texture else shape
            case Polyline(points=points):
                return _shape(_path(points), points, thing.colour, max(thing.width, 0.1))
        raise TypeError(f"the page cannot draw a {type(thing).__name__}")

    def _name(self, image: Surface) -> str:
        return self.names.setdefault(image, str(len(self.names)))


def _plain(ground: Ground) -> Ground:
    style = STYLES.get(ground.type)
    if style and (style.cap or ground.type is GroundType.CLOUD):
        return replace(ground, type=GroundType.RECTANGLE, colour=int.from_bytes(style.colour))
    return ground


def _layer(scenery: Scenery, in_front: bool, writer: FigureWriter) -> Json:
    with_sky = Box(0, -DEATH_ABOVE_PX, scenery.bounds.width, scenery.bounds.height + DEATH_ABOVE_PX)
    live = ((index, scenery.map.grounds[index], at) for index, at in scenery.live_starts.items())
    return {
        "still": writer.figures(scenery.static_things(in_front, with_sky)),
        "lines": list(_moving_lines(scenery, in_front)),
        "grounds": [
            (FIRST_GROUND_ID + index, writer.figures(ground_figures(ground, start, coarse=False)))
            for index, ground, start in live
            if is_in_front(ground) == in_front
        ],
        "goals": writer.figures(scenery.goals(in_front)),
    }


def _moving_lines(scenery: Scenery, in_front: bool) -> Iterator[Json]:
    for joint in scenery.moving_strokes:
        ids = [FIRST_GROUND_ID + index for index in joint.grounds or ()]
        for line in scenery.lines([joint], in_front, scenery.live_starts):
            colour = css_colour(line.colour)
            yield {"grounds": ids, "points": line.points, "colour": colour, "width": line.width}


def _kind(code: Code, writer: FigureWriter) -> Json:
    build = BUILDS.get(code, Build())
    return {
        "label": code.label,
        "figures": writer.figures(object_figures(code, (0, 0, 0))),
        "parts": build.parts,
        "end": build.end(1).x,
        "reachesAnywhere": code in REACH_ANYWHERE,
    }


def _shape(path: str, points: Sequence[Point], colour: Colour, width: float) -> Json:
    xs, ys = zip(*points, strict=True)
    margin = width / 2 + 1
    left, top = min(xs) - margin, min(ys) - margin
    box = [round(each) for each in (left, top, max(xs) + margin - left, max(ys) + margin - top)]
    return {"box": box, "path": path, "colour": css_colour(colour), "width": width}


def _path(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
