"""Opens a recording. It holds only data, and nothing in it is ever run."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from tuxarena.formats.levels import Level, unpack_level
from tuxarena.formats.packs import Pack
from tuxarena.matches.calls import Load
from tuxarena.matches.recording.blocks import (
    Block,
    Header,
    Kind,
    RecordingError,
    Stretch,
    blocks_of,
)

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch that has not been decoded yet, and where it lies in the match."""

    first_step: int
    level: Block
    block: Block

    def stretch(self) -> Stretch:
        return decoded(self.block.content(), Stretch)


class Recording:
    """All that is sound of a recording. Raises RecordingError if not even its start is."""

    def __init__(self, content: bytes) -> None:
        self.parts: list[Part] = []
        self.steps = 0
        self.fault: str | None = None
        """Why it stops short of the end of the match, if it does."""
        self._packs: dict[str, Pack] = {}
        blocks = blocks_of(content)
        first = next(blocks, None)
        if first is None or first.kind != Kind.HEADER:
            raise RecordingError("the recording is damaged")
        self.header = decoded(first.content(), Header)
        level = None
        try:
            for block in blocks:
                if block.kind == Kind.PACK:
                    pack = Pack(block.content())
                    self._packs[pack.sha256] = pack
                elif block.kind == Kind.LEVEL:
                    level = block
                elif block.kind == Kind.STRETCH and level is not None:
                    self.parts.append(Part(self.steps, level, block))
                    self.steps += block.steps
        except RecordingError as error:
            if not self.steps:
                raise RecordingError(f"{error} before its first second") from error
            self.fault = f"{error} after {self.steps / self.tick_rate:.0f} s"

    @property
    def tick_rate(self) -> int:
        return self.header.setup.settings.tick_rate

    def level(self, which: Load) -> Level[Any]:
        """A level, from the packs inside."""
        if which.pack not in self._packs:
            raise RecordingError("the recording lacks the files of one of its levels")
        return unpack_level(self._packs[which.pack], self.header.game, which.entry, which.mode)


def decoded(content: bytes, declaration: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(content, type=declaration)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RecordingError("the recording is damaged") from error
