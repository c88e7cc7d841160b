"""What comes before a round, if the host asks for it: getting ready, and a countdown."""

from collections.abc import Mapping
from math import ceil

from tuxarena.games.interface import RefusedError
from tuxarena.games.xtux.world import World
from tuxarena.gametypes.entities import Player
from tuxarena.protocol.messages import PlayerId
from tuxarena.protocol.xtux import Input
from tuxarena.text import counted

PATIENCE_SECONDS = 30
"""How long those who are ready wait for the rest."""
HOW_TO_BE_READY = "Fire, or type /ready, when you are ready."


class RoundStart:
    """Keeps `world.waiting` true until play may begin."""

    def __init__(self, world: World, ready_up: bool, countdown_seconds: int) -> None:
        self._world = world
        self._gathering = ready_up
        self._ready: set[PlayerId] = set()
        self._asked: set[PlayerId] = set()
        self._patience_ticks = PATIENCE_SECONDS * world.clock.rate
        self._countdown_ticks = countdown_seconds * world.clock.rate
        world.waiting = ready_up or countdown_seconds > 0

    def declare_ready(self, player: Player, text: str) -> None:
        """/ready says that you are ready for the round."""
        if not self._gathering:
            raise RefusedError("the round is not waiting for anybody")
        self._ready.add(player.id)

    def wait(self, held: Mapping[PlayerId, Input]) -> None:
        """Let one tick pass. The notices are for clients that show no status lines."""
        world = self._world
        if self._gathering:
            self._gather(held)
        if self._gathering or not world.avatars:
            return
        seconds = ceil(self._countdown_ticks / world.clock.rate)
        if self._countdown_ticks % world.clock.rate == 0:
            world.announce(f"Starting in {seconds}" if seconds else "Go!", "objective")
        for avatar in world.avatars.values():
            avatar.shown = {"status": [f"Starting in {seconds}"]} if seconds else {}
        self._countdown_ticks -= 1
        world.waiting = seconds > 0

    def _gather(self, held: Mapping[PlayerId, Input]) -> None:
        world = self._world
        people = [avatar for avatar in world.avatars.values() if not avatar.bot]
        self._ready.update(each.id for each in people if held[each.id].fire)
        late = [each for each in people if each.id not in self._ready]
        self._patience_ticks -= len(late) < len(people)
        self._gathering = not people or (bool(late) and self._patience_ticks > 0)
        waiting = f"Waiting for {counted(len(late), 'player')}."
        for each in people:
            each.shown = {"status": [waiting if each.id in self._ready else HOW_TO_BE_READY]}
            if each.id not in self._asked:
                self._asked.add(each.id)
                world.tell(each, HOW_TO_BE_READY, "objective")
