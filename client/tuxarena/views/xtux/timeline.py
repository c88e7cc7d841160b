"""The world a moment ago, between two frames, so that it moves smoothly however they arrive."""

from collections import deque
from math import dist
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.rules.xtux.geometry import Point, turn_between
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

JITTER_SECONDS = 0.035
"""How late a frame may be without anything having to stop and wait for it."""
LONGEST_GAP_SECONDS = 0.25
"""Frames farther apart, or farther from when they were due, are a break in play."""
ADJUSTMENT = 0.05
"""The share of the way by which each frame moves the estimates of the clock and the gap."""
MOST_FRAMES = 64
FASTEST_GLIDE = 1500
"""In px/s. Whatever got from one frame to the next faster has jumped."""

Mover = TypeVar("Mover", bound=Entity)


class Moment(NamedTuple):
    entities: list[Entity]
    me: Me | None
    centre: Point | None
    """Where a spectator who follows nobody is looking."""


class Timeline:
    def __init__(self) -> None:
        self._views: deque[View] = deque(maxlen=MOST_FRAMES)
        self._clock_offset = 0.0
        """The server's time less ours, as of a frame's arrival."""
        self._gap_seconds = 0.0

    @property
    def delay_seconds(self) -> float:
        """How far behind the newest frame the moments are."""
        return self._gap_seconds + JITTER_SECONDS

    def add(self, view: View, now: float) -> None:
        offset = _time_of(view) - now
        if not self._views or view.tick < self._views[-1].tick:
            self._views.clear()
            self._clock_offset, self._gap_seconds = offset, 1 / view.board.tick_rate
        elif view.tick == self._views[-1].tick:
            self._views.pop()
        else:
            gap = min(_time_of(view) - _time_of(self._views[-1]), LONGEST_GAP_SECONDS)
            self._gap_seconds += (gap - self._gap_seconds) * ADJUSTMENT
            drift = offset - self._clock_offset
            self._clock_offset += drift * (1 if abs(drift) > LONGEST_GAP_SECONDS else ADJUSTMENT)
        self._views.append(view)

    def at(self, now: float) -> Moment:
        """There must have been a frame. With none newer, all stays where it was last seen."""
        time, views = now + self._clock_offset - self.delay_seconds, self._views
        while len(views) > 1 and _time_of(views[1]) <= time:
            views.popleft()
        before, after = views[0], views[min(1, len(views) - 1)]
        seconds = _time_of(after) - _time_of(before)
        part = max((time - _time_of(before)) / seconds, 0) if seconds else 0
        later = {entity.id: entity for entity in after.entities}
        entities = [_between(was, later.get(was.id, was), part, seconds) for was in before.entities]
        me = None
        if before.state.me:
            me = _between(before.me, after.me if after.state.me else before.me, part, seconds)
        centre = before.state.centre
        if centre and after.state.centre:
            centre = _along(centre, after.state.centre, part, seconds)
        return Moment(entities, me, centre)


def _time_of(view: View) -> float:
    return view.tick / view.board.tick_rate


def _between(was: Mover, becomes: Mover, part: float, seconds: float) -> Mover:
    if (was.x, was.y, was.heading) == (becomes.x, becomes.y, becomes.heading):
        return was
    x, y = _along((was.x, was.y), (becomes.x, becomes.y), part, seconds)
    heading = (was.heading + turn_between(was.heading, becomes.heading) * part) % HEADINGS
    return replace(was, x=x, y=y, heading=heading)


def _along(start: Point, end: Point, part: float, seconds: float) -> Point:
    if dist(start, end) > FASTEST_GLIDE * seconds:
        return start
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
