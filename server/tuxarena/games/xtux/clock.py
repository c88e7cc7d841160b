"""A level's time, counted in ticks."""

from math import ceil


class Clock:
    __slots__ = ("now", "rate", "tick_seconds")

    def __init__(self, rate: int) -> None:
        self.now = 0
        self.rate = rate
        self.tick_seconds = 1 / rate

    def ticks(self, ms: float) -> int:
        """The fewest that last as long."""
        return ceil(ms * self.rate / 1000)

    def after(self, ms: float) -> int:
        """The tick by which so long will have passed."""
        return self.now + self.ticks(ms)

    def passed(self, ms: float, since: int) -> bool:
        """Whether more than so long has gone by since a tick."""
        return (self.now - since) * 1000 > ms * self.rate

    def seconds_until(self, tick: int) -> int:
        """Rounded up."""
        return max(0, ceil((tick - self.now) / self.rate))
