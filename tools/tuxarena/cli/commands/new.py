"""tuxarena new"""

import os
import posixpath
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated

import typer

from tuxarena.cli.conversion import project_files, start_project
from tuxarena.cli.output import say
from tuxarena.cli.starter_bots import Language, say_next_steps, starter_files
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, Data
from tuxarena.formats.levels import find_map, load_level
from tuxarena.shell import command_line
from tuxarena.text import counted

STARTER_MAP = "my_level.map"
COPIED_FOLDERS = ("", "maps", "images/tiles")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    tiled: Annotated[bool, typer.Option("--tiled", help="Write the map for Tiled.")] = False,
    bot: Annotated[Language | None, typer.Option(help="Write a bot, in place of a map.")] = None,
) -> None:
    """Write a small playable map with its own table, tiles, entities and weapons, or a bot."""
    if bot and tiled:
        raise typer.BadParameter("it is for a map, so leave out --bot", param_hint="--tiled")
    if bot:
        _copy(starter_files(bot, folder))
        say_next_steps(bot, folder)
    else:
        _write_map(folder, tiled)


def _write_map(folder: Path, tiled: bool) -> None:
    level = load_level(find_map(STARTER_MAP, Data((BUNDLED / "starter", BUNDLED))))
    # The pictures of the bundled types stay where they are, as the types do.
    own = (name for name in sorted(level.files) if posixpath.dirname(name) in COPIED_FOLDERS)
    copies = {folder / name: level.files[name] for name in own}
    starter = folder / level.source.found.name
    for target in project_files(starter) if tiled else ():
        _refuse_to_overwrite(target)
    _copy(copies)
    map = command_line(start_project(starter) if tiled else starter)
    written = "a Tiled project" if tiled else counted(len(copies), "file")
    say(f"Wrote {written}. The map to edit is {map}. Next:")
    if tiled:
        say(f"  tiled {map}")
    say(f"  tuxarena play --map {map}")
    say(f"  tuxarena check {command_line(folder)}")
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
