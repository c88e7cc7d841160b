"""A file's lines, made one at a time: a list of millions would take a hundred times its size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

PIECE = 2**16
"""The characters for one call into C, during which no other thread runs."""
ANY = re.compile(r"^.*\n", re.MULTILINE)
NOT_BLANK = re.compile(r"^[^\S\n]*+\S.*\n", re.MULTILINE)
MEANINGFUL = re.compile(r"^[^\S\n]*+[^\s#].*\n", re.MULTILINE)
MANY_MARKS = re.compile(r"[^\0-\x7f\w\s]{64}\N{COMBINING LONG SOLIDUS OVERLAY}?")
"""Takes in symbols too, and so the one mark that composes with those."""


class Line(NamedTuple):
    number: int
    text: str
    start: int = 0
    """Its place in the text of the file."""


@dataclass(slots=True)
class Lines:
    """Consecutive lines of a text in which every line ends with a line feed."""

    text: str
    start: int
    end: int
    first_number: int

    @classmethod
    def of(cls, text: str) -> "Lines":
        """With accents composed, since a letter has to be one character to be one cell."""
        text = text if text.endswith("\n") else text + "\n"
        if not text.isascii():
            text = "".join(_composed(text[a:b]) for a, b in _pieces(text, 0, len(text)))
        return cls(text, 0, len(text), 1)

    def __iter__(self) -> Iterator[Line]:
        return self.matching(ANY)

    def meaningful(self) -> Iterator[Line]:
        """Those that are neither blank nor comments."""
        return self.matching(MEANINGFUL)

    def matching(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        """The pattern must match a whole line, with its line feed, and only ANY a blank one."""
        text, number = self.text, self.first_number
        for place, end in _pieces(text, self.start, self.end):
            counted = place
            blank = pattern is not ANY and text[place:end].isspace()
            for found in () if blank else pattern.finditer(text, place, end):
                number += text.count("\n", counted, found.start())
                counted = found.start()
                yield Line(number, text[counted : found.end() - 1], counted)
            number += text.count("\n", counted, end)

    def after(self, line: Line) -> "Lines":
        return Lines(self.text, line.start + len(line.text) + 1, self.end, line.number + 1)

    def before(self, line: Line) -> "Lines":
        return Lines(self.text, self.start, line.start, self.first_number)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        cut = text.find("\n", start + PIECE, end) + 1 or end
        yield start, cut
        start = cut


def _composed(text: str) -> str:
    """Python sorts a run of marks in quadratic time, so one longer than any script's is cut up."""
    cuts = (0, *(run.end() for run in MANY_MARKS.finditer(text)), len(text))
    return "".join(normalize("NFC", text[start:end]) for start, end in pairwise(cuts))
