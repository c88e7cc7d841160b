"""Which games a series has, and the standings that come of them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import combinations
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

from tuxarena.bots.loading import BotSpec
from tuxarena.formats.playlist import Playlist
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.ratings import Z_95, Rating, fit_ratings
from tuxarena.lockstep.reports import MatchReport
from tuxarena.lockstep.workers import Job, play_jobs

Outcome = Literal["won", "drew", "lost"]
POINTS: dict[Outcome, float] = {"won": 1, "drew": 0.5, "lost": 0}


class ScheduledMatch(NamedTuple):
    seed: int
    seats: tuple[int, ...]
    """Which bot sits in each seat, by its place in the list of bots. One may have several."""
    map: str | None = None
    """If the series has more than one."""

    def options(self, series: MatchOptions) -> MatchOptions:
        return replace(series, maps=(self.map,)) if self.map else series

    def job(self, series: MatchOptions, bots: Sequence[BotSpec]) -> Job:
        return Job(self.options(series), [bots[bot] for bot in self.seats], self.seed)


@dataclass(slots=True)
class Standing:
    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    """Games that nobody won."""
    score: int = 0
    failures: int = 0
    rank: int = 1
    """Those with equal points share one."""
    rating: Rating | None = None

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the win rate."""
        z2, games, rate = Z_95**2, self.games, self.win_rate
        if not games:
            return 0.0, 1.0
        centre = (rate + z2 / (2 * games)) / (1 + z2 / games)
        reach = Z_95 * sqrt(rate * (1 - rate) / games + z2 / (4 * games**2)) / (1 + z2 / games)
        return max(0.0, centre - reach), min(1.0, centre + reach)


def single_maps(options: MatchOptions) -> list[str]:
    """A name for each map, if the options name several, perhaps as a folder."""
    names = []
    for given in options.maps:
        sources = Playlist([given], options.mode, options.data).maps
        if len(sources) == 1:
            names.append(given)
        else:
            names += [str(s.found.file) if Path(given).is_dir() else s.found.name for s in sources]
    return names if len(names) > 1 else []


def all_together(
    bots: int, games: int, seed: int, maps: Sequence[str] = ()
) -> list[ScheduledMatch]:
    """Everybody plays each seed from every seat. The seeds take the maps in turn."""
    schedule = []
    for game in range(games):
        deal, shift = divmod(game, bots)
        seats = tuple((seat + shift) % bots for seat in range(bots))
        schedule.append(
            ScheduledMatch(seed + deal, seats, maps[deal % len(maps)] if maps else None)
        )
    return schedule


def round_robin(
    bots: Iterable[int], games: int, seed: int, maps: Sequence[str] = (), team_size: int = 1
) -> list[ScheduledMatch]:
    """Each pair plays the same seeds from both sides. Seats alternate, as teams fill by turns."""
    return [
        duel._replace(seats=tuple(pair[seat] for seat in duel.seats) * team_size)
        for pair in combinations(bots, 2)
        for duel in all_together(2, games, seed, maps)
    ]


def play_series(
    options: MatchOptions,
    bots: Sequence[BotSpec],
    schedule: Sequence[ScheduledMatch],
    progress: Callable[[int], None],
    at_once: int | None = None,
    recordings: Sequence[Path] = (),
) -> list[MatchReport]:
    """The report of each match. `progress` is told how many are done."""
    jobs = [
        replace(
            scheduled.job(options, bots),
            record=recordings[place] if recordings else None,
            label=f"game {place + 1}",
        )
        for place, scheduled in enumerate(schedule)
    ]
    reports = {}
    with closing(play_jobs(jobs, at_once)) as finished:
        for place, played in finished:
            reports[place] = played.report
            progress(len(reports))
    return [reports[place] for place in range(len(jobs))]


def outcomes(seats: Sequence[int], report: MatchReport) -> dict[int, Outcome]:
    """For each bot in those seats. One that failed has forfeited, whatever the score."""
    forfeited = {seats[seat] for seat in report.failed}
    left = set(seats) - forfeited
    winners = {bot for seat, bot in enumerate(seats) if report.won_by(seat)}
    if forfeited and len(left) == 1:
        winners = left
    undecided = report.winner is None or (winners and winners <= forfeited)
    rest: Outcome = "drew" if undecided else "lost"
    return {bot: "lost" if bot in forfeited else "won" if bot in winners else rest for bot in seats}


def score_of(bot: int, seats: Sequence[int], report: MatchReport) -> int:
    """Its team's score if it plays the whole team, or else its own."""
    own = [s for seat, each in enumerate(seats) if each == bot and (s := report.score_of(seat))]
    team = next((team for team in report.teams if own and team.name == own[0].team), None)
    if team and len(own) == sum(score.team == team.name for score in report.scores):
        return team.score
    return sum(score.score for score in own)


def standings(
    bots: Sequence[BotSpec], schedule: Iterable[ScheduledMatch], reports: Iterable[MatchReport]
) -> list[Standing]:
    """The best first."""
    table = [Standing(bot.name) for bot in bots]
    taken = [[0.0 for _ in bots] for _ in bots]
    for (_, seats, _), report in zip(schedule, reports, strict=True):
        results = outcomes(seats, report)
        for bot, outcome in results.items():
            standing = table[bot]
            standing.games += 1
            standing.wins += outcome == "won"
            standing.draws += outcome == "drew"
            standing.score += score_of(bot, seats, report)
            standing.failures += any(seats[seat] == bot for seat in report.failed)
            for rival, theirs in results.items():
                if outcome == "drew" or theirs == "lost" != outcome:
                    taken[bot][rival] += 1 if theirs == "lost" else 0.5
    players = [bot for bot, standing in enumerate(table) if standing.games]
    if len(players) > 1:
        ratings = fit_ratings([[taken[a][b] for b in players] for a in players])
        for bot, rating in zip(players, ratings, strict=True):
            table[bot].rating = rating
    for standing in table:
        standing.rank += sum(other.points > standing.points for other in table)
    return sorted(table, key=lambda each: (each.rank, not each.games, -each.score))
