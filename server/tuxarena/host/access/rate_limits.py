"""How often somebody may do a thing."""

from collections.abc import Hashable
from time import monotonic

MAX_REMEMBERED_ADDRESSES = 10_000


class TokenBucket:
    """Lets something happen `burst` times at once, and then `per_minute` times a minute."""

    def __init__(self, burst: int, per_minute: float) -> None:
        self._burst = burst
        self._per_second = per_minute / 60
        self._left = float(burst)
        self._counted_at = monotonic()

    @property
    def used_up(self) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left < 1

    def spend(self) -> bool:
        """Use one up, if there is one."""
        if self.used_up:
            return False
        self._left -= 1
        return True


class TokenBuckets:
    """A bucket for each address. Past the bound, the one unused for longest is forgotten."""

    def __init__(self, burst: int, per_minute: float) -> None:
        self._rate = burst, per_minute
        self._by_address: dict[Hashable, TokenBucket] = {}

    def __getitem__(self, address: Hashable) -> TokenBucket:
        known = self._by_address
        known[address] = known.pop(address) if address in known else TokenBucket(*self._rate)
        if len(known) > MAX_REMEMBERED_ADDRESSES:
            del known[next(iter(known))]
        return known[address]
