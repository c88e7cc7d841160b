"""The state of a level's events: which are armed, their locks, and the doors."""

from typing import Final

from tuxarena.formats.xtux.events import Door, Event, Trigger
from tuxarena.formats.xtux.kinds import Kind, Pose
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import NOTHING
from tuxarena.games.xtux.clock import Clock
from tuxarena.games.xtux.doors import DooredTerrain
from tuxarena.rules.xtux.geometry import Box
from tuxarena.rules.xtux.placing import EventStart, starting_events
from tuxarena.rules.xtux.terrain import cells_under

REST_MS: Final = 750


class LiveEvent:
    __slots__ = (
        "active",
        "counter",
        "event",
        "fired_at",
        "id",
        "on",
        "swing_ends",
        "swing_ticks",
        "victims",
    )

    def __init__(self, id: int, event: Event, start: EventStart, swing_ticks: int) -> None:
        self.id = id
        self.event = event
        self.active = start.active
        self.counter = start.counter
        self.on = start.on
        """A trigger's own state."""
        self.fired_at: int | None = None
        self.victims: set[int] = set()
        """The ids of those for whom it fired in that tick."""
        self.swing_ticks = swing_ticks
        """How long a door takes to open or close."""
        self.swing_ends = 0


class Switchboard:
    __slots__ = ("_by_symbol", "_clock", "_symbols", "_terrain", "all", "open_to_all", "swinging")

    def __init__(self, arena: Arena, terrain: DooredTerrain, clock: Clock) -> None:
        self._terrain = terrain
        self._clock = clock
        self._symbols = arena.map.symbols.rows
        self.all: list[LiveEvent] = []
        for event, start in zip(arena.events, starting_events(arena.events), strict=True):
            swing_ticks = clock.ticks(dying_ms(arena.kinds.get(event.picture or "")))
            self.all.append(LiveEvent(len(self.all), event, start, swing_ticks))
        self._by_symbol = {live.event.symbol: live for live in self.all}
        self.open_to_all = any(
            not event.exclusive and not isinstance(event.effect, Door) for event in arena.events
        )
        """Whether anything but a GOODIE can fire an event here."""
        self.swinging: dict[int, LiveEvent] = {}
        for live in self.all:
            if isinstance(live.event.effect, Door):
                terrain.work_door(live.event, shut=not live.active)

    def under(self, box: Box) -> list[LiveEvent]:
        """The events with a cell that a box touches, in reading order."""
        left, top, right, bottom = cells_under(box)
        left, top = max(left, 0), max(top, 0)
        symbols = "".join([row[left : right + 1] for row in self._symbols[top : bottom + 1]])
        if not symbols.strip(NOTHING):
            return []
        known = self._by_symbol
        return [known[symbol] for symbol in dict.fromkeys(symbols) if symbol in known]

    def is_rested(self, live: LiveEvent) -> bool:
        return live.fired_at is None or self._clock.passed(REST_MS, live.fired_at)

    def target_of(self, trigger: Trigger) -> LiveEvent | None:
        return self._by_symbol.get(trigger.target)

    def flip(self, live: LiveEvent, trigger: Trigger) -> None:
        live.on = not live.on
        target = self.target_of(trigger)
        if target is None or target.event.lock is None:
            return
        target.counter += trigger.amount if live.on else -trigger.amount
        if target.active != target.event.lock.opens_at(target.counter):
            target.active = not target.active
            if isinstance(target.event.effect, Door):
                self._swing(target)

    def finish_swings(self) -> None:
        if not self.swinging:
            return
        for door in [each for each in self.swinging.values() if each.swing_ends <= self._clock.now]:
            del self.swinging[door.id]
            self._terrain.work_door(door.event, shut=not door.active)

    def percent_open(self, door: LiveEvent) -> int:
        """Of a door that is swinging."""
        to_go = 100 * (door.swing_ends - self._clock.now) // door.swing_ticks
        return 100 - to_go if door.active else to_go

    def _swing(self, door: LiveEvent) -> None:
        if door.swing_ticks:
            door.swing_ends = self._clock.now + door.swing_ticks
            self.swinging[door.id] = door
        self._terrain.work_door(door.event, shut=not door.active or door.swing_ticks > 0)


def dying_ms(kind: Kind | None) -> int:
    """How long a kind takes to die or, as a door's picture, to swing."""
    animation = kind.animations.get(Pose.DYING) if kind else None
    return animation.duration_ms if animation else 0
