"""When a level is over: by a game type's word, an exit, or a campaign's objective."""

from typing import Final

from tuxarena.formats.levels import MapFile
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import Goal, Objective
from tuxarena.games.interface import Outcome, Settings, Verdict
from tuxarena.games.xtux.entities import GOODIE
from tuxarena.games.xtux.world import LONGEST_NEWS, World

LONGEST_TITLE: Final = 80
AFTER_COMPLETION_MS: Final = 3000
RETRY_EXITS_MS: Final = 5000
"""How long exits do nothing once one has led nowhere."""


class Referee:
    def __init__(self, world: World, settings: Settings, map: MapFile, exits: str) -> None:
        self._world = world
        objective = world.arena.objective
        self.campaign = exits == "campaign"
        leads_the_way = self.campaign or not settings.in_rotation
        self._has_exits = exits != "off"
        self._takes_exits = self._has_exits and leads_the_way
        self.next_map = objective.next_map if leads_the_way else None
        self.frag_limit = 0 if self.campaign else settings.score_limit
        self.time_limit_seconds = settings.time_limit_seconds
        eliminates = self.campaign and objective.goal is Goal.ELIMINATE_CLASS
        self.quarry: EntityClass | None = objective.class_ if eliminates else None
        """The class to wipe out."""
        # With nobody to fight and nowhere to go, the level would only restart for ever.
        leads_on = self.next_map is not None and not map.is_called(self.next_map)
        self._can_be_cleared = bool(self.remaining()) or leads_on
        self._completed = False
        self._ends_at: int | None = None
        self._exits_open_at = 0
        self._time_up_at = self._deadline()
        self._called: Outcome | None = None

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

    @property
    def time_is_up(self) -> bool:
        """An objective that was met in time still counts."""
        deadline = self._time_up_at
        return deadline is not None and self._ends_at is None and self._world.clock.now >= deadline

    def change_limits(self, settings: Settings) -> bool:
        """A new time limit counts from now. Tells whether either limit changed."""
        before = self.frag_limit, self.time_limit_seconds
        self.frag_limit = 0 if self.campaign else settings.score_limit
        if settings.time_limit_seconds != self.time_limit_seconds:
            self.time_limit_seconds = settings.time_limit_seconds
            self._time_up_at = self._deadline()
        return (self.frag_limit, self.time_limit_seconds) != before

    def decide(self, verdict: Verdict) -> None:
        self._called = self._called or Outcome(self.next_map, verdict)

    def move_on(self) -> None:
        self._called = self._called or self._leave_for(self.next_map, completed=False)

    def judge(self) -> Outcome | None:
        """Call this at the end of each tick, until it gives an outcome."""
        world, now = self._world, self._world.clock.now
        exit_taken, world.exit_taken = world.exit_taken, None
        if self._called:
            return self._called
        if exit_taken and self._takes_exits and now >= self._exits_open_at:
            return self._leave_for(exit_taken, completed=True)
        if self._has_exits and (world.objective_met or self.quarry is not None):
            self._check_objective()
        if self._ends_at is not None and now >= self._ends_at:
            return self._leave_for(self.next_map, completed=True)
        return None

    def play_on(self) -> None:
        clock = self._world.clock
        self._world.exit_taken = None
        self._called = None
        self._exits_open_at = clock.after(RETRY_EXITS_MS)
        if self._ends_at is not None and clock.now >= self._ends_at:
            self._ends_at = None
        if self.seconds_left() == 0:
            self._time_up_at = self._deadline()

    def _leave_for(self, map: str | None, completed: bool) -> Outcome:
        if not self.campaign:
            return Outcome(map)
        arena = self._world.arena
        words = arena.objective.success_text
        has_words = self._completed and words != Objective().success_text
        title = arena.map.title[:LONGEST_TITLE]
        return Outcome(map, None, completed, title, words[:LONGEST_NEWS] if has_words else "")

    def _deadline(self) -> int | None:
        seconds = self.time_limit_seconds
        return self._world.clock.after(seconds * 1000) if seconds > 0 else None

    def _check_objective(self) -> None:
        world = self._world
        cleared = self._can_be_cleared and self.remaining() == 0 and world.avatars
        if (world.objective_met or cleared) and not self._completed:
            self._completed = True
            self._ends_at = world.clock.after(AFTER_COMPLETION_MS)
            if not world.objective_met:  # the event that met it has said its own words
                world.announce(world.arena.objective.success_text, "objective")
