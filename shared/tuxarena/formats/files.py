"""Finding files inside the data folders, never outside them, and reading them within bounds."""

import os
import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from itertools import product
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from tuxarena.errors import TuxarenaError
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.snapshots import MAX_FILE_BYTES, content_of
from tuxarena.text import nearest, offer, quoted

LONGEST_PATH = 4096
PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED: Traversable = (PACKAGE if (PACKAGE / "data").is_dir() else PACKAGE.parents[1]) / "data"
"""A wheel has it inside the package, and a clone at its top."""
GIVEN = "_given"
"""Stands for the folder of a map that was named by a path outside the data folders."""


class OutsideDataError(TuxarenaError):
    """A name that would lead out of the data folders."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"{quoted(name)} leads outside the data folder; "
            "put the file inside it and give its name from there"
        )


@dataclass(frozen=True, slots=True)
class Found:
    """A file, and its name from the top of the data, which is also its name in a pack."""

    name: str
    file: Traversable


Seen = dict[tuple[int, str], Found | None]
"""What was at a name under a root when it was first looked for."""


@dataclass(frozen=True, slots=True)
class Data:
    """The folders in which files are looked up, in order."""

    roots: tuple[Traversable, ...] = (BUNDLED,)
    given: Path | None = None

    def find(self, name: str, folders: tuple[str, ...] = ("",)) -> Found | None:
        """The first such file in any of the folders. Raises OutsideDataError."""
        return self.find_again(name, folders, {})

    def find_again(self, name: str, folders: tuple[str, ...], seen: Seen) -> Found | None:
        """As `find`, but a place that has been `seen` before keeps its answer."""
        inner = inner_name(name)
        if len(inner) > LONGEST_PATH:
            return None
        # An accent is one character or two, depending on the system that named the file.
        spellings = dict.fromkeys((inner, normalize("NFC", inner), normalize("NFD", inner)))
        for root, folder, spelling in product(self.roots, folders, spellings):
            full = posixpath.join(folder, spelling)
            if (key := (id(root), full)) not in seen:
                file = self._at(root, full)
                seen[key] = Found(full, file) if file is not None and file.is_file() else None
            if found := seen[key]:
                return found
        return None

    def names(self, *folders: str) -> list[str]:
        """The names of the files that lie directly in any of the folders, sorted."""
        places = (self._at(root, folder) for root in self.roots for folder in folders)
        existing = (place for place in places if place is not None and place.is_dir())
        return sorted({f.name for place in existing for f in place.iterdir() if f.is_file()})

    def _at(self, root: Traversable, name: str) -> Traversable | None:
        parts = name.split("/") if name else []
        if self.given is not None and parts[:1] == [GIVEN]:
            root, parts = self.given, parts[1:]
        if not isinstance(root, Path):
            return root.joinpath(*parts) if parts else root
        # Most places are absent, and making a Path takes longer than finding that out.
        # Unlike Path's own, this also takes a name that is too long for one that is absent.
        if not os.path.exists(path := os.path.join(root, *parts)):  # noqa: PTH110, PTH118
            return None
        # A link may lead anywhere, whatever its name.
        if not Path(path).resolve().is_relative_to(root.resolve()):
            raise OutsideDataError(name)
        return Path(path)


class Lookup:
    """Finds the files of one level and remembers them, so that they can be packed and watched.

    A name keeps its first answer, though files come and go meanwhile.
    """

    def __init__(self, data: Data) -> None:
        self.data = data
        self.used: dict[str, Traversable] = {}
        self.rewritten: dict[str, bytes] = {}
        """What the pack is to hold in place of some: less, or what old clients can read."""
        self._seen: Seen = {}

    def bundled_only(self) -> "Lookup":
        """One that passes over the user's folder, and adds to the same list of files."""
        narrower = Lookup(Data())
        narrower.used, narrower._seen = self.used, self._seen
        return narrower

    def find(self, name: str, folders: tuple[str, ...] = ("",)) -> Found | None:
        """As Data.find."""
        found = self.data.find_again(name, folders, self._seen)
        return found and self.use(found)

    def use(self, found: Found) -> Found:
        """Make a file part of the level, unless another already has its name."""
        return Found(found.name, self.used.setdefault(found.name, found.file))

    def candidates(self, folder: str) -> list[Found]:
        """The files in a folder by name, without using them. Raises OutsideDataError."""
        used = (name for parent, name in map(posixpath.split, self.used) if parent == folder)
        names = sorted({*self.data.names(folder), *used})
        found = (self.data.find_again(name, (folder,), self._seen) for name in names)
        return list(filter(None, found))


def inner_name(name: str) -> str:
    """A relative name in its plain form, with forward slashes. Raises OutsideDataError."""
    plain = posixpath.normpath(name.replace("\\", "/"))
    if "\0" in plain or PureWindowsPath(plain[:2]).anchor or plain.partition("/")[0] == "..":
        raise OutsideDataError(name)
    return plain


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """Those that match, sorted. Editors and macOS leave hidden files that are named like maps."""
    return [
        file
        for file in sorted(folder.glob(pattern))
        if not any(name.startswith(".") for name in file.relative_to(folder).parts)
        and file.is_file()
    ]


def similar_file(name: str, present: Iterable[str]) -> str:
    """As `suggestion`, for file names, which are not alike merely because they end alike."""
    by_stem = {posixpath.splitext(other)[0]: other for other in present}
    stem = nearest(posixpath.splitext(name)[0], by_stem)
    return offer(by_stem[stem] if stem else None)


def read_bytes(file: Traversable) -> Reading[bytes]:
    """A whole file, unless it is too large."""
    report = Report(file)
    try:
        content = content_of(file)
    except OSError as error:
        report.error(1, f"cannot read the file: {error.strerror or 'it is not there'}")
        return report.reading(None)
    if len(content) > MAX_FILE_BYTES:
        report.error(
            1, f"the file is over the limit of {MAX_FILE_BYTES >> 20} MiB; make it smaller"
        )
        return report.reading(None)
    return report.reading(content)


def read_text(file: Traversable) -> Reading[str]:
    """A whole UTF-8 file, with no byte order mark and with every line end as a line feed."""
    report = Report(file)
    content = report.include(read_bytes(file))
    if content is None:
        return report.reading(None)
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return report.reading(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        report.error(line, "the file is not UTF-8 text; save it as UTF-8")
        return report.reading(None)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def is_gametype_file(name: str) -> bool:
    """Whether what a user has named is a game type's file, and not a built-in type or a map."""
    return name.lower().endswith(".py")
