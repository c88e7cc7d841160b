"""Lag compensation: where bodies were when a shooter's screen showed them."""

from array import array
from collections import deque
from collections.abc import Mapping
from math import floor, isnan, nan
from typing import Final

from tuxarena.games.xtux.clock import Clock
from tuxarena.games.xtux.entities import ITEM, Avatar, Entity
from tuxarena.protocol.xtux import Input
from tuxarena.rules.xtux.geometry import Point

MAX_REWIND_MS: Final = 250
MAX_REWIND_PX: Final = 160.0
"""A body that has gone farther since, across or down, is judged where it is."""


class _Positions:
    """Of one tick. In two arrays, they cost far less to make and free than a tuple for each."""

    __slots__ = ("bodies", "places", "xs", "ys")

    def __init__(self, bodies: list[Entity], earlier: "_Positions | None") -> None:
        self.bodies = bodies
        self.places: dict[int, int]
        if earlier is not None and earlier.bodies == bodies:
            self.bodies, self.places = earlier.bodies, earlier.places
        else:
            self.places = {body.id: place for place, body in enumerate(bodies)}
        self.xs = array("d", [body.x for body in bodies])
        self.ys = array("d", [body.y for body in bodies])

    def forget(self, body: Entity) -> None:
        if body.id in self.places:
            self.xs[self.places[body.id]] = nan

    def of(self, body: Entity, otherwise: Point) -> Point:
        place = self.places.get(body.id)
        if place is None or isnan(self.xs[place]):
            return otherwise
        return self.xs[place], self.ys[place]


class Rewind:
    """Keeps the latest positions, but only while some player says that they see the past."""

    __slots__ = ("_first_tick", "_most_ticks", "_past", "_tick", "_wanted")

    def __init__(self, clock: Clock, first_tick: int) -> None:
        self._first_tick = first_tick
        self._tick = first_tick
        self._most_ticks = MAX_REWIND_MS * clock.rate / 1000
        self._past: deque[_Positions] = deque(maxlen=floor(self._most_ticks) + 2)
        """For this tick and then for each earlier one."""
        self._wanted = False

    def start_tick(self, avatars: dict[int, Avatar], held: Mapping[int, Input]) -> None:
        """Call this in each of the match's ticks. A delay holds until `seen` changes."""
        self._tick += 1
        self._wanted = False
        for avatar in avatars.values():
            seen = held[avatar.id].seen
            if seen is None:
                avatar.delay_ticks = 0.0
                continue
            if seen != avatar.seen:
                # One that is still held from the last level says nothing of the present delay.
                stale = avatar.seen is None and 0 <= seen < self._first_tick
                delay = 0.0 if stale else max(self._tick - float(seen), 0.0)
                avatar.seen, avatar.delay_ticks = float(seen), min(delay, self._most_ticks)
            self._wanted = self._wanted or avatar.delay_ticks > 0

    def remember(self, entities: list[Entity]) -> None:
        if self._wanted:
            bodies = [each for each in entities if each.class_ is not ITEM]
            self._past.appendleft(_Positions(bodies, self._past[0] if self._past else None))
        elif self._past:
            self._past.clear()

    def forget(self, body: Entity) -> None:
        """It has jumped, and no shot at where it was may hit it."""
        for positions in self._past:
            positions.forget(body)

    def position(self, body: Entity, ticks_ago: float) -> Point:
        whole, now = floor(ticks_ago), (body.x, body.y)
        if whole + 1 >= len(self._past):
            return now
        later = self._past[whole].of(body, now)
        earlier, share = self._past[whole + 1].of(body, later), ticks_ago - whole
        x = later[0] + (earlier[0] - later[0]) * share
        y = later[1] + (earlier[1] - later[1]) * share
        return (x, y) if max(abs(x - body.x), abs(y - body.y)) <= MAX_REWIND_PX else now
