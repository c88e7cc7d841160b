"""A map's TEXT. Maps lay strings over one another, so each must be as wide as XTux drew it."""

import re
from collections.abc import Iterator, Mapping

from tuxarena.formats.xtux.maps import FloorText
from tuxarena.scene import Box
from tuxarena.scene.images import colour_named
from tuxarena.scene.things import Rectangle, Text

ASCENT = 0.8
"""From the top of a Text to its baseline, as a share of its size."""
PHRASE = re.compile(r"\S+(?: \S+)*")


class FontMetrics:
    """The measures in px of one of X11's bitmap Helvetica fonts."""

    def __init__(self, size: int, line_height: int, letters_by_width: Mapping[int, str]) -> None:
        self.size = size
        self.line_height = line_height
        self._widths = {each: px for px, letters in letters_by_width.items() for each in letters}

    def width_of(self, words: str) -> int:
        """A letter that is not listed is as wide as 0."""
        return sum(self._widths.get(letter, self._widths["0"]) for letter in words)


REGULAR = FontMetrics(
    18,
    21,
    {3: "'", 4: "`ijl|", 5: ' ",./:;[\\]', 6: "!()Ifrt{}", 7: "*-", 9: "^aksz", 10: "0"}
    | {11: "=EFbdgopq", 12: "APRTZ", 13: "&BDHKNSUX", 14: "CGVYmw", 15: "OQ", 16: "%M", 18: "@W"},
)
SMALL_BOLD = FontMetrics(
    14,
    16,
    {4: " !',./I\\fijl|", 5: "()-:;[]`t", 6: "*rz{}", 7: '"x', 8: "0", 9: "#+=?EFXZbdghnopqu~"}
    | {10: "ABHKPSVYw", 11: "&CDGNRU", 12: "OQm", 13: "%M", 14: "@W"},
)
LARGE_BOLD = FontMetrics(
    24,
    27,
    {6: " '", 7: "!,.:;Iijl|", 8: "()-/[\\]`", 9: '"ft', 10: "*r{}", 13: "0", 14: "#=>J^_aekov~"}
    | {15: "+<?FLTbdghnpquy", 16: "EZ", 17: "PRSY", 18: "&ABCKVX", 19: "DGHNOQUw", 21: "m"}
    | {22: "%", 23: "MW", 24: "@"},
)
FONTS = {1: REGULAR, 2: SMALL_BOLD}


def phrases(line: FloorText) -> Iterator[tuple[Box, Text | Rectangle]]:
    """The parts of a line that lie between runs of spaces, each with the box that it covers."""
    font = FONTS.get(line.font, LARGE_BOLD)
    colour = colour_named(line.colour) or (255, 255, 255)
    baseline = line.y + font.line_height
    top = baseline - round(font.size * ASCENT)
    left, measured = line.x, 0
    for phrase in PHRASE.finditer(line.words):
        left += font.width_of(line.words[measured : phrase.start()])
        measured = phrase.start()
        box = Box(left, top, font.width_of(phrase[0]), font.line_height)
        if phrase[0].strip("_"):
            yield box, Text(phrase[0], box[:2], colour, font.size, "topleft", width=box.width)
        else:
            # As characters, an underline would replace the words above it in a terminal.
            yield box, Rectangle(Box(left, baseline + 2, box.width, 1), colour)
