"""A recording, turned back into the messages that one of its players was sent."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tuxarena.arithmetic import clamp
from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.matches.recording.blocks import Frame, Stretch
from tuxarena.matches.recording.reader import decoded
from tuxarena.protocol.codec import encode, encode_state, type_of
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import PROTOCOL, PlayerId, Welcome
from tuxarena.views.feed import Feed

NOBODY = 0
RESULT_STRETCHES = 30
"""How far a jump looks back for its round's result. A stretch is a second."""


def earlier_result(recording: Recording, place: int) -> bytes | None:
    """The `result` that is still on show when a stretch begins."""
    parts = recording.parts
    level = parts[place].level
    with suppress(RecordingError):  # The damage is reported if playing gets there.
        for part in map(parts.__getitem__, range(place)[: -RESULT_STRETCHES - 1 : -1]):
            if part.level != level:
                break
            for _, _, data in reversed(part.stretch().letters):
                if type_of(data) == "result":
                    return data
    return None


class Playback:
    """Fills a feed as a spectator's connection would. It uses the frames, and never the rules."""

    def __init__(self, recording: Recording, player: PlayerId = NOBODY) -> None:
        if not recording.steps:
            raise RecordingError("the recording ends before its first tick")
        self.recording = recording
        self.feed = Feed()
        self.step = 0
        """The last step played."""
        self._player = player
        self._starts = recording.parts.first_steps
        self._place = -1
        self._part = recording.parts[0]
        self._stretch = Stretch(b"")
        game, rate = recording.header.game, recording.tick_rate
        self.feed.receive(
            encode(Welcome(PROTOCOL, player, "", "", game, rate, "", player == NOBODY))
        )
        self.seek(0)

    @property
    def last_step(self) -> int:
        return self.recording.steps - 1

    @property
    def eventful(self) -> bool:
        """Whether anything was announced at the last step played."""
        return any(self._letters(self.step - 1, self.step))

    @property
    def drawings(self) -> dict[PlayerId, Drawing]:
        """What each bot had drawn at the last step played."""
        within = self.step - self._part.first_step
        return {player: shapes for step, player, shapes in self._stretch.drawings if step <= within}

    def follow(self, player: PlayerId | None) -> None:
        """Look through another player's eyes. While they are not in, the first who is."""
        self._player = player or NOBODY
        self.seek(self.step)

    def seek(self, step: int) -> None:
        """Jump, leaving out what was said on the way."""
        self.step = clamp(step, 0, self.last_step)
        self._open(bisect_right(self._starts, self.step) - 1)
        self.feed.receive(self._part.level.content())
        self.feed.receive(self._stretch.scores)
        if result := earlier_result(self.recording, self._place):
            self.feed.receive(result)
        for data in self._letters(-1, self.step):
            if type_of(data) in ("scores", "result"):
                self.feed.receive(data)
        self._show_frame(-1)

    def play_to(self, step: int) -> None:
        """Go forwards, with every message on the way."""
        before, self.step = self.step, clamp(step, self.step, self.last_step)
        while True:
            for data in self._letters(before, self.step):
                self.feed.receive(data)
            following = self._place + 1
            if following == len(self._starts) or self._starts[following] > self.step:
                break
            level = self._part.level
            self._open(following)
            if self._part.level != level:
                self.feed.receive(self._part.level.content())
        self._show_frame(before)

    def _open(self, place: int) -> None:
        if place != self._place:
            self._place, self._part = place, self.recording.parts[place]
            self._stretch = self._part.stretch()

    def _frame(self) -> Frame | None:
        within = self.step - self._part.first_step
        return next((each for each in self._stretch.frames[::-1] if each.step <= within), None)

    @property
    def eyes(self) -> PlayerId:
        """The player who is being followed."""
        frame = self._frame()
        present = [player for player, _, _ in frame.sights] if frame else []
        return self._player if self._player in present or not present else present[0]

    def _letters(self, after: int, until: int) -> Iterator[bytes]:
        first, eyes = self._part.first_step, self.eyes
        for step, to, data in self._stretch.letters:
            if after < first + step <= until and to in (None, eyes):
                yield data

    def _show_frame(self, after: int) -> None:
        frame, eyes = self._frame(), self.eyes
        if frame is None or self._part.first_step + frame.step <= after:
            return
        for player, own, places in frame.sights:
            if player == eyes:
                fields = {"tick": frame.tick, "ack": 0, **decoded(own, dict[str, Any])}
                self.feed.receive(encode_state(fields, _rows(frame, places)))


def _rows(frame: Frame, places: list[int] | None) -> list[bytes] | None:
    try:
        return None if places is None else [frame.rows[place] for place in places]
    except IndexError as error:
        raise RecordingError("the recording is damaged") from error
