"""A map as layers of a scene, into which the mice and the objects are put."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from tuxarena.formats.levels import Level
from tuxarena.formats.mice.model import (
    LAST_DECORATION,
    Ground,
    GroundType,
    Joint,
    JointKind,
    MiceMap,
)
from tuxarena.frontends.mice.backdrops import PLAIN_SKY, backdrop_of, landscape
from tuxarena.frontends.mice.figures import mouse_figures, object_figures
from tuxarena.frontends.mice.grounds import Pose, ground_figures, revealed
from tuxarena.frontends.mice.pictures import centred, picture, standing
from tuxarena.protocol.mice import Look
from tuxarena.rules.mice.limits import size_of
from tuxarena.rules.mice.objects import ANCHORS, may_be_placed, offset_of, placed
from tuxarena.scene import Box, Camera, Point, Scene, theme
from tuxarena.scene.colours import rgb
from tuxarena.scene.things import Polyline, Sprite, StaticLayer, Thing

CHEESE_RAISED_PX = 7
OVERHANG_PX = 5


class Scenery:
    """Grounds are known by their place in the map's list."""

    def __init__(self, map: MiceMap, coarse: bool) -> None:
        if map.settings.has_pictures:
            # Such a map hides its grounds behind pictures, which are not in the file.
            map = replace(map, grounds=tuple(revealed(each) for each in map.grounds))
        self.bounds = Box(0, 0, *size_of(map.settings))
        self.map = map
        self._coarse = coarse
        self._backdrop = backdrop_of(map.settings.backdrop)
        self.sky = self._backdrop.sky if self._backdrop else PLAIN_SKY
        self._fixed = {index: _start(g) for index, g in enumerate(map.grounds) if not g.live}
        self.live_starts = {index: _start(g) for index, g in enumerate(map.grounds) if g.live}
        self._strokes = [joint for joint in map.joints if joint.stroke and joint.grounds]
        self._behind = StaticLayer(partial(self.static_things, False))
        self._in_front = StaticLayer(partial(self.static_things, True))
        self.moving_strokes = [joint for joint in self._strokes if not self._is_fixed(joint)]

    def around(self, actors: Iterable[Thing], live: Mapping[int, Pose]) -> list[Thing]:
        """All that is to be drawn, given the poses of the grounds that can move or vanish."""
        return [
            self._behind,
            *self._live_things(False, live),
            *self.goals(False),
            *actors,
            *self._live_things(True, live),
            self._in_front,
            *self.goals(True),
        ]

    def static_things(self, in_front: bool, box: Box) -> Iterator[Thing]:
        if self._backdrop and not in_front and not self._coarse:
            yield from landscape(self._backdrop, self.bounds.height, box)
        if not in_front:
            yield from self._decorations(False)
        for index, pose in self._fixed.items():
            ground = self.map.grounds[index]
            if is_in_front(ground) == in_front and _may_touch(ground, box):
                yield from ground_figures(ground, pose, self._coarse)
        yield from self.lines(filter(self._is_fixed, self._strokes), in_front, {})
        if in_front:
            yield from self._decorations(True)

    def _live_things(self, in_front: bool, live: Mapping[int, Pose]) -> Iterator[Thing]:
        yield from self.lines(self.moving_strokes, in_front, live)
        for index, pose in live.items():
            if is_in_front(self.map.grounds[index]) == in_front:
                yield from ground_figures(self.map.grounds[index], pose, self._coarse)

    def goals(self, in_front: bool) -> Iterator[Thing]:
        hole, cheese = picture("hole"), picture("cheese")
        for spot in (each for each in self.map.holes if each.in_front == in_front):
            yield Sprite(hole, standing(hole, (spot.x, spot.y)), glyph="( )", marker=theme.INK)
        for spot in (each for each in self.map.cheeses if each.in_front == in_front):
            box = centred(cheese, (spot.x, spot.y - CHEESE_RAISED_PX))
            yield Sprite(cheese, box, glyph=" C ", marker=theme.GOLD)

    def _decorations(self, in_front: bool) -> Iterator[Thing]:
        for each in () if self._coarse else self.map.decorations:
            if each.in_front == in_front and 0 <= each.picture <= LAST_DECORATION:
                image = picture(f"decoration_{each.picture}")
                yield Sprite(image, standing(image, (each.x, each.y + 1)), flip=each.mirrored)

    def _is_fixed(self, joint: Joint) -> bool:
        return all(index in self._fixed for index in joint.grounds or ())

    def lines(
        self, joints: Iterable[Joint], in_front: bool, live: Mapping[int, Pose]
    ) -> Iterator[Polyline]:
        for joint in joints:
            stroke = joint.stroke
            assert stroke is not None
            ends = list(self._ends(joint, live)) if stroke.in_front == in_front else []
            if len(ends) == 2:
                wheels = filter(None, joint.points[2:]) if joint.kind is JointKind.PULLEY else ()
                colour = (*rgb(stroke.colour), round(255 * stroke.alpha))
                yield Polyline([ends[0], *wheels, ends[1]], colour, stroke.width)

    def _ends(self, joint: Joint, live: Mapping[int, Pose]) -> Iterator[Point]:
        """Where the ends of a joint are now, without one whose ground is not to be seen."""
        for index, point in zip(joint.grounds or (), joint.points, strict=False):
            start = _start(self.map.grounds[index])
            if pose := live.get(index) or self._fixed.get(index):
                yield placed(offset_of(point or start[:2], *start), *pose)


def _start(ground: Ground) -> Pose:
    return ground.x, ground.y, ground.angle


def is_in_front(ground: Ground) -> bool:
    return ground.in_front or ground.type in (GroundType.WATER, GroundType.COBWEB)


def _may_touch(ground: Ground, box: Box) -> bool:
    reach = math.hypot(ground.width, ground.height) / 2 + OVERHANG_PX
    x, y = box.centre
    return abs(ground.x - x) < reach + box.width / 2 and abs(ground.y - y) < reach + box.height / 2


def overview(level: Level[MiceMap]) -> Scene:
    """The whole map as a round begins, with a mouse at each spawn."""
    map = level.content
    scenery, actors = Scenery(map, coarse=False), list[Thing]()
    for each in sorted(map.objects, key=lambda each: each.code in ANCHORS):
        is_hidden = each.code in ANCHORS and map.settings.hides_anchors
        if may_be_placed(each.code, map.settings) and not is_hidden:
            actors += object_figures(each.code, (each.x, each.y, each.angle), each.ghost)
    for spawn in map.shaman_spawns[:1]:
        actors += mouse_figures((spawn.x, spawn.y), Look.SHAMAN, 0, is_own=False)
    for area in map.starts:
        actors += mouse_figures(Box(*area).centre, 0, 0, is_own=False)
    things = scenery.around(actors, scenery.live_starts)
    return Scene(Camera.on(scenery.bounds), things, scenery.sky)
