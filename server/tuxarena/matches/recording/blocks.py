"""The layout of a recording: a signature, then blocks, each compressed and checked alone."""

import struct
import zlib
from collections.abc import Iterator
from enum import Enum
from functools import reduce
from typing import NamedTuple

from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.matches.calls import AnyCall, Load, Setup
from tuxarena.protocol.messages import PlayerId

SUFFIX = ".tuxrec"
VERSION = 1
MAGIC = b"TUXARENA-RECORDING\n"
SIGNATURE = MAGIC + VERSION.to_bytes(2, "big")
MAX_BLOCK_BYTES = 256 * 2**20
CHUNK_BYTES = 2**20
HEAD = struct.Struct(">cHI")
CHECK = struct.Struct(">I")


class RecordingError(TuxarenaError):
    """A recording, or the rest of one, that cannot be read."""


class Kind(bytes, Enum):
    HEADER = b"H"
    PACK = b"P"
    LEVEL = b"L"
    STRETCH = b"S"
    END = b"E"


class Header(Struct, frozen=True):
    game: str
    rules_version: int
    setup: Setup
    first: Load


class Frame(Struct, frozen=True, array_like=True):
    """What every player saw after one step. Rows that several saw are stored once."""

    step: int
    tick: int
    rows: list[bytes]
    sights: list[tuple[PlayerId, bytes, list[int] | None]]
    """For each player: their own fields, encoded, and their places in `rows`."""


class Stretch(Struct):
    """Up to a second of one level. Steps count from its start, and a call precedes its step."""

    scores: bytes
    """The `scores` message that stood at its start."""
    calls: list[tuple[int, AnyCall]] = []
    letters: list[tuple[int, PlayerId | None, bytes]] = []
    frames: list[Frame] = []
    checksums: list[int] = []
    """One for each step."""


class Block(NamedTuple):
    kind: bytes
    steps: int
    compressed: memoryview

    def content(self) -> bytes:
        inflater = zlib.decompressobj()
        try:
            content = inflater.decompress(self.compressed, MAX_BLOCK_BYTES)
        except zlib.error as error:
            raise RecordingError("the recording is damaged") from error
        if not inflater.eof:
            raise RecordingError("the recording is damaged")
        return content


class NewBlock(NamedTuple):
    """A block that has yet to be compressed, which is work for whoever writes it."""

    kind: Kind
    content: bytes
    steps: int = 0

    def chunks(self) -> list[bytes]:
        """Its bytes in the file. Joining those of a large pack would hold up every other thread."""
        deflater = zlib.compressobj(0 if self.kind is Kind.PACK else 6)
        content, starts = memoryview(self.content), range(0, len(self.content), CHUNK_BYTES)
        body = [*(deflater.compress(content[at : at + CHUNK_BYTES]) for at in starts)]
        body.append(deflater.flush())
        chunks = [HEAD.pack(self.kind.value, self.steps, sum(map(len, body))), *body]
        check = reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), chunks, 0)
        return [SIGNATURE if self.kind is Kind.HEADER else b"", *chunks, CHECK.pack(check)]


def blocks_of(recording: bytes) -> Iterator[Block]:
    """The sound blocks. Raises RecordingError at the first that is not, or at a cut."""
    _check_signature(recording)
    rest = memoryview(recording)[len(SIGNATURE) :]
    while len(rest) >= HEAD.size:
        kind, steps, size = HEAD.unpack_from(rest)
        end = HEAD.size + size
        if len(rest) < end + CHECK.size:
            break
        if CHECK.unpack_from(rest, end) != (zlib.crc32(rest[:end]),):
            raise RecordingError("the recording is damaged")
        if kind == Kind.END:
            return
        yield Block(kind, steps, rest[HEAD.size : end])
        rest = rest[end + CHECK.size :]
    raise RecordingError("the recording is cut off")


def _check_signature(recording: bytes) -> None:
    if not MAGIC.startswith(recording[: len(MAGIC)]):
        raise RecordingError("this is not a tuxarena recording")
    version = int.from_bytes(recording[len(MAGIC) : len(SIGNATURE)], "big")
    if version > VERSION:
        raise RecordingError(
            f"the recording has format {version}, and this tuxarena reads up to {VERSION}; upgrade"
        )
