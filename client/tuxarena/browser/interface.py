"""What a digest needs of a game. Each `browser.<game>` has a function `contents(level)`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pygame import Surface

from tuxarena.scene import Colour

Picture = Surface | bytes
"""Bytes are a PNG file, and are sent as they are."""


@dataclass(frozen=True, slots=True)
class Contents:
    """A game's share of a digest."""

    data: object = None
    """Anything that msgspec can write as JSON. The page has it as `digest.data`."""
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    """Those that the first frame waits for, by name."""
    later_pictures: Mapping[str, Picture] = field(default_factory=dict)
    """Those that arrive during play, the most needed first."""


def css_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
