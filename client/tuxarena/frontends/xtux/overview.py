"""A whole map as it starts, and the marks that show its author how it works."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.events import EndLevel, Event, MapTarget, Teleport, Trigger
from tuxarena.formats.xtux.kinds import EntityClass, Kind, Pose, characters
from tuxarena.formats.xtux.maps import SPAWN, TEAM_SPAWNS, Arena, Placement
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.frontends.xtux import markers
from tuxarena.frontends.xtux.entities import Upright, in_depth_order
from tuxarena.frontends.xtux.events import EventPainter
from tuxarena.frontends.xtux.scenery import Scenery, box_of, cells_in
from tuxarena.frontends.xtux.sprites import NO_ANIMATION, column_in_cycle, posed
from tuxarena.rules.xtux.geometry import bearing, direction
from tuxarena.rules.xtux.placing import place, starting_events
from tuxarena.scene import Box, Camera, Colour, Point, Scene, theme
from tuxarena.scene.images import Images
from tuxarena.scene.things import Circle, Polyline, Rectangle, StaticLayer, Text, Thing

CLIP_COLOURS: dict[int, Colour] = {
    Clip.AICLIP: (255, 220, 0, 120),
    Clip.GROUNDCLIP: (0, 90, 255, 120),
    Clip.ALLCLIP: (255, 30, 30, 120),
}
HEADING_LINE_PX = 40
BARB_PX, BARB_TURN = 20, 18
TEAM_COLOURS: dict[str, Colour] = {"RED": markers.FOE, "BLUE": theme.ICE}


class _StartingState(NamedTuple):
    active: bool
    on: bool
    swing: None = None


def overview(level: Level[Arena]) -> Scene:
    arena = level.content
    images = Images(arena.images)
    scenery = Scenery(arena, images)
    states = [_StartingState(each.active, each.on) for each in starting_events(arena.events)]
    events = EventPainter(arena, images).within(scenery.bounds, states.__getitem__, 0)
    figures = [_figure(each, arena.kinds[each.kind], images) for each in place(arena).created]
    upright = in_depth_order([*events.uprights, *figures])
    return Scene(
        Camera.on(scenery.bounds), [scenery.ground, *events.flat, *upright, *scenery.top_layer]
    )


def _figure(placement: Placement, kind: Kind, images: Images) -> Upright:
    animation = kind.animations.get(Pose.ALIVE, NO_ANIMATION)
    column = column_in_cycle(animation, 0, moving=False)
    sprite = posed(images, animation, column, placement.heading, _body(placement, kind))
    return Upright(placement.y + sprite.box.height, [sprite])


def _body(placement: Placement, kind: Kind) -> Box:
    return Box(placement.x, placement.y, kind.width, kind.height)


def clip_marks(level: Level[Arena]) -> Sequence[Thing]:
    """Yellow for AICLIP, blue for GROUNDCLIP and red for ALLCLIP."""
    arena = level.content

    def marks_in(box: Box) -> Iterator[Thing]:
        runs = groupby(cells_in(box, arena), lambda cell: (cell[1], arena.clips[cell[1]][cell[0]]))
        for (_, clip), run in runs:
            if clip in CLIP_COLOURS:
                cells = list(run)
                yield Rectangle(
                    box_of(cells[0])._replace(width=len(cells) * TILE_PX), CLIP_COLOURS[clip]
                )

    return [StaticLayer(marks_in)]


def event_marks(level: Level[Arena]) -> Sequence[Thing]:
    """Each event's cells and type, with an arrow to where it leads or points."""
    events = [event for event in level.content.events if event.cells]
    by_symbol = {event.symbol: event for event in events}
    cells: list[Thing] = []
    links: list[Thing] = []
    labels: list[Thing] = []
    for event in events:
        colour = markers.EVENTS.get(event.type, markers.ALLY).colour or theme.INK
        for box in map(box_of, event.cells):
            cells += [Rectangle(box, (*colour[:3], 90)), Rectangle(box, colour, outline=2)]
            labels.append(Text(event.symbol, box.centre, theme.INK, 24, bold=True, outlined=True))
        first = box_of(event.cells[0])
        labels.append(_label(_caption(event), first, colour))
        if end := _leads_to(event, by_symbol):
            links += _arrow(first.centre, end, colour)
    return [*cells, *links, *labels]


def _arrow(start: Point, end: Point, colour: Colour) -> Iterator[Thing]:
    """Edged in black, so that it shows on any floor."""
    back = bearing(start[0] - end[0], start[1] - end[1])
    barbs = [_ahead(end, back + turn, BARB_PX) for turn in (-BARB_TURN, BARB_TURN)]
    for ink, width in ((theme.NIGHT, 7), (colour, 3)):
        yield Polyline([start, end], ink, width)
        yield Polyline([barbs[0], end, barbs[1]], ink, width)


def _ahead(start: Point, heading: float, px: float) -> Point:
    dx, dy = direction(heading)
    return start[0] + dx * px, start[1] + dy * px


def _caption(event: Event) -> str:
    words = [event.type]
    if isinstance(event.effect, EndLevel):
        words.append(event.effect.map)
    elif isinstance(event.effect, Trigger):
        words.append(f"{event.effect.amount:+}")
    if event.lock:
        words.append(f"KEY{'>' if event.lock.above else '='}{event.lock.key}")
    return " ".join(words)


def _leads_to(event: Event, by_symbol: dict[str, Event]) -> Point | None:
    if isinstance(event.effect, Teleport):
        return box_of(event.effect.to).centre
    if isinstance(event.effect, MapTarget) and event.effect.on:
        return box_of(event.effect.cell).centre
    if isinstance(event.effect, Trigger) and event.effect.target in by_symbol:
        return box_of(by_symbol[event.effect.target].cells[0]).centre
    return None


def entity_marks(level: Level[Arena]) -> Sequence[Thing]:
    """The body, name and heading of each entity, spawn point and mark, even a blocked one."""
    arena = level.content
    placed = place(arena)
    players = iter(characters(arena.kinds).values())
    player = next(players, Kind(SPAWN, width=TILE_PX, height=TILE_PX))
    marks: list[Thing] = []
    for each in placed.created:
        kind = arena.kinds[each.kind]
        colour = markers.marker_of(kind, rivals=False).colour or theme.INK
        marks += _outline(each, kind, each.kind, colour)
    for each in placed.dropped:
        marks += _outline(each, arena.kinds[each.kind], f"{each.kind} (blocked)", markers.PINK)
    for each in arena.spawn_points:
        marks += _outline(each, player, each.kind, _colour_of(each))
    for each in arena.marks:
        if each.kind not in TEAM_SPAWNS:
            box, colour = Box(each.x, each.y, TILE_PX, TILE_PX), _colour_of(each)
            marks += [Circle(box.centre, TILE_PX / 2, colour, 4), _label(each.kind, box, colour)]
    return marks


def _colour_of(mark: Placement) -> Colour:
    return TEAM_COLOURS.get(mark.kind.partition("_")[0], theme.GOLD)


def _outline(placement: Placement, kind: Kind, name: str, colour: Colour) -> Iterator[Thing]:
    body = _body(placement, kind)
    yield Rectangle(body, colour, outline=3)
    if kind.class_ is not EntityClass.ITEM:
        tip = _ahead(body.centre, placement.heading, HEADING_LINE_PX)
        yield Polyline([body.centre, tip], colour, 3)
    yield _label(name, body, colour)


def _label(words: str, over: Box, colour: Colour) -> Text:
    return Text(words, (over.centre[0], max(over.y, 18)), colour, 15, "midbottom", True, True)
