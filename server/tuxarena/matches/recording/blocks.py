"""The layout of a recording: a signature, then blocks, each compressed and checked alone."""

import io
import struct
import zlib
from collections.abc import Iterator
from enum import Enum
from functools import reduce
from threading import Lock
from typing import Annotated, BinaryIO, NamedTuple

from msgspec import Meta, Struct

from tuxarena.errors import TuxarenaError
from tuxarena.matches.calls import AnyCall, Load, MatchSetup
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import PlayerId

SUFFIX = ".tuxrec"
VERSION = 1
MAGIC = b"TUXARENA-RECORDING\n"
SIGNATURE = MAGIC + VERSION.to_bytes(2, "big")
MAX_BLOCK_BYTES = 256 * 2**20
PIECE_BYTES = 2**20
PER_STEP = Meta(max_length=2**16)
PER_SECOND = Meta(max_length=2**20)
HEAD = struct.Struct(">cHI")
CHECK = struct.Struct(">I")


class RecordingError(TuxarenaError):
    """A recording, or the rest of one, that cannot be read."""


class BlockKind(bytes, Enum):
    HEADER = b"H"
    PACK = b"P"
    LEVEL = b"L"
    STRETCH = b"S"
    END = b"E"


class RecordingHeader(Struct, frozen=True):
    game: str
    rules_version: int
    setup: MatchSetup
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
    calls: Annotated[list[tuple[int, AnyCall]], PER_SECOND] = []
    letters: Annotated[list[tuple[int, PlayerId | None, bytes]], PER_SECOND] = []
    frames: Annotated[list[Frame], PER_STEP] = []
    checksums: Annotated[list[int], PER_STEP] = []
    """One for each step."""
    drawings: Annotated[list[tuple[int, PlayerId, Drawing]], PER_SECOND] = []
    """Each replaces its player's last, and stays until the stretch ends at the latest."""


class RecordingBytes:
    """A recording's bytes, which stay in their file and may be read from any thread."""

    def __init__(self, content: bytes | BinaryIO) -> None:
        self._stream = io.BytesIO(content) if isinstance(content, bytes) else content
        self._lock = Lock()

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._stream.seek(start)
            return self._stream.read(size)

    def pieces(self, start: int, size: int) -> Iterator[bytes]:
        for place in range(start, start + size, PIECE_BYTES):
            yield self.exactly(place, min(PIECE_BYTES, start + size - place))

    def exactly(self, start: int, size: int) -> bytes:
        if len(content := self.read(start, size)) < size:
            raise RecordingError("the recording is cut off")
        return content


class StoredBlock(NamedTuple):
    source: RecordingBytes
    start: int
    kind: bytes
    steps: int
    size: int
    """Of its content, as compressed."""

    @classmethod
    def at(cls, source: RecordingBytes, start: int) -> "StoredBlock":
        return cls(source, start, *HEAD.unpack(source.exactly(start, HEAD.size)))

    @property
    def end(self) -> int:
        return self.start + HEAD.size + self.size + CHECK.size

    def content(self) -> bytes:
        whole = io.BytesIO()
        whole.writelines(self.pieces())
        return whole.getvalue()

    def pieces(self) -> Iterator[bytes]:
        """Its content. Refuses one that swells far more than any that a recorder writes."""
        # A pack is a zip already, and is stored as it is.
        most = 4 * self.size if self.kind == BlockKind.PACK else 64 * (2**20 + self.size)
        room, inflater = min(most, MAX_BLOCK_BYTES), zlib.decompressobj()
        try:
            for compressed in self.source.pieces(self.start + HEAD.size, self.size):
                piece = inflater.decompress(compressed, PIECE_BYTES)
                while piece:
                    if (room := room - len(piece)) < 0:
                        raise RecordingError("the recording has an oversized block")
                    yield piece
                    piece = inflater.decompress(inflater.unconsumed_tail, PIECE_BYTES)
                if inflater.eof:
                    return
        except zlib.error as error:
            raise RecordingError("the recording is damaged") from error
        raise RecordingError("the recording is damaged")


class NewBlock(NamedTuple):
    """A block that has yet to be compressed, which is work for whoever writes it."""

    kind: BlockKind
    content: bytes
    steps: int = 0

    def chunks(self) -> list[bytes]:
        """Its bytes in the file. Joining those of a large pack would hold up every other thread."""
        deflater = zlib.compressobj(0 if self.kind is BlockKind.PACK else 6)
        content, starts = memoryview(self.content), range(0, len(self.content), PIECE_BYTES)
        body = [*(deflater.compress(content[at : at + PIECE_BYTES]) for at in starts)]
        body.append(deflater.flush())
        chunks = [HEAD.pack(self.kind.value, self.steps, sum(map(len, body))), *body]
        check = reduce(lambda so_far, chunk: zlib.crc32(chunk, so_far), chunks, 0)
        return [SIGNATURE if self.kind is BlockKind.HEADER else b"", *chunks, CHECK.pack(check)]


def blocks_of(recording: bytes | BinaryIO) -> Iterator[StoredBlock]:
    """The sound blocks. Raises RecordingError at the first that is not, or at a cut."""
    source, start = RecordingBytes(recording), len(SIGNATURE)
    check_signature(source.read(0, start))
    while True:
        block, crc = StoredBlock.at(source, start), 0
        for piece in source.pieces(start, HEAD.size + block.size):
            crc = zlib.crc32(piece, crc)
        if source.exactly(block.end - CHECK.size, CHECK.size) != CHECK.pack(crc):
            raise RecordingError("the recording is damaged")
        if block.kind == BlockKind.END:
            return
        yield block
        start = block.end


def check_signature(recording: bytes) -> None:
    if not MAGIC.startswith(recording[: len(MAGIC)]):
        raise RecordingError("this is not a tuxarena recording")
    version = int.from_bytes(recording[len(MAGIC) : len(SIGNATURE)], "big")
    if version > VERSION:
        raise RecordingError(
            f"the recording has format {version}, and this tuxarena reads up to {VERSION}; upgrade"
        )
