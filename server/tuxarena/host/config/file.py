"""Reading the TOML file in which a host says what to serve."""

import re
import tomllib
from collections.abc import Mapping
from os.path import expanduser
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.formats.bot_spec import BOT_SPEC
from tuxarena.formats.files import read_text
from tuxarena.formats.problems import Report
from tuxarena.host.config.model import Config, RoomConfig, check_room_name, check_value
from tuxarena.text import UNPRINTABLE, quoted, suggestion_or_list

PATH_KEYS = ("data", "save", "record", "bans", "certificate", "key")
BACKSLASH_IN_QUOTES = re.compile(r'"[^"]*\\')
SINGLE_QUOTES = "put a path that has backslashes in 'single quotes'"


def read_config(file: Path) -> Config:
    """Read a file, whose paths count from its own folder. Raises DataError with every problem."""
    reader = _Reader(file, read_text(file).require())
    return reader.report.reading(reader.config()).require()


class _Reader:
    def __init__(self, file: Path, text: str) -> None:
        self.report = Report(file)
        self._folder = file.parent
        self._lines = text.split("\n")

    def config(self) -> Config:
        document = self._document()
        tables = document.pop("rooms", {})
        values = self._values(document, Config, 1)
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.report.error(self._line_of("rooms", 1), "declare each room as [rooms.NAME]")
            tables = {}
        return Config(**values, rooms={name: self._room(name, tables[name]) for name in tables})

    def _document(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self._lines))
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            line = int(place[1]) if place else len(self._lines)
            hint = "" if "overwrite" in str(error) else _syntax_hint(self._lines[line - 1])
            self.report.error(line, f"this is not valid TOML: {error}{hint}")
            return {}

    def _room(self, name: str, table: Mapping[str, Any]) -> RoomConfig:
        line = self._line_of(rf"rooms\s*\.\s*[\"']?{re.escape(name)}", 1)
        try:
            check_room_name(name)
        except TuxarenaError as error:
            self.report.error(line, str(error))
        return RoomConfig(**self._values(table, RoomConfig, line))

    def _values(self, table: Mapping[str, Any], shape: type[Struct], start: int) -> dict[str, Any]:
        types = {field.name: field.type for field in msgspec.structs.fields(shape)}
        values = {}
        for key, value in table.items():
            line = self._line_of(re.escape(key), start)
            if key not in types:
                self.report.error(line, f"there is no key {quoted(key)} here{_hint(key, shape)}")
                continue
            if key in ("maps", "trusted_proxies") and isinstance(value, str):
                value = [value]
            try:
                value = msgspec.convert(value, types[key])
                check_value(key, value)
                values[key] = self._placed(key, value)
            except (msgspec.ValidationError, TuxarenaError) as error:
                self.report.error(line, f"{key}: {str(error).replace(' | null', '')}")
        return values

    def _placed(self, key: str, value: Any) -> Any:
        if key in PATH_KEYS:
            return self._beside(value)
        if key == "maps":
            return tuple(map(self._beside_if_there, value))
        if key == "bot" and (bot := BOT_SPEC.fullmatch(value)) and bot["file"]:
            return value[: bot.start("file")] + self._beside(bot["file"]) + value[bot.end("file") :]
        return value

    def _beside(self, name: str) -> str:
        if UNPRINTABLE.search(name):  # TOML has read "C:\temp" as holding a tab.
            raise TuxarenaError(f"{quoted(name)} holds a control character; {SINGLE_QUOTES}")
        # Path.expanduser would raise on the name of a user who does not exist.
        return str(self._folder / expanduser(name))  # noqa: PTH111

    def _beside_if_there(self, name: str) -> str:
        path = self._beside(name)
        return path if Path(path).exists() else name

    def _line_of(self, key_pattern: str, start: int) -> int:
        """tomllib keeps no positions, so look for the key from the start of its table."""
        pattern = re.compile(rf"[\s\[\"']*{key_pattern}[\s\"']*[=.\]]")
        numbered = enumerate(self._lines[start - 1 :], start)
        return next((number for number, line in numbered if pattern.match(line)), start)


def _syntax_hint(line: str) -> str:
    if re.search(r"[^\S \t]", line):
        return "; the line has a space that is not a plain one, so type it again"
    if BACKSLASH_IN_QUOTES.search(line):
        return f"; {SINGLE_QUOTES}"
    if re.search(r"=\s*(true|false|yes|no|on|off)\s*(#|$)", line, re.IGNORECASE):
        return "; a switch is true or false, in small letters"
    if re.search(r"=[\s\[]*[^\s\[\"']", line):
        return '; put text in plain "quotes", and a number without its unit'
    return ""


def _hint(key: str, shape: type[Struct]) -> str:
    if key in RoomConfig.__struct_fields__:
        return "; put it below a [rooms.NAME] line"
    if key in Config.__struct_fields__:
        return "; put it at the top, above the first room"
    return suggestion_or_list(key, shape.__struct_fields__)
