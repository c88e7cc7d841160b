"""A recording as a client's source: pause, speed, seek and the choice of player."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

from tuxarena.app.keys import Keymap
from tuxarena.app.session.sources import Source
from tuxarena.arithmetic import clamp
from tuxarena.formats.levels import Level
from tuxarena.link.web import Progress
from tuxarena.matches.calls import Load
from tuxarena.matches.recording import Recording
from tuxarena.protocol.codec import dialect_of
from tuxarena.protocol.messages import LevelStart, Message, Watch
from tuxarena.replay.drawings import thing_of
from tuxarena.replay.playback import Playback
from tuxarena.scene.things import Thing
from tuxarena.text import as_clock, as_sentence

SLOWEST, FASTEST = 1 / 8, 16
JUMP_SECONDS = {"back": -5, "forward": 5, "far back": -60, "far forward": 60}
SPEED_FACTORS = {"slower": 0.5, "faster": 2}
LONGEST_FRAME_SECONDS = 0.5
"""A longer wait, as for a level's pictures or in a suspended terminal, skips nothing."""
TEMPO_OF_TURNS = 1 / 6
"""In a game of turns a bot makes a move on every tick, so such ticks are drawn out."""


class ReplaySource(Source):
    """Fills the feed from a recording, on a clock that the viewer can pause, speed up and move."""

    live = False
    keymap = Keymap(
        {
            "pause": "Pause",
            "slower": "Slower",
            "faster": "Faster",
            "back": "Back 5 s",
            "forward": "Forward 5 s",
            "far back": "Back a minute",
            "far forward": "Forward a minute",
            "restart": "From the start",
            "drawings": "The bots' drawings",
        },
        {
            "pause": ("space", "pad-a"),
            "slower": ("down", "-", "pad-down"),
            "faster": ("up", "=", "pad-up"),
            "back": ("left", "pad-left"),
            "forward": ("right", "pad-right"),
            "far back": ("pageup",),
            "far forward": ("pagedown",),
            "restart": ("home",),
            "drawings": ("v",),
        },
    )

    def __init__(self, recording: Recording, clock: Callable[[], float] = monotonic) -> None:
        self._recording = recording
        self._playback = Playback(recording)
        self.feed = self._playback.feed
        self._clock = clock
        self._in_turns = dialect_of(recording.header.game).idle is None
        self._requests: list[str | Watch] = []
        """Kept for `advance`, so that the feed never jumps under a picture that is being drawn."""
        self._then: float | None = None
        self._loading = False
        self._paused = self._suspended = False
        self._shows_drawings = True
        self._speed = 1.0
        self._position_seconds = 0.0
        self._shown_seconds = 0.0
        """Never runs backwards, as the position may."""

    def advance(self) -> float:
        requests, self._requests = self._requests, []
        for request in requests:
            self._apply(request)
        now = self._clock()
        stopped = self._paused or self._suspended or self._loading or self._over
        if self._then is not None and not stopped:
            passed = min(now - self._then, LONGEST_FRAME_SECONDS) * self._speed
            busy = self._in_turns and self._playback.eventful
            self._position_seconds += passed * (TEMPO_OF_TURNS if busy else 1)
            self._shown_seconds += passed
            self._playback.play_to(int(self._position_seconds * self._recording.tick_rate))
        self._then = now
        return self._shown_seconds

    async def load(self, start: LevelStart, progress: Progress) -> Level[Any]:
        which = Load(start.pack, start.entry, start.mode)
        self._loading = True
        try:
            return await asyncio.to_thread(self._recording.level, which)
        finally:
            self._loading = False

    def send(self, message: Message) -> None:
        if isinstance(message, Watch):
            self._requests.append(message)

    def press(self, action: str) -> None:
        self._requests.append(action)

    def suspend(self, suspended: bool) -> None:
        self._suspended = suspended

    def footnote(self) -> str:
        played, whole = self._playback.step + 1, self._recording.steps
        return f"{self._as_time(played)} / {self._as_time(whole)}  x{self._speed:g}"

    def overlay(self) -> Sequence[Thing]:
        drawings = self._playback.drawings.values() if self._shows_drawings else ()
        return [thing_of(shape, self._recording.header.game) for each in drawings for shape in each]

    def banner(self) -> str:
        if self._over:
            return as_sentence(self._recording.fault or "the end")
        return "Paused" if self._paused else ""

    def _apply(self, request: str | Watch) -> None:
        rate, playback = self._recording.tick_rate, self._playback
        if isinstance(request, Watch):
            playback.follow(request.player)
        elif request == "pause":
            self._paused = not self._paused
        elif request == "drawings":
            self._shows_drawings = not self._shows_drawings
        elif request in SPEED_FACTORS:
            self._speed = clamp(self._speed * SPEED_FACTORS[request], SLOWEST, FASTEST)
        else:
            jump = -playback.step if request == "restart" else JUMP_SECONDS[request] * rate
            playback.seek(playback.step + jump)
            self._position_seconds = playback.step / rate

    @property
    def _over(self) -> bool:
        return self._playback.step == self._playback.last_step

    def _as_time(self, steps: int) -> str:
        return as_clock(steps // self._recording.tick_rate)
