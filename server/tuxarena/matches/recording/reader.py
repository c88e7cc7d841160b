"""Opens a recording. It holds only data, and nothing in it is ever run."""

import hashlib
import shutil
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, TypeVar, cast

import msgspec

from tuxarena.formats.levels import Level, unpack_level
from tuxarena.formats.packs import Pack
from tuxarena.matches.calls import Load
from tuxarena.matches.recording.blocks import (
    SIGNATURE,
    BlockKind,
    RecordingBytes,
    RecordingError,
    RecordingHeader,
    StoredBlock,
    Stretch,
    blocks_of,
    check_signature,
)

T = TypeVar("T")
SMALLEST_PACK_BYTES = 100
"""No zip that holds a file is smaller."""


@dataclass(frozen=True, slots=True)
class StoredStretch:
    """A stretch that has not been decoded yet, and where it lies in the match."""

    first_step: int
    level: StoredBlock
    block: StoredBlock

    def stretch(self) -> Stretch:
        return decoded(self.block.content(), Stretch)


class Parts:
    """The parts in order, kept as places in the file, since a long recording has millions."""

    def __init__(self, source: RecordingBytes) -> None:
        self.first_steps = array("q")
        self._levels, self._blocks = array("q"), array("q")
        self._source = source

    def append(self, part: StoredStretch) -> None:
        self.first_steps.append(part.first_step)
        self._levels.append(part.level.start)
        self._blocks.append(part.block.start)

    def __len__(self) -> int:
        return len(self._blocks)

    def __getitem__(self, index: int) -> StoredStretch:
        level = StoredBlock.at(self._source, self._levels[index])
        return StoredStretch(
            self.first_steps[index], level, StoredBlock.at(self._source, self._blocks[index])
        )

    def __iter__(self) -> Iterator[StoredStretch]:
        return map(self.__getitem__, range(len(self)))


class Recording:
    """All that is sound of a recording. Raises RecordingError if not even its start is.

    A stream must stay open for as long as the recording is used.
    """

    def __init__(self, content: bytes | BinaryIO) -> None:
        self.steps = 0
        self.fault: str | None = None
        """Why it stops short of the end of the match, if it does."""
        self._packs: dict[str, StoredBlock] = {}
        self._latest: tuple[Load, Level[Any]] | None = None
        blocks = blocks_of(content)
        first = next(blocks, None)
        if first is None or first.kind != BlockKind.HEADER:
            raise RecordingError("the recording is damaged")
        self.header = decoded(first.content(), RecordingHeader)
        self.parts = Parts(first.source)
        level = None
        try:
            for block in blocks:
                if block.kind == BlockKind.PACK and block.size >= SMALLEST_PACK_BYTES:
                    self._packs[_sha256(block)] = block
                elif block.kind == BlockKind.LEVEL:
                    level = block
                elif block.kind == BlockKind.STRETCH and level is not None:
                    self.parts.append(StoredStretch(self.steps, level, block))
                    self.steps += block.steps
        except RecordingError as error:
            if not self.steps:
                raise RecordingError(f"{error} before its first second") from error
            self.fault = f"{error} after {self.steps / self.tick_rate:.0f} s"

    @property
    def tick_rate(self) -> int:
        return self.header.setup.settings.tick_rate

    def pack(self, sha256: str) -> Pack:
        if sha256 not in self._packs:
            raise RecordingError("the recording lacks the files of one of its levels")
        return Pack(self._packs[sha256].content())

    def level(self, which: Load) -> Level[Any]:
        """A level, from the packs inside."""
        latest = self._latest
        if latest is None or latest[0] != which:
            level = unpack_level(self.pack(which.pack), self.header.game, which.entry, which.mode)
            latest = self._latest = which, level
        return latest[1]


@contextmanager
def open_recording(file: Path) -> Iterator[Recording]:
    """A recording that is read from its file as it is needed. A pipe is copied to a file first."""
    with file.open("rb") as stream:
        if stream.seekable():
            yield Recording(stream)
            return
        check_signature(signature := stream.read(len(SIGNATURE)))
        with TemporaryFile() as copy:
            copy.write(signature)
            shutil.copyfileobj(stream, copy)
            yield Recording(cast(BinaryIO, copy))


def _sha256(block: StoredBlock) -> str:
    digest = hashlib.sha256()
    for piece in block.pieces():
        digest.update(piece)
    return digest.hexdigest()


def decoded(content: bytes, declaration: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(content, type=declaration)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RecordingError("the recording is damaged") from error
