"""When a level is over: exits, the objective, and the time and frag limits."""

from typing import Final

from tuxarena.formats.levels import MapFile
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import Goal
from tuxarena.games.interface import Outcome, Settings, Verdict
from tuxarena.games.xtux.entities import GOODIE
from tuxarena.games.xtux.world import World
from tuxarena.text import counted

AFTER_COMPLETION_MS: Final = 3000
RETRY_EXITS_MS: Final = 5000
"""How long exits do nothing once one has led nowhere."""


class Referee:
    def __init__(self, world: World, settings: Settings, map: MapFile) -> None:
        self._world = world
        objective = world.arena.objective
        self._follows_the_map = world.campaign or not settings.in_rotation
        self.next_map = objective.next_map if self._follows_the_map else None
        self.frag_limit = 0 if world.campaign else settings.score_limit
        self.time_limit_seconds = settings.time_limit_seconds
        eliminates = world.campaign and objective.goal is Goal.ELIMINATE_CLASS
        self.quarry: EntityClass | None = objective.class_ if eliminates else None
        """The class to wipe out."""
        # With nobody to fight and nowhere to go, the level would only restart for ever.
        leads_on = self.next_map is not None and not map.is_called(self.next_map)
        self._can_be_cleared = bool(self.remaining()) or leads_on
        self._completed = False
        self._ends_at: int | None = None
        self._exits_open_at = 0
        self._time_up_at = self._deadline()

    def remaining(self) -> int | None:
        """How many of the quarry have yet to finish dying. Players do not count."""
        if self.quarry is None:
            return None
        players = len(self._world.avatars) if self.quarry is GOODIE else 0
        return len(self._world.by_class[self.quarry].members) - players

    def seconds_left(self) -> int | None:
        if self._time_up_at is None:
            return None
        return self._world.clock.seconds_until(self._time_up_at)

    def judge(self) -> Outcome | None:
        """Call this at the end of each tick, until it gives an outcome."""
        world, now = self._world, self._world.clock.now
        exit_taken, world.exit_taken = world.exit_taken, None
        if self.frag_limit and any(a.frags >= self.frag_limit for a in world.avatars.values()):
            return self._decide(f"The limit of {counted(self.frag_limit, 'frag')} was reached.")
        if exit_taken and self._follows_the_map and now >= self._exits_open_at:
            return Outcome(exit_taken, completed=world.campaign)
        self._check_objective()
        if self._ends_at is not None:
            over = now >= self._ends_at
            return Outcome(self.next_map, completed=world.campaign) if over else None
        if self._time_up_at is None or now < self._time_up_at:
            return None
        if not world.campaign:
            return self._decide("Time is up.")
        world.announce("Time is up.", "objective")
        return Outcome(self.next_map)

    def play_on(self) -> None:
        clock = self._world.clock
        self._world.exit_taken = None
        self._exits_open_at = clock.after(RETRY_EXITS_MS)
        if self._ends_at is not None and clock.now >= self._ends_at:
            self._ends_at = None
        if self.seconds_left() == 0:
            self._time_up_at = self._deadline()

    def _deadline(self) -> int | None:
        seconds = self.time_limit_seconds
        return self._world.clock.after(seconds * 1000) if seconds > 0 else None

    def _check_objective(self) -> None:
        world = self._world
        cleared = self._can_be_cleared and self.remaining() == 0 and world.avatars
        if (world.objective_met or cleared) and not self._completed:
            self._completed = True
            self._ends_at = world.clock.after(AFTER_COMPLETION_MS)
            world.announce(world.arena.objective.success_text, "objective")

    def _decide(self, reason: str) -> Outcome:
        world = self._world
        world.scoring = False
        most = max((avatar.frags for avatar in world.avatars.values()), default=0)
        best = [avatar.name for avatar in world.avatars.values() if avatar.frags == most]
        return Outcome(self.next_map, Verdict(best[0] if len(best) == 1 else None, reason))
