"""Counting a room's votes."""

from collections.abc import Collection, Hashable
from time import monotonic

from tuxarena.host.seats import Seat


class Ballot:
    """One question. Each voter has one choice at a time, which lapses."""

    def __init__(self, lifetime_seconds: float, fewest_votes: int = 1) -> None:
        self._lifetime_seconds = lifetime_seconds
        self._fewest_votes = fewest_votes
        self._cast: dict[Seat, tuple[Hashable, float]] = {}

    def cast(self, voter: Seat, choice: Hashable, voters: Collection[Seat]) -> tuple[int, int]:
        """Gives the votes that the choice now has and needs. Once it has them, all start anew."""
        now = monotonic()
        self._cast = {
            seat: (chosen, at)
            for seat, (chosen, at) in self._cast.items()
            if seat in voters and now - at < self._lifetime_seconds
        }
        self._cast[voter] = choice, now
        votes = sum(chosen == choice for chosen, _ in self._cast.values())
        needed = max(self._fewest_votes, len(voters) // 2 + 1)
        if votes >= needed:
            self._cast.clear()
        return votes, needed
