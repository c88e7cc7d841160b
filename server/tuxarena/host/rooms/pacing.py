"""Sharing the time of each tick among the rooms, so that a costly one slows down alone."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from time import monotonic, thread_time
from typing import Protocol

LONG_TICK_SECONDS = 0.04
"""A room whose ticks take longer has them in a thread."""
QUICK_TICK_SECONDS = 0.004
"""A tick that takes less never has to wait for a thread, nor for its turn in one."""
TURN_SECONDS = 1
"""How long one room's tick in a thread keeps the next from starting."""
ROOMS_SHARE = 0.5
"""Of a tick's time, the part that is divided among the rooms. The rest may go to the sockets."""
FITTING_SHARE = 0.75
"""Rooms that together take no more of a tick can make up for a late one, so none need skip it."""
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
        self.usual_seconds = 0.0
        """The shorter of its last two ticks, since a collection of garbage can lengthen any one."""
        self._last_seconds = 0.0
        self.peak_seconds = 0.0
        """The longest of its recent ticks."""
        self.load_seconds = 0.0
        """The time that it takes, on average, in each of the server's ticks."""
        self.speed = 1.0
        """The share of the server's ticks that it has had of late."""
        self.slowed = False
        self.skipped = 0
        self.skipped_in_a_row = 0
        self.began_at = 0.0
        """When its latest tick in a thread began."""
        self.untried = True
        """Its level has had no tick yet, so there is no knowing what one costs."""

    def took(self, seconds: float) -> None:
        """Note the CPU time of a tick."""
        self.usual_seconds = min(seconds, self._last_seconds)
        self._last_seconds, self.untried = seconds, False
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
    rooms: Sequence[Paced],
    period: float,
    next_due: float,
    reading: bool,
    clock: Callable[[], float] = monotonic,
    cpu_clock: Callable[[], float] = thread_time,
) -> None:
    """Give one tick to each room that can have it, the least demanding first.

    While the rooms together fit in FITTING_SHARE of a tick, they all tick. Otherwise, a room within
    its share always ticks, and the others tick while there is time to spare before the next tick is
    due. Those whose ticks are long take turns at having them in a thread.
    `reading` says that a thread is reading a level.
    """
    alone, now, cpu_at_start = len(rooms) == 1, clock(), cpu_clock()
    share = period if alone else period * ROOMS_SHARE / len(rooms)
    all_fit = sum([room.pace.usual_seconds for room in rooms]) <= period * FITTING_SHARE
    in_threads = [room.pace for room in rooms if room.busy]
    # A busy thread takes turns with the loop, and so draws out whatever the loop does.
    long_seconds = QUICK_TICK_SECONDS if reading or in_threads else max(LONG_TICK_SECONDS, period)
    thread_taken = any(now < pace.began_at + TURN_SECONDS for pace in in_threads)
    may_overrun = True
    for room in sorted(rooms, key=lambda room: room.pace.load_seconds):
        pace = room.pace
        long = pace.peak_seconds > (QUICK_TICK_SECONDS if pace.slowed else long_seconds)
        if not alone and (long or (pace.untried and not room.busy)):
            quick = pace.usual_seconds < QUICK_TICK_SECONDS
            # A room that is slow anyway leaves most of the time to a level that is being read.
            yields = reading and pace.slowed and pace.skipped_in_a_row < MAX_TICKS_SKIPPED
            pace.count(ticks := not room.busy and (quick or not (thread_taken or yields)))
            if ticks:
                pace.began_at, thread_taken = now, thread_taken or not quick
                room.tick_in_thread()
        elif not room.busy:  # One that is only starting a level has not slowed down.
            ticks = all_fit or pace.usual_seconds <= share or now < next_due
            if not ticks and may_overrun and pace.skipped_in_a_row >= MAX_TICKS_SKIPPED:
                ticks, may_overrun = True, False
            pace.count(ticks)
            if ticks:
                room.tick()
                began, now = now, clock()
                # The time that went to other threads or processes is not held against the room.
                seconds = now - began
                pace.took(min(seconds, cpu_clock() - cpu_at_start) if seconds > share else seconds)
