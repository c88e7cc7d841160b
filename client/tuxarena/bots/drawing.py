"""From what a bot asks to draw to shapes that are fit to record."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec

from tuxarena.protocol.drawings import LONGEST_TEXT, MAX_SHAPES, AnyShape, Drawing
from tuxarena.text import printable


def spot_of(place: Any) -> tuple[float, float]:
    """Of a point `(x, y)`, or of anything that has a `centre`."""
    x, y = getattr(place, "centre", place)
    return float(x), float(y)


def drawing_of(requests: Iterable[Mapping[str, object]]) -> Drawing:
    """A shape that makes no sense is left out, since a drawing should cost nobody a game."""
    shapes: list[AnyShape] = []
    for fields in islice(requests, MAX_SHAPES):
        if "text" in fields:
            fields = {**fields, "text": printable(str(fields["text"]))[:LONGEST_TEXT]}
        with suppress(msgspec.ValidationError, UnicodeError):
            shapes.append(msgspec.convert(fields, AnyShape))
    return tuple(shapes)
