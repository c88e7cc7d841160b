"""The syntax that `entities` and `weapons` share: `[NAME]`, and then a key and a value a line."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.readers.lines import (
    MAX_NUMBER,
    BadLineError,
    Names,
    UnknownNameError,
    first_image,
    first_word,
    member,
    no_such,
    number,
    whole,
)
from tuxarena.formats.xtux.readers.text import Lines
from tuxarena.text import counted, quoted

MAX_BLOCKS = 1024
BRACKETED = re.compile(r"^[^\S\n]*+\[.*\n", re.MULTILINE)
OPENING = re.compile(r"\s*\[\s*([^\s\[\]]+)\s*\]")
MISPLACED_EXTENDS = "'extends bundled' goes before the first [NAME]; in a type, write 'like NAME'"

Parser = Callable[[str, str], object]
"""Takes the text of a value and the name of its key."""


class Key(NamedTuple):
    parse: Parser
    field: str = ""
    """Where its value goes, if that is not named after the key."""


class _BadTextError(BadLineError):
    pass


@dataclass(slots=True)
class Block:
    name: str
    line: int
    settings: Lines


class Setting(NamedTuple):
    value: Any
    line: int
    text: str
    """The key and the value, as written."""


Settings = dict[str, Setting]
"""By field."""


def split_blocks(lines: Lines, report: Report) -> tuple[Lines, list[Block]]:
    """What precedes the blocks, and those, named in upper case. Of two alike, the first counts."""
    blocks: dict[str, Block] = {}
    block = preamble = Block("", 0, lines)
    for line in lines.matching(BRACKETED):
        block.settings = block.settings.before(line)
        if opening := OPENING.match(line.text):
            block = Block(opening[1].upper(), line.number, lines.after(line))
            if (first := blocks.setdefault(block.name, block)) is not block:
                report.warning(
                    line.number,
                    f"block skipped: line {first.line} has {quoted(block.name)} too; rename one",
                )
            if len(blocks) > MAX_BLOCKS:
                report.error(line.number, f"a file may define {MAX_BLOCKS:,} names at most")
                return preamble.settings, []
            if rest := line.text[opening.end() :].partition("#")[0].strip():
                report.warning(line.number, f"{quoted(rest)} is ignored; give it a line of its own")
        else:
            report.error(line.number, "write a name as one word in brackets, such as [TUX]")
            block = Block("", line.number, lines.after(line))
    return preamble.settings, list(blocks.values())


def read_settings(block: Block, keys: Mapping[str, Key], report: Report) -> Settings:
    """A block's values. An unknown name is a warning, and a bad number an error."""
    settings = {}
    for line in block.settings.meaningful():
        written, text = first_word(line.text)
        name = written.lower()
        try:
            if name == "extends":
                raise _BadTextError(MISPLACED_EXTENDS)
            if name not in keys:
                raise UnknownNameError(no_such("key", written, keys))
            key = keys[name]
            settings[key.field or name] = Setting(key.parse(text, name), line.number, line.text)
        except (UnknownNameError, _BadTextError) as error:
            report.warning(line.number, f"line skipped: {error}")
        except BadLineError as error:
            report.error(line.number, str(error))
    return settings


def between(least: int, most: int = MAX_NUMBER) -> Parser:
    return lambda text, key: whole(first_word(text)[0], key, least, most)


count = between(0)
signed = between(-MAX_NUMBER)


def fraction(text: str, key: str) -> float:
    return number(first_word(text)[0], key)


def switch(text: str, key: str) -> bool:
    return signed(text, key) != 0


def file_name(text: str, key: str) -> str | None:
    return first_image(text)[0] or None


def one_of(choices: type[Enum]) -> Parser:
    return lambda text, key: member(choices, first_word(text)[0], key)


def name_of(known: Names | None) -> Parser:
    """A name from the other file, or NONE. Without `known`, any is taken."""

    def parse(text: str, key: str) -> str | None:
        name = first_word(text)[0].upper()
        if name in ("", "NONE"):
            return None
        if known is not None and name not in known.names:
            raise UnknownNameError(known.no_such(name))
        return name

    return parse


def sentence(names: int | None = None) -> Parser:
    """The rest of the line, which must leave room for so many players' names if that is given."""

    def parse(text: str, key: str) -> str | None:
        if names is not None and text.count("%s") != names:
            raise _BadTextError(f"{key} needs %s in exactly {counted(names, 'place')}")
        return text or None

    return parse
