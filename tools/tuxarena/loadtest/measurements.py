"""What has been measured so far. Its size does not grow with the length of the run."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil

from msgspec import Struct

STEPS_PER_MS = 10


class Percentiles(Struct, frozen=True):
    """Of some durations, in milliseconds."""

    median: float
    p99: float
    max: float


class Durations:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[round(seconds * 1000 * STEPS_PER_MS)] += 1

    def percentiles(self) -> Percentiles | None:
        if not self._counts:
            return None
        return Percentiles(self._percentile(50), self._percentile(99), self._percentile(100))

    def _percentile(self, percent: int) -> float:
        steps, rank = sorted(self._counts), ceil(self._counts.total() * percent / 100)
        ranks = zip(steps, accumulate(self._counts[step] for step in steps), strict=True)
        return next(step for step, reached in ranks if reached >= rank) / STEPS_PER_MS


@dataclass(slots=True)
class Measurements:
    gaps: Durations = field(default_factory=Durations)
    delays: Durations = field(default_factory=Durations)
    bytes_received: int = 0
    bytes_sent: int = 0
    frames: Counter[object] = field(default_factory=Counter)
    """By player."""
