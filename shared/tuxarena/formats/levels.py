"""From a map's name or path to a level that is ready to play, whatever its game."""

import os
import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Generic, TypeVar

from tuxarena.catalog import GAMES, part
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, GIVEN, Data, Found, Lookup, similar_file
from tuxarena.formats.misnamed import Misnamed
from tuxarena.formats.packs import Pack, make_pack
from tuxarena.formats.problems import Problem, Reading
from tuxarena.formats.snapshots import snapshot
from tuxarena.text import quoted

Content = TypeVar("Content")
UNPACKABLE = re.compile(r"[\\\ud800-\udfff]")
"""What a name in a pack cannot hold. The surrogates stand for bytes that are not UTF-8."""


@dataclass(frozen=True, slots=True)
class MapFormat(Generic[Content]):
    """How one game's maps are found and read. Each `formats.<game>` has one, called FORMAT."""

    default_maps: Mapping[str, str]
    """The bundled map for each mode. The first mode is the default."""
    folders: tuple[str, ...]
    """Where in the data its maps lie."""
    suffixes: tuple[str, ...]
    recognises: Callable[[Traversable], bool]
    """Whether a file, even a broken one, is meant for this game."""
    read: Callable[[Lookup, Found, str], Reading[Content]]
    """Reads a map in a mode, finding through the lookup every file that a client will need."""
    companions: tuple[str, ...] = ()
    """Patterns for the names of its other files, which `check` also looks for in a folder."""
    rotates: bool = False
    """Whether its bundled maps take turns on a server that names none."""
    load_foreign: Callable[["MapFile", str], "Level[Content] | None"] | None = None
    """Loads a map that is in another program's format, and gives None for any other."""


@dataclass(frozen=True, slots=True)
class MapFile:
    """A map that has been found, and the data that goes with it."""

    game: str
    data: Data
    found: Found

    @property
    def name(self) -> str:
        return posixpath.basename(self.found.name)

    def is_called(self, name: str) -> bool:
        """With or without its extension."""
        return name in (self.name, posixpath.splitext(self.name)[0])


@dataclass(frozen=True, slots=True)
class PackedLevel:
    """All that it takes to read a level again, with no files at hand."""

    pack: Pack
    game: str
    entry: str
    mode: str

    @property
    def path(self) -> str:
        """What tells it from any other, in a URL."""
        return f"{self.game}/{self.pack.sha256}/{self.mode}/{self.entry}"


@dataclass(frozen=True, slots=True)
class Level(Generic[Content]):
    """A map read in one mode, with everything that it needs."""

    source: MapFile
    mode: str
    content: Content = field(repr=False)
    pack: Pack
    files: Mapping[str, Traversable] = field(repr=False)
    warnings: tuple[Problem, ...] = ()

    @property
    def game(self) -> str:
        return self.source.game

    @property
    def map(self) -> str:
        return self.source.name

    @property
    def packed(self) -> PackedLevel:
        return PackedLevel(self.pack, self.game, self.source.found.name, self.mode)


def format_of(game: str) -> MapFormat[Any]:
    found: MapFormat[Any] = part("formats", game, "FORMAT")
    return found


def game_of(file: Traversable) -> str:
    """The game that a file is meant for. The first game takes what none recognises."""
    return next((game for game in GAMES if format_of(game).recognises(file)), GAMES[0])


def default_map(mode: str | None) -> str:
    """The bundled map for a mode, in any letter case."""
    known: list[str] = []
    for form in map(format_of, GAMES):
        wanted = (mode or next(iter(form.default_maps))).upper()
        if wanted in form.default_maps:
            return form.default_maps[wanted]
        known += form.default_maps
    raise _no_such_mode(mode or "", known)


def folder_of(map: Path) -> Path:
    """A map's data folder, unless `--data` names another."""
    parent = map.parent.resolve()
    if parent.name != "maps":
        return map.parent
    if not map.is_absolute():  # Problems are to name their files as the user would.
        with suppress(ValueError):  # On Windows, a mapped drive resolves to another drive.
            return Path(os.path.relpath(parent.parent))
    return parent.parent


