"""Turns what happens to a match into blocks, as it goes."""

from collections.abc import Callable
from typing import Any

import msgpack
import msgspec

from tuxarena.formats.levels import Level
from tuxarena.games.interface import ruleset_of
from tuxarena.matches.calls import AnyCall, Load
from tuxarena.matches.match import Match
from tuxarena.matches.recording.blocks import BlockKind, Frame, NewBlock, RecordingHeader, Stretch
from tuxarena.matches.roster import EncodedMessage
from tuxarena.protocol.codec import encode
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import PlayerId

STEPS_PER_FRAME = 3


class Recorder:
    """Records a match that has not yet been used. `write` gets each block in turn."""

    def __init__(self, match: Match, write: Callable[[NewBlock], object]) -> None:
        self._match = match
        self._write = write
        self._packs: set[str] = set()
        self._framed_revision: int | None = None
        self._just_decided = False
        self._drawings: dict[PlayerId, Drawing] = {}
        self._unstored_drawings: dict[PlayerId, Drawing] = {}
        self._stored_drawings: dict[PlayerId, Drawing] = {}
        # Frames are only for watching, which does not need double precision.
        self._pack_fields = msgpack.Packer(default=msgspec.to_builtins, use_single_float=True).pack
        level = match.level
        header = RecordingHeader(
            level.game, ruleset_of(level.game).version, match.setup, Load.of(level)
        )
        write(NewBlock(BlockKind.HEADER, encode(header)))
        self.offered(level)
        level_message, scores_message = match.greeting()
        write(NewBlock(BlockKind.LEVEL, level_message.data))
        self._scores = scores_message.data
        self._stretch = Stretch(self._scores)
        match.observer = self

    def close(self) -> None:
        """Write what is left, mark the recording as complete, and let go of the match."""
        if self._match.observer is self:
            self._match.observer = None
            self._flush()
            self._write(NewBlock(BlockKind.END, b""))

    def drew(self, player: PlayerId, drawing: Drawing) -> None:
        """What a bot draws from now on. One that lasts a single step is still stored."""
        self._drawings[player] = drawing
        if drawing:
            self._unstored_drawings[player] = drawing

    def called(self, call: AnyCall) -> None:
        self._stretch.calls.append((self._step, call))

    def offered(self, level: Level[Any]) -> None:
        if level.pack.sha256 not in self._packs:
            self._packs.add(level.pack.sha256)
            self._write(NewBlock(BlockKind.PACK, level.pack.zipped))

    def posted(self, message: EncodedMessage, to: PlayerId | None) -> None:
        if message.type == "level":
            self._flush()
            self._write(NewBlock(BlockKind.LEVEL, message.data))
            return
        if message.type == "scores":
            self._scores = message.data
        elif message.type == "result":
            self._just_decided = True
        self._stretch.letters.append((self._step, to, message.data))

    def stepped(self) -> None:
        game, step = self._match.game, self._step
        changed = game.revision != self._framed_revision
        # Each stretch opens with a frame, so that playing can start at any of them.
        if step == 0 or self._just_decided or (changed and step % STEPS_PER_FRAME == 0):
            self._framed_revision, self._just_decided = game.revision, False
            self._stretch.frames.append(self._frame())
        if step % STEPS_PER_FRAME == 0:
            self._store_drawings()
        self._stretch.checksums.append(game.checksum())
        if self._step >= self._match.setup.settings.tick_rate:
            self._flush()

    @property
    def _step(self) -> int:
        return len(self._stretch.checksums)

    def _store_drawings(self) -> None:
        drawings = self._drawings | self._unstored_drawings
        before = self._stored_drawings if self._step else {}
        for player, drawing in drawings.items():
            if drawing != before.get(player, ()):
                self._stretch.drawings.append((self._step, player, drawing))
        self._stored_drawings, self._unstored_drawings = drawings, {}

    def _frame(self) -> Frame:
        places: dict[bytes, int] = {}
        sights, last, fields = [], None, b""
        for player in self._match.roster.players:
            sight = self._match.game.sight(player)
            if sight is not last:
                last, fields = sight, self._pack_fields(sight.fields)
            rows = sight.rows
            seen = None if rows is None else [places.setdefault(row, len(places)) for row in rows]
            sights.append((player, fields, seen))
        return Frame(self._step, self._match.tick, list(places), sights)

    def _flush(self) -> None:
        stretch, self._stretch = self._stretch, Stretch(self._scores)
        if stretch.checksums or stretch.calls or stretch.letters:
            self._write(NewBlock(BlockKind.STRETCH, encode(stretch), len(stretch.checksums)))
