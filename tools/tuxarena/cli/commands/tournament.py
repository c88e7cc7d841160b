"""tuxarena tournament"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import contest, options
from tuxarena.cli.output import progress_bar, say_json, say_table, warn
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS, START_SECONDS
from tuxarena.errors import TuxarenaError
from tuxarena.shell import command_line
from tuxarena.text import counted, printable, quoted

if TYPE_CHECKING:
    from tuxarena.tournament.entries import Entry
    from tuxarena.tournament.round_robin import Tournament

RESULTS = "_results"
STANDINGS = "standings.csv"


def tournament(
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", help="A folder with a .py file, folder or zip for each bot."),
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Only list who is accepted, skipped or broken.")
    ] = False,
    maps: options.Maps = None,
    mode: options.Mode = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    data: options.DataFolder = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Games for each pair; by default two on each map."),
    ] = None,
    team_size: Annotated[
        int, options.number(min=1, max=16, help="Players on each team, in a team game.")
    ] = 2,
    seed: options.Seed = 0,
    ticks: options.Ticks = MAX_TICKS,
    frag_limit: options.FragLimit = FRAG_LIMIT,
    time_limit: options.TimeLimit = 120,
    step_limit: contest.StepLimit = 2,
    time_bank: contest.TimeBank = 120,
    start_limit: contest.StartLimit = START_SECONDS,
    memory: contest.Memory = 2048,
    wrap: contest.Wrap = None,
    jobs: contest.Jobs = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write pages and replays to this folder."),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"Where the standings go, if not DIR/{STANDINGS}."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a seeded round robin among bots, each in its own process. It is not a sandbox.

    Run it again to resume, or to play a late entry's games. Here the mode is HOLYWAR by default.
    """
    from tuxarena.cli.standings import as_record, say_standings, write_csv
    from tuxarena.lockstep.game import MatchOptions
    from tuxarena.lockstep.series import round_robin, single_maps
    from tuxarena.tournament.entries import find_entries, try_out
    from tuxarena.tournament.report import claim_folder, is_report
    from tuxarena.tournament.round_robin import Tournament, has_two_teams
    from tuxarena.tournament.store import GameStore

    played = mode or (None if gametype else "HOLYWAR")
    limits = contest.limits_of(step_limit, time_bank, start_limit, memory, wrap)
    chosen = MatchOptions(tuple(maps or ()), played, data, ticks, frag_limit, time_limit, limits)
    chosen = chosen.of_type(gametype, options.settings(set_))
    level = chosen.level_cache().first
    options.warn_of_unfit_mode(level.game, mode)
    if level.mode == "SAVETHEWORLD":
        warn("warning: this game is co-operative, so expect draws, and compare the scores")
    csv = csv or folder / STANDINGS
    ours = [csv, folder / STANDINGS, *filter(is_report, folder.iterdir())]
    found = find_entries(folder, ours)
    if not check:
        _require_two(folder, found)
        csv.touch()  # Better to learn now that it cannot be written.
        if report:
            claim_folder(report)
    with progress_bar("Trying the entries", len(found)) as progress:
        entries = try_out(found, chosen, progress, jobs)
    if check:
        _say_entries(entries, as_json)
        return
    for entry in entries:
        if entry.reason:
            warn(f"{entry.name} is {entry.status}: {entry.reason}")
    _require_two(folder, entries)

    several = single_maps(chosen)
    games = games or 2 * max(len(several), 1)
    contest.warn_of_uneven_games(games, 2, several)
    accepted = [place for place, entry in enumerate(entries) if entry.status == "accepted"]
    seats = team_size if has_two_teams(chosen) else 1
    schedule = round_robin(accepted, games, seed or 0, several, seats)
    with _results_folder(folder) as results:
        contested = Tournament(chosen, entries, schedule, GameStore(results))
        _play(contested, jobs, results / "logs")
        table = contested.standings()
        if as_json:
            say_json([as_record(standing) for standing in table])
        else:
            say_standings(table)
        write_csv(table, csv)
        warn(f"The standings are in {csv}, and what the bots printed is in {results / 'logs'}")
        if report:
            _write_report(contested, report, printable(folder.resolve().name))


def _require_two(folder: Path, entries: "Sequence[Entry]") -> None:
    if sum(entry.status != "skipped" for entry in entries) < 2:
        raise TuxarenaError(
            f"a tournament needs two or more bots in {quoted(str(folder))}; "
            "--check lists what is there"
        )


def _say_entries(entries: "Sequence[Entry]", as_json: bool) -> None:
    if as_json:
        say_json([{"name": e.name, "status": e.status, "reason": e.reason} for e in entries])
    else:
        say_table(("Entry", "Status", "Why"), ((e.name, e.status, e.reason) for e in entries))


@contextmanager
def _results_folder(folder: Path) -> Iterator[Path]:
    from filelock import FileLock, Timeout

    results = folder / RESULTS
    if not os.access(results if results.exists() else folder, os.W_OK):
        warn(f"warning: {results} cannot be written, so no game or log will be kept")
        with TemporaryDirectory() as scratch:
            yield Path(scratch)
        return
    results.mkdir(exist_ok=True)
    try:
        with FileLock(results / ".lock", timeout=0):
            yield results
    except Timeout as error:
        raise TuxarenaError(f"a tournament is already running in {quoted(str(folder))}") from error


def _play(contested: "Tournament", jobs: int | None, logs: Path) -> None:
    kept, left = len(contested.games()), contested.unplayed
    warn(f"Playing {counted(left, 'game')}" + (f"; {kept:,} kept from before." if kept else "."))
    try:
        with progress_bar("Playing", left) as progress:
            contested.play(progress, jobs)
    except KeyboardInterrupt:
        warn(f"Stopped with {counted(contested.unplayed, 'game')} left. Run it again to resume.")
        raise
    finally:
        contested.write_logs(logs)


def _write_report(contested: "Tournament", folder: Path, title: str) -> None:
    from tuxarena.cli.browser_client import InstalledBrowserClient
    from tuxarena.tournament.report import write_pages, write_replays

    bots = [entry.argument for entry in contested.entries]
    with progress_bar("Writing the report", len(contested.games())) as progress:
        write_replays(folder, contested, InstalledBrowserClient(), progress)
    command_for = partial(contest.repeating_command, contested.options, bots=bots)
    write_pages(folder, contested, title, command_for)
    warn(f"The report starts at {folder / 'index.html'}. Its replays need a web server, such as:")
    warn(f"  python -m http.server --bind 127.0.0.1 --directory {command_line(folder)}")
