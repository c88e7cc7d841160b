"""tuxarena convert"""

from pathlib import Path
from typing import Annotated, Any

import typer

from tuxarena.cli.conversion import write_tiled
from tuxarena.cli.options import DataFolder
from tuxarena.cli.output import say, warn
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, write_files
from tuxarena.formats.levels import Level, MapFile, folder_of, load_level, locate
from tuxarena.formats.xtux import TILED_SUFFIXES, is_tiled
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE
from tuxarena.shell import command_line
from tuxarena.text import counted, quoted


def convert(
    map: Annotated[str, typer.Argument(metavar="IN", help="A map's path or name.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="A .map, .tmx or .tmj file.")
    ],
    data: DataFolder = None,
) -> None:
    """Turn an XTux map into a map for the Tiled editor, or back."""
    source = locate(map, data)
    _check_direction(source, output)
    is_in_data = data is not None and output.resolve().is_relative_to(data.resolve())
    folder = data if data and is_in_data else folder_of(output)
    to_text = output.suffix.lower() == ".map"
    level = _to_text(source, output, folder) if to_text else _to_tiled(source, output)
    for problem in level.warnings:
        warn(str(problem))
    say(f"Converted {level.map} to {output}.")
    if other := _other_folder(level, folder):
        say(f"It uses files in {other}, so give it --data {command_line(other)}")


def _check_direction(source: MapFile, output: Path) -> None:
    if source.game != "xtux":
        raise TuxarenaError(f"{quoted(source.name)} is for {source.game}; only XTux maps convert")
    if is_tiled(source.found.file):
        if output.suffix.lower() != ".map":
            raise typer.BadParameter("a Tiled map becomes a .map file", param_hint="'--output'")
    elif output.suffix.lower() not in TILED_SUFFIXES:
        raise typer.BadParameter("an XTux map becomes a .tmx or .tmj file", param_hint="'--output'")


def _to_tiled(source: MapFile, output: Path) -> Level[Any]:
    level = load_level(source)
    write_tiled(level, output)
    return level


def _to_text(source: MapFile, output: Path, folder: Path) -> Level[Any]:
    from tuxarena.formats.tiled.levels import ImportedMap

    imported = ImportedMap(source)
    level = imported.load()
    if files := imported.translation.files:
        write_files(folder, files)
        say(f"Wrote a table and {counted(len(files) - 1, 'tile')} in {folder}.")
    write_files(output.parent, {output.name: imported.text})
    return level


def _other_folder(level: Level[Any], folder: Path) -> Path | None:
    """The level's data folder, if the converted map needs it and will not find it by itself."""
    own = Path(str(level.source.data.roots[0]))
    needed = (level.files.get(name) for name in (level.content.map.table, KINDS_FILE, WEAPONS_FILE))
    is_needed = any(isinstance(file, Path) and file.parent != BUNDLED for file in needed)
    return own if is_needed and own.resolve() != folder.resolve() else None
