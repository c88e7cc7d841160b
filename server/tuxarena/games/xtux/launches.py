"""What has been launched and is still on the map, and whether there is room for more."""

from typing import Final

from tuxarena.games.xtux.clock import Clock
from tuxarena.games.xtux.entities import Avatar, Entity

MAX_LAUNCHED: Final = 320
MAX_FOR_A_SHOOTER: Final = 256
KEPT_FOR_A_PLAYER: Final = 12
"""A player may have this many, whatever the others have."""
STALE_MS: Final = 10_000


class Launches:
    __slots__ = ("_by_shooter", "_clock", "all")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_shooter: dict[Entity, dict[Entity, None]] = {}
        self.all: dict[Entity, int] = {}
        """Each with the tick of its launch."""

    def add(self, shot: Entity, shooter: Entity) -> None:
        self.all[shot] = self._clock.now
        self._by_shooter.setdefault(shooter, {})[shot] = None

    def remove(self, shot: Entity, shooter: Entity) -> None:
        del self.all[shot], self._by_shooter[shooter][shot]
        if not self._by_shooter[shooter]:
            del self._by_shooter[shooter]

    def has_room(self, shooter: Entity) -> bool:
        own = len(self._by_shooter.get(shooter, ()))
        if own < KEPT_FOR_A_PLAYER and isinstance(shooter, Avatar):
            return True
        return own < MAX_FOR_A_SHOOTER and len(self.all) < MAX_LAUNCHED

    def stale(self, shooter: Entity) -> Entity | None:
        """One that may give way to a new shot, so that what never lands disarms nobody for good."""
        oldest = next(iter(self._by_shooter.get(shooter) or self.all))
        return oldest if self._clock.passed(STALE_MS, self.all[oldest]) else None
