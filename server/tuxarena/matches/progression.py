"""Which level a match plays next, and when."""

from enum import Enum, auto
from math import ceil
from typing import Any

from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Wanted
from tuxarena.games.interface import Outcome, Verdict
from tuxarena.matches.calls import MatchSetup

CAMPAIGN_COMPLETE = "The campaign is complete."


class Cause(Enum):
    """Why a level starts."""

    EXIT = auto()
    """The map or the rotation led on."""
    ORDER = auto()
    VOTE = auto()
    REPEAT = auto()
    """The same level is played again, or was reloaded."""
    WARM_UP_OVER = auto()


class Progression:
    """Follows exits, the rotation, votes, orders and the warm-up.

    The next level is first `wanted`, then supplied by whoever drives the match, and then `due`.
    A method that gives a Verdict has decided the game, and the match is to announce it.
    """

    def __init__(self, level: Level[Any], setup: MatchSetup) -> None:
        self.level = level
        self.wanted: Wanted | None = None
        self.cause: Cause | None = None
        """Why the level is about to change. None while it is not."""
        self.warming_up = setup.min_players > 1
        self._rotation = setup.rotation
        self._tick_rate = setup.settings.tick_rate
        self._slot = 0
        self._played: set[str] = {setup.began_on} if setup.began_on else set()
        self._chosen: tuple[Wanted, Cause] | None = None
        self._completed = False
        self._closing_words = ""
        self._decided = False
        self._ready: Level[Any] | None = None
        self._ready_at = 0
        self.start(level)

    @property
    def ready(self) -> Level[Any] | None:
        """The next level, once it is at hand."""
        return self._ready

    def due(self, tick: int) -> Level[Any] | None:
        """The level to start now, if any."""
        return self._ready if tick >= self._ready_at else None

    def start(self, level: Level[Any]) -> None:
        """Note that a level has started."""
        rotation = self._rotation
        # A repeat may stand in for a broken map of the rotation, whose turn is then over.
        moved = self.cause is not Cause.REPEAT
        if moved and level.map in rotation and rotation[self._slot] != level.map:
            self._slot = rotation.index(level.map)
        if self._chosen and level.mode != self.level.mode:
            self._chosen = Wanted(self._chosen[0].map, level.mode), self._chosen[1]
        self.level = level
        self._played.add(level.map)
        self._completed = self._decided = False
        self.cause = self._ready = None

    def request(self, wanted: Wanted, cause: Cause, now: bool) -> None:
        """Go to a map at once, or else when this level is over."""
        if now:
            self._ready_at = 0
        if now or self._decided:
            self._expect(cause, wanted=wanted)
        else:
            self._chosen = wanted, cause

    def change_rotation(self, rotation: tuple[str, ...]) -> None:
        """It goes on from the current map, or from its start if that is not in it."""
        if rotation == self._rotation:
            return
        self._rotation = rotation
        self._slot = rotation.index(self.level.map) if self.level.map in rotation else -1
        if self.wanted and self.wanted.slot is not None:
            if rotation:
                self._rotate()
            else:
                self._expect(Cause.REPEAT, ready=self.level)

    def end_warm_up(self) -> None:
        self.warming_up, self._ready_at = False, 0
        self._expect(Cause.WARM_UP_OVER, ready=self.level)

    def conclude(self, outcome: Outcome, tick: int) -> Verdict | None:
        """The level is over."""
        self._closing_words = outcome.closing_words
        if self._chosen:
            (wanted, cause), self._chosen = self._chosen, None
            self._expect(cause, wanted=wanted)
        elif outcome.next_map is not None and not (outcome.verdict and self._rotation):
            self._expect(Cause.EXIT, wanted=Wanted(outcome.next_map, self.level.mode))
            self._completed = outcome.completed
        elif outcome.completed:
            self._expect(Cause.EXIT)
            self._completed = True
            return self.supply(self.level, tick)
        elif self._rotation:
            self._rotate()
        else:
            self._expect(Cause.REPEAT, ready=self.level)
        return self._decide(outcome.verdict, tick) if outcome.verdict else None

    def supply(self, level: Level[Any], tick: int) -> Verdict | None:
        """Take the level that is wanted, or else one to replace the current level at once."""
        if self.wanted is None and not self._completed:
            self.cause, self._ready_at = Cause.REPEAT, 0
        self.wanted, self._ready = None, level
        completed, self._completed = self._completed, False
        if not (completed and level.map in self._played):
            return None
        if self._rotation:
            self._rotate()
        reason = f"{CAMPAIGN_COMPLETE} {self._closing_words}".rstrip()
        return self._decide(Verdict(None, reason), tick)

    def give_up(self, not_before: int = 0) -> None:
        """The next level is unusable. A decided game cannot go on, so it is played again."""
        self._ready_at = max(self._ready_at, not_before)
        if self._decided:
            self._expect(Cause.REPEAT, ready=self.level)
        else:
            self._expect(None)

    def _expect(
        self, cause: Cause | None, wanted: Wanted | None = None, ready: Level[Any] | None = None
    ) -> None:
        self.cause, self.wanted, self._ready, self._completed = cause, wanted, ready, False

    def _rotate(self) -> None:
        self._slot = (self._slot + 1) % len(self._rotation)
        wanted = Wanted(self._rotation[self._slot], self.level.mode, self._slot)
        self._expect(Cause.EXIT, wanted=wanted)

    def _decide(self, verdict: Verdict, tick: int) -> Verdict:
        self._decided = True
        self._played.clear()
        self._ready_at = tick + ceil(verdict.shown_seconds * self._tick_rate)
        return verdict
