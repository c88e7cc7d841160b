"""tuxarena new"""

import os
import shlex
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated

import typer

from tuxarena.cli.output import say
from tuxarena.cli.starter_bots import Language, say_next_steps, starter_files
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, Data
from tuxarena.formats.levels import find_map, load_level
from tuxarena.text import counted

STARTER_MAP = "my_level.map"


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    bot: Annotated[Language | None, typer.Option(help="Write a bot, in place of a map.")] = None,
) -> None:
    """Write a small playable map with its own table, tiles, entities and weapons."""
    if bot:
        _copy(starter_files(bot, folder))
        say_next_steps(bot, folder)
        return
    level = load_level(find_map(STARTER_MAP, Data((BUNDLED / "starter", BUNDLED))))
    copies = {folder / name: file for name, file in sorted(level.files.items())}
    _copy(copies)
    map = shlex.quote(str(folder / level.source.found.name))
    say(f"Wrote {counted(len(copies), 'file')}. The map to edit is {map}. Next:")
    say(f"  tuxarena play --map {map}")
    say(f"  tuxarena check {shlex.quote(str(folder))}")
    say(f"  tuxarena serve --map {map} --watch")


def _copy(copies: Mapping[Path, Traversable]) -> None:
    for target in copies:
        _refuse_to_overwrite(target)
    for target, file in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as stream:
            stream.write(file.read_bytes())


def _refuse_to_overwrite(target: Path) -> None:
    files_above = (parent for parent in target.parents if not parent.is_dir())
    for path in (target, *files_above):
        if os.path.lexists(path):
            raise TuxarenaError(f"{path} is in the way, so nothing was written; name a new folder")
