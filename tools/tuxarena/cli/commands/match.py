"""tuxarena match"""

import atexit
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import contest, options
from tuxarena.cli.output import say_json
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS
from tuxarena.names import first_free_name, numbered_names

if TYPE_CHECKING:
    from tuxarena.bots.loading import BotSpec

MAX_BOTS = 1024
BEST = ""
"""Names a game's default bot."""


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
        typer.Option(
            min=0, max=MAX_BOTS, metavar="N", help="Add N copies of the game's default bot."
        ),
    ] = 0,
    seed: options.Seed = 0,
    ticks: options.Ticks = MAX_TICKS,
    frag_limit: options.FragLimit = FRAG_LIMIT,
    time_limit: options.TimeLimit = 0,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Play N games, swapping the bots' seats."),
    ] = None,
    jobs: contest.Jobs = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Record to this file, or with --games to this folder."),
    ] = None,
    step_limit: contest.StepLimit = None,
    time_bank: contest.TimeBank = None,
    start_limit: contest.StartLimit = None,
    memory: contest.Memory = None,
    wrap: contest.Wrap = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 if a bot fails.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Play bots against each other at full speed. With none named, two built-in ones play.

    With --wrap or a limit on the bots, each runs in a process of its own, as in a tournament.
    """
    from tuxarena.bots.loading import BotSpec
    from tuxarena.cli.match_reports import Series, as_record, say_report
    from tuxarena.lockstep.game import MatchOptions, play_on

    named = [*(bot or ()), *[BEST] * (bots if bots or bot else 2)]
    specs = _named_apart([BotSpec.parse(text) for text in named])
    limits = contest.limits_of(step_limit, time_bank, start_limit, memory, wrap)
    chosen = MatchOptions(tuple(maps or ()), mode, data, ticks, frag_limit, time_limit, limits)
    chosen = chosen.of_type(gametype, options.settings(set_))
    cache = chosen.level_cache()
    options.warn_of_unfit_mode(cache.first.game, mode)
    if games:
        series = Series(chosen, specs, named, games, seed or 0, record)
        reports = series.play(jobs)
        (series.say_json if as_json else series.say)(reports)
    else:
        if limits is None and any(spec.file for spec in specs):
            _leave_nothing_running()
        random.seed(seed or 0)  # As a series does, for the bots that draw from it.
        reports = [play_on(cache, chosen, specs, seed or 0, record)]
        if as_json:
            say_json(as_record(reports[0]))
        else:
            say_report(reports[0], specs)
    if strict and any(report.failed for report in reports):
        raise typer.Exit(1)


def _leave_nothing_running() -> None:
    """At exit, so that `multiprocessing` has closed its pools: it would wait for a killed one."""
    from tuxarena.bots.supervisor import descendants, kill_descendants

    atexit.register(kill_descendants, spared=descendants())


def _named_apart(specs: "Sequence[BotSpec]") -> "list[BotSpec]":
    """By the rule of a match, so that the scores and the rest of a report agree."""
    named: list[BotSpec] = []
    for spec in specs:
        name = first_free_name(numbered_names(spec.name), (each.name for each in named))
        assert name
        named.append(replace(spec, name=name))
    return named
