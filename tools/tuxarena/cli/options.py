"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tuxarena.cli.output import warn
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import default_map, unfit_mode
from tuxarena.host.config.model import MAX_COUNT, MAX_SEED


def _known_mode(mode: str | None) -> str | None:
    if mode is None:
        return None
    try:
        default_map(mode)
    except TuxarenaError as error:
        raise typer.BadParameter(str(error)) from error
    return mode.upper()


def between(least: float, most: float) -> Callable[[float], float]:
    """An option's callback. Unlike typer's `min` and `max`, it refuses "nan" too."""

    def check(number: float) -> float:
        if not least <= number <= most:
            raise typer.BadParameter(f"give a number from {least:,} to {most:,}")
        return number

    return check


def warn_of_unfit_mode(game: str, mode: str | None) -> None:
    """It is no error, so that a script can give one mode for the maps of every game."""
    if complaint := unfit_mode(game, mode):
        warn(f"warning: --mode is ignored: {complaint}")


def settings(pairs: list[str] | None) -> dict[str, str]:
    """The values of `--set`, by key."""
    split = [pair.partition("=") for pair in pairs or ()]
    if not all(key and sign for key, sign, _ in split):
        raise typer.BadParameter("write KEY=VALUE, such as instagib=true", param_hint="--set")
    return {key: value for key, _, value in split}


def number(*names: str, help: str, metavar: str = "N", min: int = 0, max: int = MAX_COUNT) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, min=min, max=max)


Maps = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        "-m",
        metavar="MAP",
        help="A map's path or name. Give several, or a folder, to play them in turn.",
    ),
]
Mode = Annotated[
    str | None,
    typer.Option(
        "--mode",
        metavar="MODE",
        callback=_known_mode,
        help="SAVETHEWORLD (co-operative, the default), HOLYWAR (versus), TACTICS or MICE.",
    ),
]
GameType = Annotated[
    str | None,
    typer.Option(
        "--gametype",
        metavar="TYPE",
        help="campaign, survival, deathmatch, teams, ctf, hill or FILE.py. It sets the mode too.",
    ),
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set an option of the game type."),
]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where to look for files before the bundled data."),
]
Seed = Annotated[
    int | None, number("--seed", max=MAX_SEED, help="The seed for every random choice.")
]
FRAG_LIMIT = number("--frag-limit", "-k", help="The score to win; 0 is no limit.")
TIME_LIMIT = number(
    "--time-limit", "-t", metavar="SECONDS", help="Time for a level; 0 is no limit."
)
FragLimit = Annotated[int, FRAG_LIMIT]
TimeLimit = Annotated[int, TIME_LIMIT]
Url = Annotated[str, typer.Argument(metavar="URL", help="ws://HOST:PORT/ROOM, or just HOST.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The name others see.")]
Character = Annotated[
    str | None, typer.Option("--character", metavar="NAME", help="Your character.")
]
Password = Annotated[
    str | None, typer.Option("--password", metavar="TEXT", help="The room's password.")
]
InTerminal = Annotated[bool, typer.Option("--terminal", help="Use the terminal, not a window.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Ticks = Annotated[
    int, typer.Option("--ticks", min=1, metavar="N", help="Stop an undecided game after N ticks.")
]
BOT_HELP = (
    "A built-in bot, file.py, file.py:Class, a folder/, a zip or exec:COMMAND, "
    "with an optional NAME= before it."
)
