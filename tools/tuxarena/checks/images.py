"""Decoding the images of any game, to see whether they can be drawn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from tuxarena.formats.problems import Problem, Reading
from tuxarena.scene.images import read_image


@cache
def measure(path: str) -> Reading[tuple[int, int]]:
    """An image's size. The maps of a folder share their images, so each is decoded once."""
    reading = read_image(Path(path))
    return Reading(reading.value.size if reading.value else None, reading.problems)


def broken_images(files: Iterable[Traversable]) -> Iterator[Problem]:
    """Warnings only, since the game draws a placeholder and goes on."""
    for file in files:
        yield from (replace(problem, severity="warning") for problem in measure(str(file)).problems)
