"""What `match` says of one game, and of a series."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from tuxarena.bots.loading import BotSpec
from tuxarena.cli import standings as standings_output
from tuxarena.cli.contest import repeating_command, warn_of_uneven_games
from tuxarena.cli.output import progress_bar, say, say_json, say_table
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.reports import MatchReport, listed
from tuxarena.lockstep.series import (
    ScheduledMatch,
    all_together,
    outcomes,
    play_series,
    score_of,
    single_maps,
    standings,
)
from tuxarena.matches.recording import SUFFIX
from tuxarena.text import counted


def as_record(report: MatchReport) -> dict[str, Any]:
    record: dict[str, Any] = msgspec.to_builtins(report)
    if not report.teams:
        del record["teams"]
    return record


def say_report(report: MatchReport, bots: Sequence[BotSpec]) -> None:
    ending = f"{report.winner} wins" if report.winner else "Finished with no winner"
    say(f"{ending if report.finished else 'Undecided'} after {counted(report.ticks, 'tick')}.")
    say(f"Levels: {', '.join(report.levels)}. Checksum: {report.checksum}.")
    if report.teams:
        say_table(("Team", "Score"), ((team.name, team.score) for team in report.teams))
        say_table(("Player", "Score", "Team"), ((e.name, e.score, e.team) for e in report.scores))
    else:
        say_table(("Player", "Score"), ((entry.name, entry.score) for entry in report.scores))
    for bot, stats in zip(bots, report.stats, strict=False):
        say("")
        say(f"{bot.name} dealt {stats.damage_dealt:,} damage and took {stats.damage_taken:,}.")
        say(f"  Accuracy:    {stats.accuracy:.0%} of {counted(stats.shots, 'shot')}")
        say(f"  Killed with: {listed(stats.kills)}")
        say(f"  Died by:     {listed(stats.deaths)}")
        say(f"  Picked up:   {listed(stats.pickups)}")
    for failure in report.failures:
        say(f"At tick {failure.tick}, {bots[failure.bot].name} {failure.reason}")


class Series:
    """The games of `match --games`. `named` are the bots as `--bot` took them."""

    def __init__(
        self,
        options: MatchOptions,
        bots: Sequence[BotSpec],
        named: Sequence[str],
        games: int,
        seed: int,
        record: Path | None,
    ) -> None:
        self._options, self._bots, self._named = options, bots, named
        maps = single_maps(options)
        warn_of_uneven_games(games, len(bots), maps)
        self._schedule = all_together(len(bots), games, seed, maps)
        self._recordings: list[Path] = []
        if record:
            record.mkdir(parents=True, exist_ok=True)
            self._recordings = [record / f"game-{game + 1}{SUFFIX}" for game in range(games)]

    def play(self, jobs: int | None) -> list[MatchReport]:
        schedule = self._schedule
        with progress_bar("Playing", len(schedule)) as tell:
            return play_series(self._options, self._bots, schedule, tell, jobs, self._recordings)

    def say(self, reports: Sequence[MatchReport]) -> None:
        for place, (game, report) in enumerate(zip(self._schedule, reports, strict=True)):
            results = ", ".join(
                f"{self._bots[bot].name} {outcome} ({score_of(bot, game.seats, report)})"
                for bot, outcome in sorted(outcomes(game.seats, report).items())
            )
            say(f"Game {place + 1}, seed {game.seed}: {results}")
            for failure in report.failures:
                say(f"  {self._bots[game.seats[failure.bot]].name} {failure.reason}")
            say(f"  {self._command(game)}")
        say("")
        decided = sum(report.finished for report in reports)
        say(f"{decided} of {counted(len(reports), 'game')} decided.")
        standings_output.say_standings(standings(self._bots, self._schedule, reports))
        if self._recordings:
            say(f"The recordings are in {self._recordings[0].parent}, numbered by game.")

    def say_json(self, reports: Sequence[MatchReport]) -> None:
        table = standings(self._bots, self._schedule, reports)
        results = [
            {
                "seed": game.seed,
                "bots": [self._bots[bot].name for bot in game.seats],
                "command": self._command(game),
                "recording": str(self._recordings[place]) if self._recordings else None,
                **as_record(report),
            }
            for place, (game, report) in enumerate(zip(self._schedule, reports, strict=True))
        ]
        say_json(
            {
                "games": len(reports),
                "finished": sum(report.finished for report in reports),
                "standings": list(map(standings_output.as_record, table)),
                "results": results,
            }
        )

    def _command(self, game: ScheduledMatch) -> str:
        return repeating_command(self._options, game, self._named)