def data_folder(folder: Path | None) -> Data:
    """A user's data folder, if there is one, and behind it the bundled data."""
    if folder is None:
        return Data()
    if not folder.is_dir():
        raise TuxarenaError(f"there is no data folder {quoted(str(folder))}")
    return Data((folder, BUNDLED))


def locate(map: str, folder: Path | None = None) -> MapFile:
    """Find a map as its host names it: by a path, or by a name in the data."""
    path = Path(map)
    if path.is_file():
        return _at_path(path, folder)
    try:
        if path.is_absolute() or ".." in path.parts:
            raise TuxarenaError(f"there is no map file {quoted(map)}")
        return find_map(map, data_folder(folder))
    except TuxarenaError:
        _refuse_if_misnamed(map, Misnamed(Data((path.parent,))).advice(path.name))
        raise


def find_map(name: str, data: Data) -> MapFile:
    """Find a map by its name in the data, with or without its extension, and nowhere else."""
    known: list[str] = []
    for form in map(format_of, GAMES):
        for suffix in ("", *form.suffixes):
            if found := data.find(name + suffix, form.folders):
                return MapFile(game_of(found.file), data, found)
        known += (n for n in data.names(*form.folders) if n.lower().endswith(form.suffixes))
    misnamed = Misnamed(data)
    for form in map(format_of, GAMES):
        for suffix in ("", *form.suffixes):
            _refuse_if_misnamed(name, misnamed.advice(name + suffix, form.folders))
    raise TuxarenaError(f"there is no map called {quoted(name)}{similar_file(name, known)}")


def _refuse_if_misnamed(map: str, advice: str | None) -> None:
    if advice:
        raise TuxarenaError(f"there is no map called {quoted(map)}; {advice}")


def _at_path(path: Path, folder: Path | None) -> MapFile:
    parent, folder = path.parent.resolve(), folder or folder_of(path)
    data = data_folder(folder)
    if parent.is_relative_to(folder.resolve()):
        name = (parent / path.name).relative_to(folder.resolve()).as_posix()
    else:
        data, name = Data(data.roots, given=path.parent), f"{GIVEN}/{path.name}"
    if UNPACKABLE.search(name):
        raise TuxarenaError(f"rename {quoted(str(path))}: use UTF-8, and no backslash")
    return MapFile(game_of(path), data, Found(name, path))


def mode_of(game: str, mode: str | None) -> str:
    """A mode's proper name. A game with a single mode is played in it, whatever is asked."""
    modes = list(format_of(game).default_maps)
    if mode is None or len(modes) == 1:
        return modes[0]
    if mode.upper() not in modes:
        raise _no_such_mode(mode, modes)
    return mode.upper()


def unfit_mode(game: str, mode: str | None) -> str | None:
    """What to say of a mode that is another game's, and so will have no effect."""
    if mode and (played := mode_of(game, mode)) != mode.upper():
        return f"{game} has no mode but {played}"
    return None


def _no_such_mode(mode: str, modes: list[str]) -> TuxarenaError:
    return TuxarenaError(f"there is no mode {quoted(mode)}; choose from {', '.join(modes)}")


def load_level(source: MapFile, mode: str | None = None, pack: Pack | None = None) -> Level[Any]:
    """Read a map and pack its files, unless they came from `pack`. Raises a TuxarenaError."""
    mode = mode_of(source.game, mode)
    form, lookup = format_of(source.game), Lookup(source.data)
    with snapshot():
        if level := form.load_foreign and form.load_foreign(source, mode):
            return level
        reading = form.read(lookup, lookup.use(source.found), mode)
        content = reading.require()
        pack = pack or make_pack(lookup.used, lookup.rewritten)
    return Level(source, mode, content, pack, lookup.used, reading.problems)


def unpack_level(pack: Pack, game: str, entry: str, mode: str) -> Level[Any]:
    """Read a level from its pack alone. `entry` is the map's name inside it."""
    data = pack.open()
    found = data.find(entry)
    if found is None:
        raise TuxarenaError(f"the level's pack does not hold its map, {quoted(entry)}")
    return load_level(MapFile(game, data, found), mode, pack)
