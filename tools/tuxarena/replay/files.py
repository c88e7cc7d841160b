"""A recording as the JSON files that the browser's viewer fetches. See docs/browser.md."""

import gzip
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec

from tuxarena.formats.levels import PackedLevel
from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.matches.recording.blocks import Frame
from tuxarena.matches.recording.reader import StoredStretch, decoded
from tuxarena.protocol.codec import dialect_of
from tuxarena.protocol.messages import LevelStart
from tuxarena.replay.playback import earlier_result

INDEX = "index.json"
SEGMENT_SECONDS = 4


class ReplayFiles(Mapping[str, bytes]):
    """Each file by its path, made when it is asked for, so they can be served or written out.

    With the page and the digests of `levels`, they are all that the viewer needs.
    Raises RecordingError.
    """

    def __init__(
        self, recording: Recording, segment_seconds: int = SEGMENT_SECONDS, gzipped: bool = False
    ) -> None:
        if not recording.steps:
            raise RecordingError("the recording ends before its first tick")
        self._recording = recording
        self._gzipped = gzipped
        # A host may unpack a file whose name ends in .gz, or may not.
        self._suffix = ".jsonz" if gzipped else ".json"
        self._segment_steps = segment_seconds * recording.tick_rate
        played = (part for part in recording.parts if part.block.steps)
        self._rounds = [next(parts) for _, parts in groupby(played, attrgetter("level"))]
        self._starts = [decoded(part.level.content(), LevelStart) for part in self._rounds]
        self._counts = {
            "levels": len(self._rounds),
            "segments": len(range(0, recording.steps, self._segment_steps)),
        }

    def levels(self) -> list[PackedLevel]:
        """Each that is played, once."""
        recording = self._recording
        names = dict.fromkeys((start.pack, start.entry, start.mode) for start in self._starts)
        packs = {sha256: recording.pack(sha256) for sha256 in {name[0] for name in names}}
        game = recording.header.game
        return [PackedLevel(packs[sha256], game, entry, mode) for sha256, entry, mode in names]

    def __len__(self) -> int:
        return 1 + sum(self._counts.values())

    def __iter__(self) -> Iterator[str]:
        yield INDEX
        for folder, count in self._counts.items():
            yield from (f"{folder}/{number}{self._suffix}" for number in range(count))

    def __getitem__(self, path: str) -> bytes:
        if path == INDEX:
            return _as_json(self._index())
        folder, _, name = path.partition("/")
        try:
            number = range(self._counts[folder]).index(int(name.removesuffix(self._suffix)))
        except ValueError:
            raise KeyError(path) from None
        content = self._part(folder, number)
        return gzip.compress(content, 6, mtime=0) if self._gzipped else content

    def _part(self, folder: str, number: int) -> bytes:
        if folder == "levels":
            return _as_json(_unpacked(self._rounds[number].level.content()))
        try:
            return _as_json(self._segment(number))
        except RecordingError as error:
            return _as_json({"fault": str(error)})

    def _index(self) -> object:
        recording = self._recording
        return {
            "game": recording.header.game,
            "tick_rate": recording.tick_rate,
            "in_turns": dialect_of(recording.header.game).idle is None,
            "steps": recording.steps,
            "segment_steps": self._segment_steps,
            "gzipped": self._gzipped,
            "rounds": [
                {"step": part.first_step, "map": start.map}
                for part, start in zip(self._rounds, self._starts, strict=True)
            ],
            "fault": recording.fault,
        }

    def _segment(self, number: int) -> object:
        """Every stretch that holds one of its steps, so that playing can start at any of them."""
        parts, first = self._recording.parts, number * self._segment_steps
        start = bisect_right(parts.first_steps, first) - 1
        end = bisect_right(parts.first_steps, first + self._segment_steps - 1)
        chosen = (parts[place] for place in range(start, end))
        stretches = [_stretch(part) for part in chosen if part.block.steps]
        result = earlier_result(self._recording, start)
        return {"stretches": stretches, "result": result and _unpacked(result)}


def _stretch(part: StoredStretch) -> object:
    stretch, first, last = part.stretch(), part.first_step, part.block.steps - 1
    return {
        "step": first,
        "scores": _unpacked(stretch.scores),
        # What was said between its last step and a change of level has no step of its own.
        "letters": [
            (first + min(step, last), to, _unpacked(message))
            for step, to, message in stretch.letters
        ],
        "frames": [_frame(first, frame) for frame in stretch.frames],
        "drawings": [(first + step, player, shapes) for step, player, shapes in stretch.drawings],
    }


def _frame(first_step: int, frame: Frame) -> object:
    return {
        "step": first_step + frame.step,
        "tick": frame.tick,
        "rows": [decoded(row, list[Any]) for row in frame.rows],
        "sights": [(player, _unpacked(own), places) for player, own, places in frame.sights],
    }


def _unpacked(content: bytes) -> dict[str, Any]:
    return decoded(content, dict[str, Any])


def _as_json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, RecursionError) as error:
        raise RecordingError("the recording is damaged") from error
