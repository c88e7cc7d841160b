"""One match between bots, from its options to its report."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from tuxarena.bots.loading import BotClass, Entrant, entrants_of
from tuxarena.bots.program import Log
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS
from tuxarena.games.interface import Settings
from tuxarena.games.xtux.game import XtuxGame
from tuxarena.games.xtux.tallies import Tally
from tuxarena.lockstep.contestants import Contestant, load_contestant
from tuxarena.lockstep.local_match import LevelCache, LocalMatch
from tuxarena.lockstep.programs import Limits
from tuxarena.lockstep.reports import Failure, MatchReport, stats_of
from tuxarena.lockstep.seated import play_tick
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.choosing import choose_game
from tuxarena.protocol.messages import PlayerId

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
    limits: Limits | None = None
    """With these, each bot file runs in a process of its own."""
    gametype: str | None = None
    options: tuple[tuple[str, object], ...] = ()

    def on(self, map: AnyPath | None, data: AnyPath | None) -> "MatchOptions":
        """With the files as a program names them."""
        maps = () if map is None else (os.fspath(map),)
        return replace(self, maps=maps, data=None if data is None else Path(data))

    def of_type(self, gametype: AnyPath | None, options: Mapping[str, object]) -> "MatchOptions":
        named = None if gametype is None else os.fspath(gametype)
        plain = tuple((key, _plain(value)) for key, value in options.items())
        return replace(self, gametype=named, options=plain)

    def level_cache(self) -> LevelCache:
        return LevelCache(
            *choose_game(self.maps, self.mode, self.data, self.gametype, dict(self.options))
        )

    def setup(self, seed: int, cache: LevelCache) -> MatchSetup:
        settings = Settings(
            time_limit_seconds=_plain(self.time_limit),
            score_limit=_plain(self.frag_limit),
            turn_seconds=TURN_SECONDS,
            open_seats=True,
            gametype=cache.gametype,
            fair_rounds=True,
        )
        return MatchSetup(_plain(seed), settings, cache.playlist.rotation)


def _plain(number: Any) -> Any:
    """A NumPy number as Python's own."""
    return number.item() if hasattr(number, "item") else number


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


def play_in_worker(
    options: MatchOptions,
    entrants: Sequence[Entrant],
    seed: int,
    record: AnyPath | None = None,
    logs: Sequence[Log] = (),
) -> MatchReport:
    """One of many matches with the same few options, whose levels are read once in each process."""
    return play_on(_level_cache_of(options), options, entrants, seed, record, logs)


_level_cache_of = lru_cache(maxsize=16)(MatchOptions.level_cache)


def play_on(
    cache: LevelCache,
    options: MatchOptions,
    entrants: Sequence[Entrant],
    seed: int,
    record: AnyPath | None = None,
    logs: Sequence[Log] = (),
) -> MatchReport:
    """Each bot's prints go to its place in `logs`, or else to standard error."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))
        # Bots are loaded first, so that a mistyped one costs nobody an older recording.
        joiners = [
            load_contestant(bot, cache.first.game, options.limits, logs[place] if logs else None)
            for place, bot in enumerate(entrants)
        ]
        write = None if record is None else stack.enter_context(Path(record).open("wb", 0)).write
        local = stack.enter_context(closing(LocalMatch(cache, options.setup(seed, cache), write)))
        contestants = [stack.enter_context(closing(join(local))) for join in joiners]
        match, tallies = local.match, [_tallies(local)]
        local.step()
        while match.result is None and match.tick < options.ticks:
            play_tick(contestants)
            local.step()
            if len(tallies) < match.levels_started:
                tallies.append(_tallies(local))
        report = _report(local, contestants, tallies)
        if report.finished:
            play_tick(contestants)  # So that they are told the result.
        return report


def _tallies(local: LocalMatch) -> Mapping[PlayerId, Tally]:
    game = local.match.game
    return game.tallies() if isinstance(game, XtuxGame) else {}


def _report(
    local: LocalMatch, contestants: Sequence[Contestant], levels: list[Mapping[PlayerId, Tally]]
) -> MatchReport:
    match, result = local.match, local.match.result
    players = tuple(each.seat.welcome.you for each in contestants)
    failures = [Failure(at, *each.failure) for at, each in enumerate(contestants) if each.failure]
    return MatchReport(
        game=match.level.game,
        ticks=match.tick,
        checksum=match.game.checksum(),
        levels=tuple(local.levels),
        finished=result is not None,
        winner=result.winner if result else None,
        scores=result.scores if result else match.scores(),
        players=players,
        failed=tuple(failure.bot for failure in failures),
        teams=result.teams if result else tuple(match.game.teams()),
        failures=tuple(failures),
        stats=tuple(stats_of([level[id] for level in levels]) for id in players if levels[0]),
    )
