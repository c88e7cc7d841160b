"""What lasts from frame to frame of a level: its ground, and its events as they were last seen."""

from math import dist, isfinite

from msgspec import Struct
from msgspec.structs import replace

from tuxarena.formats.xtux.events import Door
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.protocol.codec import ProtocolError
from tuxarena.protocol.xtux import EventInfo, KindInfo, XtuxLevel, XtuxState
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.terrain import Terrain
from tuxarena.views.xtux.explorer import Explorer
from tuxarena.views.xtux.paths import Paths
from tuxarena.views.xtux.rows import RowReader
from tuxarena.views.xtux.walk_grid import WalkGrid, is_obstacle


def centre_of(cell: Cell) -> Point:
    return (cell[0] + 0.5) * TILE_PX, (cell[1] + 0.5) * TILE_PX


def cell_at(point: Point) -> Cell:
    return int(point[0] // TILE_PX), int(point[1] // TILE_PX)


class Event(Struct, frozen=True):
    """An exit, a switch, a door or the like, as it was when it was last in view."""

    info: EventInfo
    """What the map says of it, such as a teleport's `to` or a switch's `target`."""
    seen: bool = False
    """Whether it has been in view since the level began or a switch of its was seen to flip."""
    active: bool = False
    """Armed, or for a door, open or opening."""
    on: bool = False
    """Whether a switch is on."""
    swing: int | None = None
    """While a door moves, the percentage that it is open."""

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def name(self) -> str:
        """Its type, such as ENDLEVEL."""
        return self.info.type

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.info.cells

    @property
    def open(self) -> bool:
        """Whether a door lets people through."""
        return self.active and self.swing is None

    @property
    def may_be_active(self) -> bool:
        return self.active or not self.seen

    def centre_nearest(self, point: Point) -> Point:
        """The middle of whichever of its cells is nearest to a point."""
        return min(map(centre_of, self.cells), key=lambda centre: dist(centre, point))


class XtuxBoard:
    """What the views of one level share: its terrain, its paths and its events as last seen."""

    def __init__(self, level: XtuxLevel, tick_rate: int) -> None:
        _check_level(level)
        self.level = level
        self.tick_rate = tick_rate
        self.weapons = {weapon.name: weapon for weapon in level.weapons}
        self.enemy_classes = _enemy_classes(level)
        self.rows = RowReader(level)
        self.terrain = Terrain.from_digits(level.clips)
        """With each door as it was last seen, and shut if it never was."""
        self.events = tuple(map(Event, level.events))
        """By id. It is the same tuple for as long as none of them changes."""
        self.explorer = Explorer(level.width, level.height)
        self._last_told: object = None
        self._paths: Paths | None = None
        self._paths_checked_for: object = None
        self._obstacles: list[EventInfo] = []
        for event in self.events:
            self._set_door(event)

    def update(self, state: XtuxState) -> None:
        _check_state(state, self.level)
        told = (state.events, state.switched_on, state.swinging)
        if told == self._last_told:
            return
        self._last_told = told
        events, on, swings = list(self.events), set(state.switched_on), dict(state.swinging)
        for id, active in state.events:
            if 0 <= id < len(events):
                event = Event(events[id].info, True, active, id in on, swings.get(id))
                if event.on != events[id].on:
                    _mark_unseen(events, event.info.target, state)
                if event != events[id]:
                    events[id] = event
                    self._set_door(event)
        if (changed := tuple(events)) != self.events:
            self.events = changed

    def paths_for(self, kind: KindInfo) -> Paths:
        """They take a door that has not been seen to be open, and any other event to be armed."""
        paths = self._paths if self._paths and self._paths.grid.kind is kind else None
        if paths and self._paths_checked_for is self.events:
            return paths
        obstacles = [e.info for e in self.events if is_obstacle(e.info, e.may_be_active)]
        if paths is None or obstacles != self._obstacles:
            paths = Paths(WalkGrid(Terrain(self.terrain.clips), kind, obstacles))
        self._paths, self._paths_checked_for, self._obstacles = paths, self.events, obstacles
        return paths

    def _set_door(self, event: Event) -> None:
        if event.name == Door.TYPE:
            self.terrain.set_door(event.cells, exclusive=event.info.exclusive, shut=not event.open)


def _enemy_classes(level: XtuxLevel) -> tuple[EntityClass, ...]:
    if level.mode == Mode.HOLYWAR:
        return (EntityClass.GOODIE,)
    if level.objective.class_ is EntityClass.NEUTRAL:
        return EntityClass.BADDIE, EntityClass.NEUTRAL
    return (EntityClass.BADDIE,)


def _mark_unseen(events: list[Event], id: int | None, state: XtuxState) -> None:
    """A switch has flipped, so its target may have changed out of view."""
    if id is not None and 0 <= id < len(events) and id not in dict(state.events):
        events[id] = replace(events[id], seen=False)


def _check_level(level: XtuxLevel) -> None:
    cells = (cell for event in level.events for cell in event.cells)
    if (
        len(level.clips) != level.height
        or any(len(row) != level.width or row.strip("0123") for row in level.clips)
        or any(not (0 <= x < level.width and 0 <= y < level.height) for x, y in cells)
    ):
        raise ProtocolError("the server sent a level whose parts do not fit its size")


def _check_state(state: XtuxState, level: XtuxLevel) -> None:
    me = state.me
    if me is None:
        return
    numbers = me.x + me.y + me.vx + me.vy + me.heading + me.speed
    if not (0 <= me.kind < len(level.kinds) and isfinite(numbers)):
        raise ProtocolError("the server sent a player who cannot exist")
