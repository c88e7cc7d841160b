"""Choosing the characters that stand for tiles and events in a grid."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from string import ascii_letters, digits

EMPTY = "-"
IDEOGRAPHS = range(0x4E00, 0xA000)
"""There are many, and none combines with its neighbour or changes when text is normalised."""


def free_keys(taken: Collection[str]) -> Iterator[str]:
    return (key for key in chain(ascii_letters, digits, map(chr, IDEOGRAPHS)) if key not in taken)


def rows_of(keys: Sequence[str], width: int) -> list[str]:
    return ["".join(keys[start : start + width]) for start in range(0, len(keys), width)]
