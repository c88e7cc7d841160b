"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import default_map


def _known_mode(mode: str | None) -> str | None:
    if mode is None:
        return None
    try:
        default_map(mode)
    except TuxarenaError as error:
        raise typer.BadParameter(str(error)) from error
    return mode.upper()


Maps = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        "-m",
        metavar="MAP",
        help="A path, or a name in the data. Several, or a folder, take turns.",
    ),
]
Mode = Annotated[
    str | None,
    typer.Option(
        "--mode",
        metavar="MODE",
        callback=_known_mode,
        help="SAVETHEWORLD (the default) or HOLYWAR; or TACTICS or MICE for their bundled maps.",
    ),
]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where to look for files before the bundled data."),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", min=0, max=2**63 - 1, metavar="N", help="Fixes every random choice."),
]
FragLimit = Annotated[
    int, typer.Option("--frag-limit", "-k", min=0, metavar="N", help="Frags to win; 0 is no limit.")
]
TimeLimit = Annotated[
    int,
    typer.Option(
        "--time-limit", "-t", min=0, metavar="SECONDS", help="Time for a level; 0 is no limit."
    ),
]
Url = Annotated[str, typer.Argument(metavar="URL", help="ws://HOST:PORT/ROOM, or a bare HOST.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The name others see.")]
Character = Annotated[str | None, typer.Option("--character", metavar="NAME", help="Who to play.")]
Password = Annotated[str | None, typer.Option("--password", help="The room's password.")]
InTerminal = Annotated[bool, typer.Option("--terminal", help="Use the terminal, not a window.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
Ticks = Annotated[
    int, typer.Option("--ticks", min=1, metavar="N", help="Stop an undecided game after N ticks.")
]
BOT_HELP = "A built-in bot, file.py or file.py:Class, with an optional NAME= before it."
