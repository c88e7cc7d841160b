"""A map's TEXT. Maps lay strings over one another, so each must be as wide as Helvetica has it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tuxarena.formats.xtux.maps import FloorText
from tuxarena.scene import Box, Rectangle, Text
from tuxarena.scene.images import colour_named

LINE_HEIGHT = 1.2
ASCENT = 0.8
"""From the top of a Text to its baseline, as a share of its size."""
PHRASE = re.compile(r"_+(?!\S)|\S+(?: \S+)*")


def _by_letter(letters_by_width: dict[int, str]) -> dict[str, int]:
    return {letter: width for width, letters in letters_by_width.items() for letter in letters}


# Widths in thousandths of the size. Any letter that is not listed is as wide as a digit.
DIGIT_WIDTH = 556
REGULAR = _by_letter(
    {222: "'`ijl", 260: "|", 278: " !,./:;I[\\]ft", 333: "()-r{}", 355: '"', 389: "*", 469: "^"}
    | {500: "Jcksvxyz", 584: "+<=>~", 611: "FTZ", 667: "&ABEKPSVXY", 722: "CDHNRUw"}
    | {778: "GOQ", 833: "Mm", 889: "%", 944: "W", 1015: "@"}
)
BOLD = _by_letter(
    {278: " ',./I\\`ijl|", 333: "!()-:;[]ft", 389: "*r{}", 474: '"', 500: "z", 584: "+<=>^~"}
    | {611: "?FLTZbdghnopqu", 667: "EPSVXY", 722: "&ABCDHKNRU", 778: "GOQw", 833: "M"}
    | {889: "%m", 944: "W", 975: "@"}
)


class Face(NamedTuple):
    size: int
    bold: bool

    def width_of(self, words: str) -> int:
        """Each letter takes a whole number of px, as in XTux's bitmap fonts."""
        widths = BOLD if self.bold else REGULAR
        return sum(round(widths.get(letter, DIGIT_WIDTH) * self.size / 1000) for letter in words)


FACES = {1: Face(18, bold=False), 2: Face(14, bold=True)}
HEADLINE = Face(24, bold=True)


def phrases(line: FloorText) -> Iterator[tuple[Box, Text | Rectangle]]:
    """The parts of a line that lie between runs of spaces, each with the box that it covers."""
    face = FACES.get(line.font, HEADLINE)
    colour = colour_named(line.colour) or (255, 255, 255)
    baseline = line.y + round(face.size * LINE_HEIGHT)
    top = baseline - round(face.size * ASCENT)
    left, measured = line.x, 0
    for phrase in PHRASE.finditer(line.words):
        left += face.width_of(line.words[measured : phrase.start()])
        measured = phrase.start()
        box = Box(left, top, face.width_of(phrase[0]), face.size * LINE_HEIGHT)
        if phrase[0].strip("_"):
            yield box, Text(phrase[0], box[:2], colour, face.size, "topleft", width=box.width)
        else:
            # As characters, an underline would replace the words above it in a terminal.
            yield box, Rectangle(Box(left, baseline + 2, box.width, 1), colour)
