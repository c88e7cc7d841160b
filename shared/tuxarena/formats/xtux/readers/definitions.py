"""Working out every key of each type, from its own lines, `extends bundled` and `like`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import or_

from tuxarena.formats.problems import Report
from tuxarena.formats.snapshots import MAX_FILE_BYTES
from tuxarena.formats.xtux.readers.blocks import (
    MAX_BLOCKS,
    Block,
    Key,
    Settings,
    read_settings,
    split_blocks,
)
from tuxarena.formats.xtux.readers.bundled import TypeNames, bundled_blocks
from tuxarena.formats.xtux.readers.lines import first_word
from tuxarena.formats.xtux.readers.text import Lines
from tuxarena.text import nearest, quoted

EXTENDS = "extends bundled"
LIKE = "like"

Merge = Callable[[Settings, Settings], Settings]
"""Makes a type's settings out of those that it inherits and its own."""


@dataclass(frozen=True, slots=True)
class Definition:
    """Every line number is one of the author's file, so that problems can name it.

    What is inherited has the line that brought it in: the `like`, the `[NAME]` or the `extends`.
    """

    name: str
    line: int
    settings: Settings


@dataclass(frozen=True, slots=True)
class Definitions:
    """The types of a file, in order."""

    types: list[Definition]
    spelled_out: bytes | None
    """The file with every key written out, unless it is so already. Old clients need that."""


def read_definitions(
    lines: Lines, file_name: str, keys: Mapping[str, Key], report: Report, merge: Merge = or_
) -> Definitions:
    """`file_name` is that of the bundled file of this sort."""
    preamble, blocks = split_blocks(lines, report)
    extends_on = _line_of_extends(preamble, report)
    bundled = _bundled(file_name, keys, extends_on, report) if extends_on else {}
    own_keys = {**keys, LIKE: Key(lambda text, key: first_word(text)[0].strip("[]").upper())}
    own = {block.name: _as_written(block, own_keys, report) for block in blocks}
    names = bundled | own
    if len(names) > MAX_BLOCKS:
        report.error(1, f"with the bundled ones, the names are over the limit of {MAX_BLOCKS:,}")
    done = dict(bundled)
    for definition, parent in _parents_first(own, TypeNames("type", names, file_name), report):
        settings = dict(definition.settings)
        line = settings.pop(LIKE).line if LIKE in settings else definition.line
        inherited = _on_line(done[parent].settings, line) if parent in done else {}
        done[definition.name] = Definition(
            definition.name, definition.line, merge(inherited, settings)
        )
    types = [done[name] for name in names]
    return Definitions(types, None if done == own else _spell_out(types, report))


def _as_written(block: Block, keys: Mapping[str, Key], report: Report) -> Definition:
    return Definition(block.name, block.line, read_settings(block, keys, report))


def _on_line(settings: Settings, line: int) -> Settings:
    return {field: setting._replace(line=line) for field, setting in settings.items()}


def _line_of_extends(preamble: Lines, report: Report) -> int | None:
    """Any other line before the first [NAME] is reported."""
    found = None
    for line in preamble.meaningful():
        words = " ".join(line.text.partition("#")[0].lower().split(maxsplit=2))
        if words == EXTENDS:
            found = line.number
        elif words.startswith("extend") or nearest(words, [EXTENDS]):
            report.warning(line.number, f"line skipped: write it as {quoted(EXTENDS)}")
        else:
            report.warning(line.number, "line skipped: put a [NAME] line before the first key")
    return found


def _bundled(
    file_name: str, keys: Mapping[str, Key], line: int, report: Report
) -> dict[str, Definition]:
    """They may name what the author's other file has replaced."""
    types, theirs = {}, Report(file_name)
    for name, block in bundled_blocks(file_name).items():
        types[name] = Definition(name, line, _on_line(read_settings(block, keys, theirs), line))
    for problem in islice(theirs.problems, 1):
        report.warning(line, f"in the bundled {file_name}, {problem.message}")
    return types


def _parents_first(
    own: dict[str, Definition], known: TypeNames, report: Report
) -> Iterator[tuple[Definition, str]]:
    """Each with the name of the type that it starts from, which without a `like` is its own."""
    waiting = dict(own)
    for name in own:
        chain: dict[str, str] = {}
        while name in waiting:
            like = waiting.pop(name).settings.get(LIKE)
            parent = like.value if like else name
            if like and (parent in chain or parent not in known.names):
                fault = f"{quoted(parent)} is itself like {quoted(name)}; remove one of the two"
                fault = fault if parent in chain else known.no_such(parent)
                report.warning(like.line, f"line skipped: {fault}")
                parent = name
            chain[name] = parent
            name = parent
        yield from ((own[child], parent) for child, parent in reversed(chain.items()))


def _spell_out(types: list[Definition], report: Report) -> bytes | None:
    text = bytearray()
    for each in types:
        lines = (f"[{each.name}]", *(setting.text for setting in each.settings.values()), "")
        text += "\n".join(lines).encode()
        if len(text) > MAX_FILE_BYTES:
            report.error(
                each.line,
                f"with what its types inherit, the file is over the limit of "
                f"{MAX_FILE_BYTES >> 20} MiB; make it smaller",
            )
            return None
    return bytes(text)
