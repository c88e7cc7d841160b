"""Checking a TOML file that somebody typed against a declared shape, with a line for each fault."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.formats.problems import Report
from tuxarena.text import UNPRINTABLE, quoted, suggestion_or_list

SINGLE_QUOTES = "put a path that has backslashes in 'single quotes'"

TYPE_HINTS = {
    r"Expected `(int|float)`, got `str`": "; write a number, with no quotes and no unit",
    r"Expected `bool`, got": "; write true or false, with no quotes",
    r"Expected `str`, got `(int|float|bool)`": '; put it in "quotes"',
}

Refine = Callable[[str, Any], Any]
"""From a key and its value, which has the right type, to the value to use. May raise."""


def typed_value(shape: type[Struct], key: str, value: Any, strict: bool = True) -> Any:
    """A value as one of the shape's fields. Unless `strict`, text can spell a number.

    Raises a TuxarenaError.
    """
    types = {field.name: field.type for field in msgspec.structs.fields(shape)}
    if isinstance(value, str) and getattr(types[key], "__origin__", None) is tuple:
        value = [value]  # One item needs no brackets.
    try:
        return msgspec.convert(value, types[key], strict=strict)
    except msgspec.ValidationError as error:
        raise TuxarenaError(str(error).replace(" | null", "")) from error


def refuse_escapes(path: str) -> None:
    r"""TOML reads "C:\temp" as holding a tab. Raises a TuxarenaError."""
    if UNPRINTABLE.search(path):
        raise TuxarenaError(f"{quoted(path)} holds a control character; {SINGLE_QUOTES}")


class TomlChecker:
    """Gathers every problem of one file in `report`."""

    def __init__(self, file: Path, text: str) -> None:
        self.report = Report(file)
        self._text = text

    def syntax_error(self, error: Exception) -> None:
        line, hint = syntax_fault(error, self._text)
        self.report.error(line, f"this is not valid TOML: {error}{hint}")

    def values(
        self,
        table: Mapping[str, Any],
        shape: type[Struct],
        refine: Refine,
        start: int = 1,
        hints: Mapping[str, str] | None = None,
    ) -> dict[str, Any]:
        """The sound values of the table that begins at `start`. `hints` are for misplaced keys."""
        values, known = {}, shape.__struct_fields__
        for key, value in table.items():
            line = self.line_of(re.escape(key), start)
            if key not in known:
                hint = (hints or {}).get(key) or suggestion_or_list(key, known)
                self.report.error(line, f"there is no key {quoted(key)} here{hint}")
                continue
            try:
                values[key] = refine(key, typed_value(shape, key, value))
            except TuxarenaError as error:
                remedies = (
                    text for fault, text in TYPE_HINTS.items() if re.match(fault, str(error))
                )
                self.report.error(line, f"{key}: {error}{next(remedies, '')}")
        return values

    def line_of(self, key_pattern: str, start: int = 1) -> int:
        """A parser keeps no positions, so look for the key from the start of its table."""
        pattern = re.compile(rf"[\s\[\"']*{key_pattern}[\s\"']*[=.\]]")
        numbered = enumerate(self._text.split("\n")[start - 1 :], start)
        return next((number for number, line in numbered if pattern.match(line)), start)


def syntax_fault(error: Exception, text: str) -> tuple[int, str]:
    """The line of a parser's error, and the tail of a message that says how to mend it."""
    lines, place = text.split("\n"), re.search(r"at line (\d+)", str(error))
    line = min(int(place[1]), len(lines)) if place else len(lines)
    return line, "" if "overwrite" in str(error) else _syntax_hint(lines[line - 1])


def _syntax_hint(line: str) -> str:
    if re.search(r"[^\S \t]", line):
        return "; the line has a space that is not a plain one, so type it again"
    if re.search(r'"[^"]*\\', line):
        return f"; {SINGLE_QUOTES}"
    if re.search(r"=\s*(true|false|yes|no|on|off)\s*(#|$)", line, re.IGNORECASE):
        return "; a switch is true or false, in small letters"
    if re.search(r"=[\s\[]*[^\s\[\"']", line):
        return '; put text in plain "quotes", and a number without its unit'
    return ""
