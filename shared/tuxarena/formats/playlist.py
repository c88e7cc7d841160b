"""The maps that a host named, and the way from them to those that they lead to."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data, OutsideDataError, inner_name, visible_files
from tuxarena.formats.levels import (
    Level,
    MapFile,
    data_folder,
    default_map,
    find_map,
    format_of,
    game_of,
    load_level,
    locate,
)
from tuxarena.text import quoted


@dataclass(frozen=True, slots=True)
class Wanted:
    """A request for a level."""

    map: str
    mode: str
    slot: int | None = None
    """Its place in the playlist. Without one, `map` is a name in the data."""


class Playlist:
    """One or more maps of one game. A folder stands for the maps in it, in order of name."""

    def __init__(self, maps: Sequence[str], mode: str | None, data: Path | None = None) -> None:
        self._prepare: Callable[[Level[Any]], Level[Any]] | None = None
        sources = (
            source for given in maps or [default_map(mode)] for source in _named(given, data)
        )
        self.maps: tuple[MapFile, ...] = tuple(sources)
        self._mode = mode
        for source in self.maps:
            self._check_game(source)

    def played_as(self, mode: str, prepare: Callable[[Level[Any]], Level[Any]]) -> "Playlist":
        """The same maps in a mode. Each level that is read goes through `prepare`."""
        other = copy(self)
        other._mode, other._prepare = mode, prepare
        return other

    @property
    def game(self) -> str:
        return self.maps[0].game

    @property
    def rotation(self) -> tuple[str, ...]:
        """The names of the maps to take turns. One map alone is no rotation."""
        return tuple(source.name for source in self.maps) if len(self.maps) > 1 else ()

    def first(self) -> Level[Any]:
        return self.read(self.maps[0], self._mode)

    def read(self, source: MapFile, mode: str | None) -> Level[Any]:
        level = load_level(source, mode)
        return self._prepare(level) if self._prepare else level

    def load(self, wanted: Wanted, current: Level[Any]) -> Level[Any]:
        """Read the level that is wanted after `current`. Raises a TuxarenaError."""
        return self.read(self.find(wanted, current), wanted.mode)

    def find(self, wanted: Wanted, current: Level[Any]) -> MapFile:
        if wanted.slot is not None:
            return self.maps[wanted.slot]
        for source in (current.source, *self.maps):
            if source.is_called(wanted.map):
                return source
        source = find_map(wanted.map, current.source.data)
        self._check_game(source)
        return source

    def _check_game(self, source: MapFile) -> None:
        if source.game != self.game:
            raise TuxarenaError(
                f"{quoted(source.name)} is a map for {source.game}, "
                f"and cannot share a room with maps for {self.game}"
            )


def hosted_by_default(mode: str | None) -> list[str]:
    """What a server plays if it names no map: the mode's own, and after it any that take turns."""
    first = default_map(mode)
    form = format_of(find_map(first, Data()).game)
    others = Data().names(*form.folders) if form.rotates else []
    return [first, *(name for name in others if name != first and name.endswith(form.suffixes))]


def _named(given: str, data: Path | None) -> list[MapFile]:
    """A folder or a map by its path, or else a map in the data, or else a folder there."""
    if Path(given).is_dir():
        if files := _maps_in(Path(given)):
            return [locate(str(file), data) for file in files]
        raise TuxarenaError(f"there are no maps in the folder {quoted(given)}")
    try:
        return [locate(given, data)]
    except TuxarenaError:
        if sources := _folder_in(data_folder(data), given):
            return sources
        raise


def _folder_in(data: Data, given: str) -> list[MapFile]:
    """A user's folder hides the bundled one of the same name."""
    with suppress(OutsideDataError):
        folder = inner_name(given)
        for root in data.roots:
            files = _maps_in(Path(str(root), folder))
            found = filter(None, (data.find(file.name, (folder,)) for file in files))
            if sources := [MapFile(game_of(each.file), data, each) for each in found]:
                return sources
    return []


def _maps_in(folder: Path) -> list[Path]:
    files = visible_files(folder, "*") if os.path.isdir(folder) else []  # noqa: PTH112 - any length
    return [file for file in files if file.suffix.lower() in format_of(game_of(file)).suffixes]
