"""Many matches on all cores, and the standings that come of them."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from multiprocessing import get_context
from typing import NamedTuple

from tuxarena.bots.loading import BotSpec
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import MatchOptions, MatchReport, play_in_worker
from tuxarena.lockstep.parent_watch import exit_on_close

Z_95 = 1.959964


class ScheduledMatch(NamedTuple):
    seed: int
    seats: tuple[int, ...]
    """Which bot sits in each seat, by its place in the list of bots."""


@dataclass(slots=True)
class Standing:
    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    """Games that nobody won."""
    score: int = 0
    failures: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the win rate."""
        z2, games, rate = Z_95**2, self.games, self.win_rate
        centre = (rate + z2 / (2 * games)) / (1 + z2 / games)
        reach = Z_95 * sqrt(rate * (1 - rate) / games + z2 / (4 * games**2)) / (1 + z2 / games)
        return max(0.0, centre - reach), min(1.0, centre + reach)


def all_together(bots: int, games: int, seed: int) -> list[ScheduledMatch]:
    """Everybody plays in every game, and moves up a seat each time."""
    return [
        ScheduledMatch(seed + game, tuple((seat + game) % bots for seat in range(bots)))
        for game in range(games)
    ]


def round_robin(bots: int, games: int, seed: int) -> list[ScheduledMatch]:
    """Each pair plays the same seeds, changing sides each time."""
    return [
        ScheduledMatch(seed + game, pair[::-1] if game % 2 else pair)
        for pair in combinations(range(bots), 2)
        for game in range(games)
    ]


def play_series(
    options: MatchOptions,
    bots: Sequence[BotSpec],
    schedule: Sequence[ScheduledMatch],
    progress: Callable[[int], None],
) -> list[MatchReport]:
    """The report of each match. `progress` is told how many are done."""
    context = get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(mp_context=context, initializer=exit_on_close, initargs=(their_end,))
    try:
        games = [
            pool.submit(play_in_worker, options, [bots[bot] for bot in seats], seed)
            for seed, seats in schedule
        ]
        reports = []
        for game in games:
            reports.append(game.result())
            progress(len(reports))
        pool.shutdown()
        return reports
    except BrokenProcessPool as error:
        raise TuxarenaError(
            "a game's process ended abruptly; if a bot did that, `tournament` outlives such bots"
        ) from error
    finally:
        our_end.close()
        pool.shutdown()
        their_end.close()


def standings(
    bots: Sequence[BotSpec], schedule: Iterable[ScheduledMatch], reports: Iterable[MatchReport]
) -> list[Standing]:
    """The best first."""
    table = [Standing(bot.name) for bot in bots]
    for scheduled, report in zip(schedule, reports, strict=True):
        for seat, bot in enumerate(scheduled.seats):
            standing, score = table[bot], report.score_of(seat)
            standing.games += 1
            standing.wins += report.won_by(seat)
            standing.draws += report.winner is None
            standing.score += score.score if score else 0
            standing.failures += seat in report.failed
    return sorted(table, key=lambda standing: (-standing.points, -standing.score))
