"""What all of XTux's files have in common: numbered lines, numbers and names."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from enum import Enum
from importlib.resources.abc import Traversable
from typing import TypeVar

from tuxarena.formats.files import read_text
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.readers.text import Line, Lines
from tuxarena.text import quoted, suggestion, suggestion_or_list

MAX_NUMBER = 1_000_000
MAX_PROBLEMS = 1000
LONGEST_LIST = 12
MOST_COMPARED_LETTERS = 200_000
NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)")
IMAGE_NAME = re.compile(r"([^.]*\.(?:png|xpm)(?!\S)|\S*)", re.IGNORECASE)

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


class BadLineError(Exception):
    """Why one line cannot be used."""


class UnknownNameError(BadLineError):
    """Its message comes from `no_such`."""


class Names:
    """Names that a file defines. Near ones are offered only until that has cost too much."""

    def __init__(self, what: str, names: Collection[str]) -> None:
        self.what, self.names = what, names
        self._offers_left = MOST_COMPARED_LETTERS // (1 + sum(map(len, names)))

    def no_such(self, name: str) -> str:
        self._offers_left -= 1
        return no_such(self.what, name, self.names if self._offers_left >= 0 else ())


class _TooManyProblemsError(Exception):
    pass


class _BoundedReport(Report):
    """Gives up on a file that is nothing but faults, each of which takes time to describe."""

    def error(self, line: int, message: str) -> None:
        self._stop_at_limit(line)
        super().error(line, message)

    def warning(self, line: int, message: str) -> None:
        self._stop_at_limit(line)
        super().warning(line, message)

    def _stop_at_limit(self, line: int) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            super().error(line, f"stopped after {MAX_PROBLEMS:,} problems; correct those first")
            raise _TooManyProblemsError


def reported(file: Traversable, work: Callable[[Report], T | None]) -> Reading[T]:
    """What `work` makes of a file, and at most MAX_PROBLEMS of the problems that it meets."""
    report: Report = _BoundedReport(file)
    try:
        return report.reading(work(report))
    except _TooManyProblemsError:
        return report.reading(None)
    except MemoryError:
        pass  # what `work` built is freed only once the exception is
    report = Report(file)
    report.error(1, "the file needs more memory than there is; make it smaller")
    return report.reading(None)


def read_lines(file: Traversable, parse: Callable[[Lines, Report], T | None]) -> Reading[T]:
    """What `parse` makes of a file's lines, with the problems in the order of the file."""
    text = read_text(file)
    if text.value is None:
        return Reading(None, text.problems)
    lines = Lines.of(text.value)
    reading = reported(file, lambda report: parse(lines, report))
    return Reading(reading.value, tuple(sorted(reading.problems, key=lambda found: found.line)))


@contextmanager
def skipping_if_bad(line: Line, report: Report) -> Iterator[None]:
    try:
        yield
    except BadLineError as error:
        report.warning(line.number, f"line skipped: {error}")


def first_word(text: str) -> tuple[str, str]:
    """The first word and the rest, either of which may be empty."""
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest.rstrip()


def first_image(text: str) -> tuple[str, str]:
    """As `first_word`, but a name that ends in .png or .xpm may hold spaces."""
    _, name, rest = IMAGE_NAME.split(text.strip(), maxsplit=1)
    return name, rest.lstrip()


def number(word: str, what: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> float:
    if not NUMBER.fullmatch(word):
        found = f"not {quoted(word)}" if word else "and is missing"
        raise BadLineError(f"{what} must be a number, {found}")
    if not least <= float(word) <= most:
        raise BadLineError(f"{what} must be from {least:,} to {most:,}, not {quoted(word)}")
    return float(word)


def whole(word: str, what: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    value = number(word, what, least, most)
    if not value.is_integer():
        raise BadLineError(f"{what} must be a whole number, not {quoted(word)}")
    return int(value)


def member(choices: type[E], word: str, what: str) -> E:
    """The member of that name, in any letter case."""
    if word.upper() not in choices.__members__:
        raise UnknownNameError(no_such(what, word, choices.__members__))
    return choices[word.upper()]


def no_such(what: str, name: str, valid: Collection[str]) -> str:
    """Says that a name is unknown, and offers the nearest valid one or else a short list."""
    remedy = suggestion_or_list if 0 < len(valid) <= LONGEST_LIST else suggestion
    return f"there is no {what} {quoted(name)}{remedy(name, valid)}"
