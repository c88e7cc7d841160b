"""tuxarena match"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from tuxarena.cli import options
from tuxarena.cli.output import progress_bar, say, say_json, say_table
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS
from tuxarena.text import counted

if TYPE_CHECKING:
    from tuxarena.bots.loading import BotSpec
    from tuxarena.lockstep.game import MatchOptions, MatchReport

MAX_BOTS = 1024


def match(
    maps: options.Maps = None,
    mode: options.Mode = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    data: options.DataFolder = None,
    bot: Annotated[
        list[str] | None, typer.Option("--bot", metavar="SPEC", help=options.BOT_HELP)
    ] = None,
    bots: Annotated[
        int,
        typer.Option(min=0, max=MAX_BOTS, metavar="N", help="Add N of the game's default bot."),
    ] = 0,
    seed: options.Seed = 0,
    ticks: options.Ticks = MAX_TICKS,
    frag_limit: options.FragLimit = FRAG_LIMIT,
    time_limit: options.TimeLimit = 0,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Play N seeds, and give win rates.")
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Record the match.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play bots against each other at full speed. With none named, two of the best play."""
    from tuxarena.bots.loading import BotSpec
    from tuxarena.lockstep.game import MatchOptions, play_on

    if games and record:
        raise typer.BadParameter("--record takes one match; leave out --games")
    specs = [BotSpec.parse(text) for text in bot or ()]
    specs = _named_apart(specs + [BotSpec("bot")] * (bots if bots or specs else 2))
    match_options = MatchOptions(tuple(maps or ()), mode, data, ticks, frag_limit, time_limit)
    match_options = match_options.of_type(gametype, options.settings(set_))
    cache = match_options.level_cache()
    options.warn_of_unfit_mode(cache.first.game, mode)
    if games:
        _series(match_options, specs, games, seed or 0, as_json)
    else:
        report = play_on(cache, match_options, specs, seed or 0, record)
        (_say_record if as_json else _say_report)(report)


def _named_apart(specs: "Sequence[BotSpec]") -> "list[BotSpec]":
    seen: Counter[str] = Counter()
    named = []
    for spec in specs:
        seen[spec.name] += 1
        copy = seen[spec.name]
        named.append(spec if copy == 1 else replace(spec, name=f"{spec.name} {copy}"))
    return named


def _say_record(report: "MatchReport") -> None:
    record = msgspec.to_builtins(report)
    if not report.teams:
        del record["teams"]
    say_json(record)


def _say_report(report: "MatchReport") -> None:
    ending = f"{report.winner} wins" if report.winner else "Finished with no winner"
    say(f"{ending if report.finished else 'Undecided'} after {counted(report.ticks, 'tick')}.")
    say(f"Levels: {', '.join(report.levels)}. Checksum: {report.checksum}.")
    if report.teams:
        say_table(("Team", "Score"), ((team.name, team.score) for team in report.teams))
        say_table(("Player", "Score", "Team"), ((e.name, e.score, e.team) for e in report.scores))
    else:
        say_table(("Player", "Score"), ((entry.name, entry.score) for entry in report.scores))


def _series(
    match_options: "MatchOptions", specs: "Sequence[BotSpec]", games: int, seed: int, as_json: bool
) -> None:
    from tuxarena.cli.standings import as_record, say_standings
    from tuxarena.lockstep.series import all_together, play_series, standings

    schedule = all_together(len(specs), games, seed)
    with progress_bar("Playing", games) as progress:
        reports = play_series(match_options, specs, schedule, progress)
    table = standings(specs, schedule, reports)
    finished = sum(report.finished for report in reports)
    if as_json:
        say_json({"games": games, "finished": finished, "standings": list(map(as_record, table))})
    else:
        say(f"{finished} of {counted(games, 'game')} decided, on seeds {seed} and up.")
        say_standings(table)
