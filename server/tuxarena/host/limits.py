"""How long the host waits, and how much it lets a client do."""

from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

MAX_REQUEST_BYTES = 16 * 2**10
MAX_UNSENT_BYTES = 256 * 2**10
MAX_MESSAGES_IN_WINDOW = 3000
MAX_SPECTATORS = 64
MAX_REMEMBERED_ADDRESSES = 10_000


@dataclass(frozen=True, slots=True)
class Timings:
    """Every duration, so that a test can shrink it."""

    patrol_seconds: float = 0.25
    """How often the deadlines below are checked."""
    hello_seconds: float = 5
    message_window_seconds: float = 10
    ping_seconds: float = 5
    silence_seconds: float = 20
    stall_seconds: float = 10
    linger_seconds: float = 1
    """For a client to read our last words and close its end."""
    grace_seconds: float = 30
    spare_room_seconds: float = 10
    vote_seconds: float = 60
    voted_out_seconds: float = 300
    bot_start_seconds: float = 30
    watch_seconds: float = 0.25
    renewal_seconds: float = 1
    entry_seconds: float = 10
    directory_timeout_seconds: float = 1
    shutdown_seconds: float = 4


class Allowance:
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


class Allowances:
    """An allowance for each address. Past the bound, the one unused for longest is forgotten."""

    def __init__(self, burst: int, per_minute: float) -> None:
        self._terms = burst, per_minute
        self._by_address: dict[Hashable, Allowance] = {}

    def __getitem__(self, address: Hashable) -> Allowance:
        known = self._by_address
        known[address] = known.pop(address) if address in known else Allowance(*self._terms)
        if len(known) > MAX_REMEMBERED_ADDRESSES:
            del known[next(iter(known))]
        return known[address]
