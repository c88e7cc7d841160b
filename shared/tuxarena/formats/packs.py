"""A level's files as one zip, named by its SHA-256."""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources.abc import Traversable
from weakref import WeakValueDictionary

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data, read_bytes
from tuxarena.formats.snapshots import MAX_PACK_BYTES, MAX_PACK_FILES, TooLargeError

UNIX = 3
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks the others without a bound."""
DIRECTORY_ENTRY = b"PK\1\2"
MAX_FOLDER_NAME_BYTES = 2**25
"""zipfile spells out every folder above every file."""
DEFLATE_LEVEL = 2
"""The default level takes over twice as long on XPM images, to save an eighth of their size."""


@dataclass(frozen=True)
class Pack:
    """All that a client needs to show a level, as one download."""

    zipped: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.zipped).hexdigest()

    def open(self) -> Data:
        """The files inside, which stay in memory. Refuses a damaged or oversized pack."""
        # zipfile lists every entry before it can be asked how many there are. A stored picture
        # may hold these four bytes too, hence the margin.
        _check_limits(self.zipped.count(DIRECTORY_ENTRY) // 16, 0)
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.zipped))
            members = archive.infolist()
            _check_limits(len(members), sum(member.file_size for member in members))
            folders = sum(name.count("/") * len(name) for name in archive.namelist())
            unusual = any(member.compress_type not in METHODS for member in members)
            if unusual or folders > MAX_FOLDER_NAME_BYTES:
                raise zipfile.BadZipFile
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(damaged)
        except TuxarenaError:
            raise
        except Exception as error:  # zipfile passes on the errors of each decompressor
            raise TuxarenaError("the level's pack is damaged") from error
        archive.filename = "pack"
        return Data((zipfile.Path(archive),))

    def extended(self, files: Mapping[str, Traversable], tails: Mapping[str, bytes]) -> "Pack":
        """With those of the files that it lacks or has empty, and bytes at the end of some."""
        with zipfile.ZipFile(io.BytesIO(self.zipped)) as archive:
            own = {name: archive.read(name) + tails.get(name, b"") for name in archive.namelist()}
        added = {name: content for name, content in _contents(files) if not own.get(name)}
        return _shared(dict(sorted((own | added).items())))


_in_use: WeakValueDictionary[bytes, Pack] = WeakValueDictionary()
"""By their content, so that a hundred rooms on one map zip it once and hold one copy."""


def make_pack(files: Mapping[str, Traversable], rewritten: Mapping[str, bytes] = {}) -> Pack:
    """Zip the files so that the same content always gives the same bytes.

    `rewritten` has what to hold in place of some of them.
    """
    return _shared(dict(_contents(files)) | dict(rewritten))


def in_memory(contents: Mapping[str, bytes]) -> Traversable:
    """A folder of files that are on no disk, within a pack's limits."""
    return _zip(contents).open().roots[0]


def require_packable(files: Mapping[str, Traversable]) -> None:
    """Raise the TuxarenaError that `make_pack` would, in a fraction of its time."""
    for _ in _contents(files):
        pass


def _shared(contents: Mapping[str, bytes]) -> Pack:
    digest = hashlib.sha256()
    _check_limits(len(contents), sum(map(len, contents.values())))
    for name, content in contents.items():
        digest.update(ascii((name, len(content))).encode())
        digest.update(content)
    key = digest.digest()
    return _in_use.get(key) or _in_use.setdefault(key, _zip(contents))


def _zip(contents: Mapping[str, bytes]) -> Pack:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.create_system = UNIX
            compressed_already = name.lower().endswith(".png")
            method = zipfile.ZIP_STORED if compressed_already else zipfile.ZIP_DEFLATED
            archive.writestr(member, content, method, DEFLATE_LEVEL)
    pack = Pack(buffer.getvalue())
    _ = pack.sha256  # here, in the thread that loads, and not in the first that asks
    return pack


def _contents(files: Mapping[str, Traversable]) -> Iterator[tuple[str, bytes]]:
    size = 0
    for name in sorted(files):
        content = read_bytes(files[name]).require()
        size += len(content)
        _check_limits(len(files), size)
        yield name, content


def _check_limits(count: int, size: int) -> None:
    if count > MAX_PACK_FILES or size > MAX_PACK_BYTES:
        raise TooLargeError
