"""The level that a session is on: loading it, and keeping its presenter up to date."""

import asyncio
from collections import deque
from typing import Any

from tuxarena.app.session.sources import Source
from tuxarena.app.waiting import waiting_scene
from tuxarena.formats.levels import Level
from tuxarena.frontends.interface import Frontend, Presenter
from tuxarena.protocol.messages import LevelStart, Message
from tuxarena.scene import Gauge, Label, Scene, theme

MOST_PENDING = 1000
"""Messages kept for a level that is still loading. Beyond this, the oldest go."""


class LevelLoader:
    """Loads the level that a `level` message names, and feeds the presenter made for it."""

    def __init__(self, source: Source, frontend: Frontend) -> None:
        self._source, self._frontend = source, frontend
        self._start: LevelStart | None = None
        self._loading: asyncio.Task[Level[Any]] | None = None
        self._percent = 0
        self._presenter: Presenter | None = None
        self._pending: deque[Message] = deque(maxlen=MOST_PENDING)
        self._frames_seen = 0
        self._has_frame = False

    @property
    def presenter(self) -> Presenter | None:
        """None until both the level and its first frame are here."""
        return self._presenter if self._has_frame else None

    def on_message(self, news: Message) -> None:
        if isinstance(news, LevelStart):
            self._begin(news)
        else:
            self._pending.append(news)

    def update(self, now: float) -> None:
        """Raises the TuxarenaError of a level that cannot be loaded."""
        feed = self._source.feed
        if self._presenter is None and self._loading and self._loading.done():
            self._presenter = self._frontend.presenter(feed, self._loading.result())
        while self._presenter and self._pending:
            self._presenter.on_message(self._pending.popleft(), now)
        is_new = feed.frames_received != self._frames_seen or not self._has_frame
        if self._presenter and is_new and feed.state():
            self._frames_seen, self._has_frame = feed.frames_received, True
            self._presenter.observe(now)

    def waiting_scene(self) -> Scene:
        title = f"Loading {self._start.map}" if self._start else "Joining"
        if 0 < self._percent < 100:
            return waiting_scene(title, Gauge("Downloaded (%)", self._percent, 100, theme.ICE))
        return waiting_scene(title, Label("One moment...", colour=theme.DIM))

    def close(self) -> None:
        if self._loading and not self._loading.cancel():
            self._loading.exception()

    def _begin(self, start: LevelStart) -> None:
        before, self._start = self._start, start
        self._presenter, self._has_frame = None, False
        self._pending.clear()
        if before is None or _identity(before) != _identity(start):
            self.close()
            self._percent = 0
            self._loading = asyncio.create_task(self._source.load(start, self._note_progress))

    def _note_progress(self, done: int, total: int) -> None:
        self._percent = 100 * done // total


def _identity(start: LevelStart) -> tuple[str, str, str]:
    return start.pack, start.entry, start.mode
