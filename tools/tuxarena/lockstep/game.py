"""One match between bots, from its options to its report."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from tuxarena.bots.loading import BotClass, Entrant, entrants_of
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS
from tuxarena.games.interface import Settings
from tuxarena.lockstep.contestants import Contestant, load_contestant
from tuxarena.lockstep.local_match import LevelCache, LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.choosing import choose_game
from tuxarena.protocol.messages import Score, TeamScore

TURN_SECONDS = 60
"""Of game time, so that a bot that has failed cannot hold up a game of turns."""

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class MatchOptions:
    """All that decides a match, but for its bots and its seed."""

    maps: tuple[str, ...] = ()
    mode: str | None = None
    data: Path | None = None
    ticks: int = MAX_TICKS
    frag_limit: int = FRAG_LIMIT
    time_limit: float = 0
    step_seconds: float | None = None
    """With this, each bot runs in a process of its own and has so long for a step."""
    gametype: str | None = None
    options: tuple[tuple[str, object], ...] = ()

    def on(self, map: AnyPath | None, data: AnyPath | None) -> "MatchOptions":
        """With the files as a program names them."""
        maps = () if map is None else (os.fspath(map),)
        return replace(self, maps=maps, data=None if data is None else Path(data))

    def of_type(self, gametype: AnyPath | None, options: Mapping[str, object]) -> "MatchOptions":
        named = None if gametype is None else os.fspath(gametype)
        return replace(self, gametype=named, options=tuple(options.items()))

    def level_cache(self) -> LevelCache:
        return LevelCache(
            *choose_game(self.maps, self.mode, self.data, self.gametype, dict(self.options))
        )

    def setup(self, seed: int, cache: LevelCache) -> MatchSetup:
        settings = Settings(
            time_limit_seconds=self.time_limit,
            score_limit=self.frag_limit,
            turn_seconds=TURN_SECONDS,
            open_seats=True,
            gametype=cache.gametype,
            fair_rounds=True,
        )
        return MatchSetup(seed, settings, cache.playlist.rotation)


@dataclass(frozen=True, slots=True)
class MatchReport:
    """How a match went."""

    game: str
    ticks: int
    checksum: int
    levels: tuple[str, ...]
    """The maps' file names, in the order played."""
    finished: bool
    """Whether the game was decided before the ticks ran out."""
    winner: str | None
    scores: tuple[Score, ...]
    """The best first."""
    players: tuple[int, ...]
    """The id in `scores` of each bot, in the order given."""
    failed: tuple[int, ...]
    """The places, in that order, of the bots that raised, exited or hung."""
    teams: tuple[TeamScore, ...] = ()

    def score_of(self, bot: int) -> Score | None:
        """The score of the bot in that place, unless the game had no seat for it."""
        return next((score for score in self.scores if score.id == self.players[bot]), None)

    def won_by(self, bot: int) -> bool:
        score = self.score_of(bot)
        return score is not None and (score.team or score.name) == self.winner


def play(
    bots: Sequence[BotClass | str],
    *,
    map: AnyPath | None = None,
    mode: str | None = None,
    data: AnyPath | None = None,
    seed: int = 0,
    ticks: int = MAX_TICKS,
    frag_limit: int = FRAG_LIMIT,
    time_limit: float = 0,
    record: AnyPath | None = None,
    gametype: AnyPath | None = None,
    options: Mapping[str, object] | None = None,
) -> MatchReport:
    """Play as `tuxarena match` does. A bot is a Bot class, or a name that `--bot` would take."""
    chosen = MatchOptions(mode=mode, ticks=ticks, frag_limit=frag_limit, time_limit=time_limit)
    chosen = chosen.on(map, data).of_type(gametype, options or {})
    entrants = entrants_of(bots)
    return play_on(chosen.level_cache(), chosen, entrants, seed, record)


def play_in_worker(options: MatchOptions, entrants: Sequence[Entrant], seed: int) -> MatchReport:
    """One of many matches with the same options, whose levels are read once in each process."""
    return play_on(_level_cache_of(options), options, entrants, seed)


_level_cache_of = lru_cache(maxsize=1)(MatchOptions.level_cache)


def play_on(
    cache: LevelCache,
    options: MatchOptions,
    entrants: Sequence[Entrant],
    seed: int,
    record: AnyPath | None = None,
) -> MatchReport:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))
        # Bots are loaded first, so that a mistyped one costs nobody an older recording.
        joiners = [load_contestant(bot, cache.first.game, options.step_seconds) for bot in entrants]
        write = None if record is None else stack.enter_context(Path(record).open("wb", 0)).write
        local = stack.enter_context(closing(LocalMatch(cache, options.setup(seed, cache), write)))
        contestants = [stack.enter_context(closing(join(local))) for join in joiners]
        local.step()
        while local.match.result is None and local.match.tick < options.ticks:
            for contestant in contestants:
                contestant.play()
            local.step()
        report = _report(local, contestants)
        for contestant in contestants if report.finished else ():
            contestant.play()  # So that they are told the result.
        return report


def _report(local: LocalMatch, contestants: Sequence[Contestant]) -> MatchReport:
    match, result = local.match, local.match.result
    return MatchReport(
        game=match.level.game,
        ticks=match.tick,
        checksum=match.game.checksum(),
        levels=tuple(local.levels),
        finished=result is not None,
        winner=result.winner if result else None,
        scores=result.scores if result else match.scores(),
        players=tuple(each.seat.welcome.you for each in contestants),
        failed=tuple(place for place, each in enumerate(contestants) if each.failed),
        teams=result.teams if result else tuple(match.game.teams()),
    )
