"""Sharing the time of each tick among the rooms, so that a costly one slows down alone."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from time import monotonic
from typing import Protocol

LONG_TICK_SECONDS = 0.04
"""A room whose ticks take longer has them in a thread."""
ROOMS_SHARE = 0.5
"""Of a tick's time, the part that is divided among the rooms. The rest may go to the sockets."""
MAX_TICKS_SKIPPED = 15
LOAD_SMOOTHING = 0.2
PEAK_DECAY = 0.95
SPEED_SMOOTHING = 0.02
SLOWED_BELOW = 0.8
RECOVERED_ABOVE = 0.99


class Change(Enum):
    SLOWED = auto()
    RECOVERED = auto()


class Pace:
    """What one room's ticks cost, and how many of them it gets."""

    def __init__(self) -> None:
        self.last_seconds = 0.0
        self.peak_seconds = 0.0
        """The longest of its recent ticks."""
        self.load_seconds = 0.0
        """The time that it takes, on average, in each of the server's ticks."""
        self.speed = 1.0
        """The share of the server's ticks that it has had of late."""
        self.slowed = False
        self.skipped = 0
        self.skipped_in_a_row = 0
        self.ended_at = 0.0

    def took(self, seconds: float, now: float) -> None:
        self.last_seconds, self.ended_at = seconds, now
        self.peak_seconds = max(seconds, self.peak_seconds * PEAK_DECAY)
        self.load_seconds += seconds * LOAD_SMOOTHING

    def count(self, ticked: bool) -> None:
        """Note one of the server's ticks."""
        self.load_seconds *= 1 - LOAD_SMOOTHING
        self.speed += (ticked - self.speed) * SPEED_SMOOTHING
        self.skipped += not ticked
        self.skipped_in_a_row = 0 if ticked else self.skipped_in_a_row + 1

    def forget_speed(self) -> None:
        self.speed, self.slowed = 1.0, False

    def change(self) -> Change | None:
        """Whether the room has slowed down or recovered since the last call."""
        was = self.slowed
        self.slowed = self.speed < (RECOVERED_ABOVE if was else SLOWED_BELOW)
        if self.slowed == was:
            return None
        return Change.SLOWED if self.slowed else Change.RECOVERED


class Paced(Protocol):
    pace: Pace

    @property
    def busy(self) -> bool: ...
    def tick(self) -> None: ...
    def tick_in_thread(self) -> None: ...


def tick_rooms(
    rooms: Sequence[Paced], period: float, next_due: float, clock: Callable[[], float] = monotonic
) -> None:
    """Give one tick to each room that can have it, the least demanding first.

    A room within its share always ticks. The others tick while there is time to spare before
    the next tick is due. One whose ticks are long has them in a thread, and rests between them.
    """
    alone = len(rooms) == 1
    share = period if alone else period * ROOMS_SHARE / len(rooms)
    long_seconds = max(LONG_TICK_SECONDS, period)
    in_threads = 0 if alone else sum(room.pace.peak_seconds > long_seconds for room in rooms)
    may_overrun = True
    for room in sorted(rooms, key=lambda room: room.pace.load_seconds):
        pace, long = room.pace, in_threads and room.pace.peak_seconds > long_seconds
        if room.busy:
            ticks = False
        elif long:
            ticks = clock() >= pace.ended_at + pace.last_seconds * in_threads
        else:
            ticks = pace.last_seconds <= share or clock() < next_due
            if not ticks and may_overrun and pace.skipped_in_a_row >= MAX_TICKS_SKIPPED:
                ticks, may_overrun = True, False
        # A room that is only starting a level has not slowed down.
        if long or not room.busy:
            pace.count(ticks)
        if ticks and long:
            room.tick_in_thread()
        elif ticks:
            began = clock()
            room.tick()
            ended = clock()
            pace.took(ended - began, ended)
