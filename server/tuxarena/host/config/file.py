"""Reading the TOML file in which a host says what to serve."""

import re
import tomllib
from collections.abc import Mapping
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.bot_spec import BOT_SPEC
from tuxarena.formats.files import is_gametype_file, read_text
from tuxarena.formats.toml import Refine, TomlChecker, refuse_escapes
from tuxarena.host.config.model import PATH_KEYS, Config, RoomConfig, check_room_name, check_value

MISPLACED = {
    **dict.fromkeys(Config.__struct_fields__, "; put it at the top, above the first room"),
    **dict.fromkeys(RoomConfig.__struct_fields__, "; put it below a [rooms.NAME] line"),
}


def read_config(file: Path) -> Config:
    """Read a file, whose paths count from its own folder. Raises DataError with every problem."""
    text = read_text(file).require()
    checker, refine, document = TomlChecker(file, text), partial(_refined, file.parent), {}
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        checker.syntax_error(error)
    tables = document.pop("rooms", {})
    values = checker.values(document, Config, refine, hints=MISPLACED)
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        checker.report.error(checker.line_of("rooms"), "declare each room as [rooms.NAME]")
        tables = {}
    rooms = {name: _room(checker, name, table, refine) for name, table in tables.items()}
    return checker.report.reading(Config(**values, rooms=rooms)).require()


def _room(checker: TomlChecker, name: str, table: Mapping[str, Any], refine: Refine) -> RoomConfig:
    line = checker.line_of(rf"rooms\s*\.\s*[\"']?{re.escape(name)}")
    try:
        check_room_name(name)
    except TuxarenaError as error:
        checker.report.error(line, str(error))
    return RoomConfig(**checker.values(table, RoomConfig, refine, line, MISPLACED))


def _refined(folder: Path, key: str, value: Any) -> Any:
    check_value(key, value)
    if key in PATH_KEYS or (key == "gametype" and is_gametype_file(value)):
        return _beside(folder, value)
    if key == "database" and "://" not in value:
        return _beside(folder, value)
    if key == "vote_gametypes":
        return tuple(_refined(folder, "gametype", name) for name in value)
    if key == "maps":
        paths = [_beside(folder, name) for name in value]
        return tuple(p if Path(p).exists() else name for p, name in zip(paths, value, strict=True))
    if key == "bot" and "exec:" in value:
        refuse_escapes(value)
    if key == "bot" and (bot := BOT_SPEC.fullmatch(value)) and bot["file"]:
        return value[: bot.start("file")] + _beside(folder, bot["file"]) + value[bot.end("file") :]
    return value


def _beside(folder: Path, name: str) -> str:
    refuse_escapes(name)
    # Path.expanduser would raise on the name of a user who does not exist.
    return str(folder / expanduser(name))  # noqa: PTH111
