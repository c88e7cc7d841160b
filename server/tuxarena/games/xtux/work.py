"""Bounds on the work of a tick. Work is counted, never timed, so a match still repeats exactly.

The unit is one look at one entity.
"""

from collections.abc import Iterator
from typing import Final

from tuxarena.games.xtux.entities import Avatar, Entity

STAGE_WORK: Final = 15_000
"""For each of a tick's stages: motion, contacts, deaths and firing."""
PLAYER_WORK: Final = 150
"""What each player adds to that."""
PLAYER_FIRING_WORK: Final = 350
"""The same for firing, in which a full room on one spawn point may all shoot at once."""
ACTION_WORK: Final = 10_000
"""For the pellets of one shot, the items under one taker, or the choice of one spawn point."""
DEED: Final = 32
"""What a move, a pellet, a wound or the like counts for."""
_TURN: Final = 2


def sample(entities: list[Entity], most: int, draw: int) -> list[Entity]:
    """All of them if they are few enough, or else every nth, from a start that the draw picks."""
    if len(entities) <= most:
        return entities
    stride = len(entities) // most + 1
    # Scrambled, or whoever draws at a steady pace could get the same ones every time.
    return entities[draw * 40_503 % 65_521 % stride :: stride]


class Work:
    """How much a level has done so far."""

    __slots__ = ("done",)

    def __init__(self) -> None:
        self.done = 0


class Stage:
    """One stage of the tick. Those for whom it has no work left go first in the next tick."""

    __slots__ = ("_avatars", "_for_a_player", "_players", "_work", "waiting")

    def __init__(
        self, work: Work, avatars: dict[int, Avatar], for_a_player: int = PLAYER_WORK
    ) -> None:
        self._for_a_player = for_a_player
        self._work = work
        self._avatars = avatars
        self.waiting: list[Entity] = []
        self._players = 0
        """How many turns players have had outside the queue."""

    def turns(self, due: list[Entity]) -> Iterator[Entity]:
        """Those who are due, or else those still waiting, who may have left the map since.

        When a queue forms, the players get turns beside it, whether they are due or not.
        """
        work, queue, served = self._work, self.waiting or due, 0
        limit = work.done + STAGE_WORK + self._for_a_player * len(self._avatars)
        for entity in queue:
            if work.done + _TURN * served >= limit:
                break
            served += 1
            yield entity
        if self.waiting or served < len(queue):
            self.waiting = queue[served:]
            yield from self._turns_of_players({each.id for each in queue[:served]})

    def _turns_of_players(self, served: set[int]) -> Iterator[Entity]:
        players = list(self._avatars.values())
        limit = self._work.done + PLAYER_WORK * len(players)
        for _ in players:
            if self._work.done >= limit:
                break
            self._players += 1
            avatar = players[self._players % len(players)]
            if avatar.id not in served:
                yield avatar
