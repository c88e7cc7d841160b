"""How events look: doors, switches, portals and the like."""

from collections.abc import Callable, Iterator
from math import cos, sin, tau
from typing import NamedTuple, Protocol

from tuxarena.formats.xtux.events import Damage, Door, EndLevel, Event, Teleport, Trigger
from tuxarena.formats.xtux.kinds import Animation, Kind, Pose
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.frontends.xtux import markers
from tuxarena.frontends.xtux.entities import Upright
from tuxarena.frontends.xtux.markers import Marker
from tuxarena.frontends.xtux.scenery import box_of, keys_in
from tuxarena.frontends.xtux.sprites import column_in_cycle, column_part_way, posed
from tuxarena.scene import Box, Colour, Point
from tuxarena.scene.images import Images
from tuxarena.scene.things import Circle, Dots, Thing

SPARKLES: dict[str, tuple[Colour, Colour]] = {
    Teleport.TYPE: ((150, 150, 160), (255, 200, 20)),
    EndLevel.TYPE: ((255, 150, 205), (160, 32, 240)),
}
"""For the events that have no picture."""
SPARKS_OF_A_COLOUR = 9
GOLDEN_TURN = tau * 0.382


class EventState(Protocol):
    @property
    def active(self) -> bool: ...
    @property
    def on(self) -> bool: ...
    @property
    def swing(self) -> int | None: ...


class EventLayers(NamedTuple):
    flat: list[Thing]
    """What can be walked over, and so lies beneath everybody."""
    uprights: list[Upright]


class EventPainter:
    def __init__(self, arena: Arena, images: Images) -> None:
        self._arena = arena
        self._images = images
        self._ids = {event.symbol: id for id, event in enumerate(arena.events) if event.visible}

    def within(self, box: Box, state_of: Callable[[int], EventState], now: float) -> EventLayers:
        arena, shown = self._arena, EventLayers([], [])
        for (column, row), symbol in keys_in(box, arena, arena.map.symbols):
            id = self._ids.get(symbol)
            if id is None:
                continue
            event, state, place = arena.events[id], state_of(id), box_of((column, row))
            is_door = isinstance(event.effect, Door)
            if not (state.active or is_door):
                continue
            things = list(self._look_of(event, state, place, now))
            in_the_way = is_door and (not state.active or state.swing is not None)
            if in_the_way or arena.clips[row][column] >= Clip.GROUNDCLIP:
                shown.uprights.append(Upright(place.bottom, things))
            else:
                shown.flat.extend(things)
        return shown

    def _look_of(self, event: Event, state: EventState, place: Box, now: float) -> Iterator[Thing]:
        marker = _marker_of(event, state)
        if event.picture is None:
            if event.type in SPARKLES:
                yield from _sparkle(place.centre, SPARKLES[event.type], marker, now)
            return
        kind = self._arena.kinds[event.picture]
        if frame := _frame(kind, event, state, now):
            body = Box(place.x, place.y, kind.width or TILE_PX, kind.height or TILE_PX)
            yield posed(self._images, *frame, 0, body, marker)


def _frame(kind: Kind, event: Event, state: EventState, now: float) -> tuple[Animation, int] | None:
    if state.swing is not None and (swinging := kind.animations.get(Pose.DYING)):
        return swinging, column_part_way(swinging, 1 - state.swing / 100)
    lit = state.on if isinstance(event.effect, Trigger) else state.active
    animation = kind.animations.get(Pose.ALIVE if lit else Pose.DEAD)
    if animation is None:
        return None
    if not animation.always_cycles:
        return animation, animation.steps[0]
    return animation, column_in_cycle(animation, now, moving=False)


def _marker_of(event: Event, state: EventState) -> Marker:
    match event.effect:
        case Door() if not state.active:
            return markers.SHUT_DOOR
        case Trigger() if state.on:
            return markers.SWITCH_ON
        case Damage(amount) if amount > 0:
            return markers.HAZARD
    return markers.EVENTS.get(event.type, markers.UNMARKED)


def _sparkle(
    centre: Point, colours: tuple[Colour, Colour], marker: Marker, now: float
) -> Iterator[Thing]:
    """Sparks that spiral inwards for ever."""
    glow = (*colours[1][:3], 55)
    yield Circle(centre, 0.42 * TILE_PX, glow, glyph=marker.glyph, marker=marker.colour)
    for shade, colour in enumerate(colours):
        points = []
        for spark in range(shade, 2 * SPARKS_OF_A_COLOUR, 2):
            out = 1 - (now * 0.6 + spark / (2 * SPARKS_OF_A_COLOUR)) % 1
            angle, radius = spark * GOLDEN_TURN + now * 2.5, TILE_PX / 2 * out**0.5
            points.append((centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)))
        yield Dots(points, colour, 4)
