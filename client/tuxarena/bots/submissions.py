"""A bot that is handed in as a folder or a zip, with `bot.py` or `bot.toml` in it."""

import atexit
import os
import shutil
import stat
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp

import msgspec

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import read_text
from tuxarena.formats.toml import refuse_escapes, syntax_fault
from tuxarena.text import quoted

MAIN_FILES = ("bot.toml", "bot.py")
MAX_FILES = 10_000
MAX_MEGABYTES = 256
CLUTTER = (".DS_Store", ".git", ".venv", "__MACOSX", "__pycache__")
"""What tools leave in a folder, and no bot needs."""
MANIFEST_EXAMPLE = 'command = "node bot.js"'


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `bot.toml`."""

    command: str
    character: str | None = None


def main_file(folder: Path) -> Path:
    """In the folder, or in the one folder that it wraps. Raises a TuxarenaError."""
    while True:
        inside = {path.name.lower(): path for path in folder.iterdir() if path.name not in CLUTTER}
        if found := [inside[name] for name in MAIN_FILES if name in inside]:
            return found[0]
        folders = [path for path in inside.values() if path.is_dir() and not path.is_symlink()]
        if len(folders) != 1 or any(name.endswith((".py", ".js")) for name in inside):
            names = ", ".join(sorted(path.name for path in inside.values()))
            instead = f"only {quoted(names)}" if names else "and is empty"
            raise TuxarenaError(f"it has no bot.py or bot.toml, {instead}")
        folder = folders[0]


def read_manifest(file: Path) -> Manifest:
    """Raises a TuxarenaError."""
    text = read_text(file).require()
    try:
        manifest = msgspec.convert(tomllib.loads(text), Manifest)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        hint = syntax_fault(error, text)[1] if isinstance(error, tomllib.TOMLDecodeError) else ""
        raise TuxarenaError(
            f"{file.name} needs a line such as {MANIFEST_EXAMPLE}, in straight quotes: "
            f"{error}{hint}"
        ) from error
    refuse_escapes(manifest.command.strip())
    return manifest


def files_in(folder: Path) -> Iterator[Path]:
    """In a fixed order, without clutter, and without following links to folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - set(CLUTTER))
        files = (Path(parent, name) for name in sorted(names) if name not in CLUTTER)
        yield from filter(Path.is_file, files)


def temporary_copy(submission: Path) -> Path:
    """Of a folder, or of what a zip holds. It lasts as long as this process does."""
    copy = Path(mkdtemp(prefix="tuxarena-bot-")).resolve()
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    if submission.is_dir():
        _check_size(file.stat().st_size for file in files_in(submission))
        ignore = shutil.ignore_patterns(*CLUTTER)
        shutil.copytree(submission, copy, symlinks=True, ignore=ignore, dirs_exist_ok=True)
        return copy
    try:
        with zipfile.ZipFile(submission) as archive:
            _unpack(archive, copy)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise TuxarenaError(f"it is damaged, or is not a zip: {error}") from error
    return copy


def _unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    """A link becomes a plain file, and zipfile gives no more bytes than a member declares."""
    _check_size(member.file_size for member in archive.infolist())
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # Some zips part their names with backslashes.
        if path.anchor or ".." in path.parts or any(":" in part for part in path.parts):
            raise TuxarenaError(f"{quoted(member.filename)} would lie outside its folder")
        locked = member.flag_bits & 1
        if locked or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise TuxarenaError("it has a password or an unusual compression; make a plain zip")
        if member.filename.endswith(("/", "\\")) or set(path.parts) & set(CLUTTER):
            continue
        target = folder.joinpath(*path.parts)
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, target.open("wb") as stream:
            shutil.copyfileobj(source, stream)
        if member.external_attr >> 16 & stat.S_IXUSR:
            target.chmod(0o755)


def _check_size(sizes: Iterator[int]) -> None:
    total = 0
    for count, size in enumerate(sizes, 1):
        total += size
        if count > MAX_FILES or total > MAX_MEGABYTES * 2**20:
            raise TuxarenaError(f"it holds over {MAX_FILES:,} files or {MAX_MEGABYTES} MB")
