"""Interpolation: the world a moment ago, between two frames, so that it moves smoothly."""

from collections import deque
from math import dist
from typing import Generic, NamedTuple, TypeVar

from tuxarena.arithmetic import clamp

JITTER_SECONDS = 0.035
LONGEST_GAP_SECONDS = 0.25
"""Frames farther apart, or farther from when they were due, are a break in play."""
ADJUSTMENT = 0.05
"""The share of the way by which each frame moves the estimates of the clock and the gap."""
MOST_FRAMES = 64

Point = tuple[float, float]
FrameT = TypeVar("FrameT")


class Blend(NamedTuple):
    """A share of the way from one frame to the next, which comes `seconds` after it."""

    share: float
    seconds: float

    def point(self, start: Point, end: Point, top_speed: float) -> Point | None:
        """None for what went faster than `top_speed` a second, and so must have jumped."""
        if dist(start, end) > top_speed * self.seconds:
            return None
        (x, y), share = start, self.share
        return x + (end[0] - x) * share, y + (end[1] - y) * share


class Timeline(Generic[FrameT]):
    """Keeps the latest frames of any game, and finds the two between which a moment lies."""

    def __init__(self, tick_rate: int, jitter_seconds: float = JITTER_SECONDS) -> None:
        """A frame may be `jitter_seconds` late without anything having to stop and wait for it."""
        self._tick_rate, self._jitter_seconds = tick_rate, jitter_seconds
        self._frames: deque[tuple[float, FrameT]] = deque(maxlen=MOST_FRAMES)
        self._clock_offset = 0.0
        """The server's time less ours, as of a frame's arrival."""
        self._gap_seconds = 0.0

    @property
    def delay_seconds(self) -> float:
        """How far behind the newest frame the moments are."""
        return self._gap_seconds + self._jitter_seconds

    def add(self, frame: FrameT, tick: int, now: float) -> None:
        time, frames = tick / self._tick_rate, self._frames
        if not frames or time < frames[-1][0]:
            frames.clear()
            self._clock_offset, self._gap_seconds = time - now, 1 / self._tick_rate
        elif time == frames[-1][0]:
            frames.pop()
        else:
            gap = min(time - frames[-1][0], LONGEST_GAP_SECONDS)
            self._gap_seconds += (gap - self._gap_seconds) * ADJUSTMENT
            drift = time - now - self._clock_offset
            self._clock_offset += drift * (1 if abs(drift) > LONGEST_GAP_SECONDS else ADJUSTMENT)
        frames.append((time, frame))

    def tick_at(self, now: float) -> float:
        """The tick, with its fraction, that `at` shows. There must have been a frame."""
        time = clamp(self._time_at(now), self._frames[0][0], self._frames[-1][0])
        return time * self._tick_rate

    def _time_at(self, now: float) -> float:
        return now + self._clock_offset - self.delay_seconds

    def at(self, now: float) -> tuple[FrameT, FrameT, Blend]:
        """There must have been a frame. With none newer, all stays where it was last seen."""
        time, frames = self._time_at(now), self._frames
        while len(frames) > 1 and frames[1][0] <= time:
            frames.popleft()
        (start, before), (end, after) = frames[0], frames[min(1, len(frames) - 1)]
        share = max((time - start) / (end - start), 0) if end > start else 0
        return before, after, Blend(share, end - start)
