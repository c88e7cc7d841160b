"""The maps that a host named, and the way from them to those that they lead to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import visible_files
from tuxarena.formats.levels import (
    Level,
    MapFile,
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
        names = [name for given in maps for name in _expanded(given)] or [default_map(mode)]
        self.maps: tuple[MapFile, ...] = tuple(locate(name, data) for name in names)
        self._mode = mode
        for source in self.maps:
            self._check_game(source)

    @property
    def game(self) -> str:
        return self.maps[0].game

    @property
    def rotation(self) -> tuple[str, ...]:
        """The names of the maps to take turns. One map alone is no rotation."""
        return tuple(source.name for source in self.maps) if len(self.maps) > 1 else ()

    def first(self) -> Level[Any]:
        return load_level(self.maps[0], self._mode)

    def load(self, wanted: Wanted, current: Level[Any]) -> Level[Any]:
        """Read the level that is wanted after `current`. Raises a TuxarenaError."""
        return load_level(self.find(wanted, current), wanted.mode)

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


def _expanded(given: str) -> Iterator[str]:
    folder = Path(given)
    if not folder.is_dir():
        yield given
        return
    files = visible_files(folder, "*")
    maps = [file for file in files if file.suffix.lower() in format_of(game_of(file)).suffixes]
    if not maps:
        raise TuxarenaError(f"there are no maps in the folder {quoted(given)}")
    yield from map(str, maps)
