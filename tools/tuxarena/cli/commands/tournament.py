"""tuxarena tournament"""

from pathlib import Path
from typing import Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import progress_bar, say_json, warn
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS
from tuxarena.errors import TuxarenaError
from tuxarena.text import printable, quoted


def tournament(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds one .py file for each bot.")],
    maps: options.Maps = None,
    mode: options.Mode = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    data: options.DataFolder = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Games for each pair.")] = 2,
    seed: options.Seed = 0,
    ticks: options.Ticks = MAX_TICKS,
    frag_limit: options.FragLimit = FRAG_LIMIT,
    time_limit: options.TimeLimit = 120,
    step_limit: Annotated[
        float,
        typer.Option(
            callback=options.between(0.001, 3600),
            metavar="SECONDS",
            help="A bot's time for a step.",
        ),
    ] = 2,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the standings go, if not DIR/standings.csv."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a seeded round robin among bot files, each in its own process. It is no sandbox.

    Here the mode is HOLYWAR by default.
    """
    from tuxarena.bots.loading import BotSpec
    from tuxarena.cli.standings import as_record, say_standings, write_csv
    from tuxarena.lockstep.game import MatchOptions
    from tuxarena.lockstep.series import play_series, round_robin, standings

    entries = (file for file in folder.iterdir() if not file.name.startswith(("_", ".")))
    files = sorted(file for file in entries if file.suffix.lower() == ".py")
    if len(files) < 2:
        raise TuxarenaError(f"a tournament needs two or more bot files in {quoted(str(folder))}")
    played = mode or (None if gametype else "HOLYWAR")
    limits = ticks, frag_limit, time_limit, step_limit
    match_options = MatchOptions(tuple(maps or ()), played, data, *limits)
    match_options = match_options.of_type(gametype, options.settings(set_))
    options.warn_of_unfit_mode(match_options.level_cache().first.game, mode)
    csv = csv or folder / "standings.csv"
    csv.touch()  # Better to learn now that it cannot be written.
    bots = [BotSpec(printable(file.stem), file) for file in files]
    schedule = round_robin(len(bots), games, seed or 0)
    with progress_bar("Playing", len(schedule)) as progress:
        table = standings(bots, schedule, play_series(match_options, bots, schedule, progress))
    if as_json:
        say_json([as_record(standing) for standing in table])
    else:
        say_standings(table)
    write_csv(table, csv)
    warn(f"The standings are in {csv}")
