"""A Tiled map as a level.

Its pack holds XTux text under the Tiled file's name, so a client needs to know nothing of Tiled.
"""

from collections.abc import Iterable
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from tuxarena.formats.files import Found
from tuxarena.formats.levels import Level, MapFile, load_level
from tuxarena.formats.packs import in_memory
from tuxarena.formats.problems import DataError, Problem
from tuxarena.formats.snapshots import TooLargeError, snapshot
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.importing.translation import translate


class ImportedMap:
    """A Tiled map, and the files of the XTux map that it makes."""

    def __init__(self, source: MapFile) -> None:
        """Raises a DataError."""
        self._source = source
        self._file = Path(str(source.found.file))
        try:
            with snapshot():
                self.translation = translate(self._file, source.data)
        except TooLargeError as error:
            raise Place(self._file).error(str(error)) from None
        self.text = self.translation.listing.text.encode()
        self.files = {source.found.name: self.text, **self.translation.files}

    def found_in(self, folder: Traversable) -> MapFile:
        """The XTux map, given a folder that holds its `files`. The user's data is behind it."""
        name, data = self._source.found.name, self._source.data
        found = Found(name, folder / name)
        return MapFile(self._source.game, replace(data, roots=(folder, *data.roots)), found)

    def located(self, problems: Iterable[Problem], as_text: MapFile) -> tuple[Problem, ...]:
        """The problems of the XTux map, each at its place in the Tiled file."""
        text, listing = str(as_text.found.file), self.translation.listing
        return tuple(listing.located(each) if each.file == text else each for each in problems)

    def load(self, mode: str | None = None) -> Level[Any]:
        try:
            as_text = self.found_in(in_memory(self.files))
            level = load_level(as_text, mode)
        except DataError as error:
            raise DataError(self.located(error.problems, as_text)) from None
        except TooLargeError as error:
            raise Place(self._file).error(str(error)) from None
        return replace(
            level,
            source=self._source,
            files={**level.files, **self.translation.sources, self._source.found.name: self._file},
            warnings=self.translation.warnings + self.located(level.warnings, as_text),
        )
