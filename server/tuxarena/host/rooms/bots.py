"""The server's own bots. They are clients like any other, started by whoever runs the host."""

import secrets
from typing import Protocol

from tuxarena.host.logs import RoomLog
from tuxarena.text import counted


class BotLauncher(Protocol):
    def check(self, spec: str, game: str) -> None:
        """Raise a TuxarenaError if there is no such bot."""

    def send(self, url: str, token: str, count: int, spec: str | None, log: RoomLog) -> None:
        """Have bots connect with this `bot_token`, without waiting for them. May raise OSError."""

    def tidy(self) -> None:
        """Clear up after bots that have ended."""


class BotPool:
    """One room's bots: how many it wants, and sending for those that are missing."""

    def __init__(self, wanted: int, spec: str | None, start_seconds: float, log: RoomLog) -> None:
        self.wanted = wanted
        self.token = secrets.token_urlsafe()
        self._spec = spec
        self._start_seconds = start_seconds
        self._log = log
        self._expected = 0
        self._waited_seconds = 0.0

    def change_to(self, spec: str | None) -> None:
        """Send for another bot from now on. Those that are on their way will be turned down."""
        self._spec, self.token, self._expected = spec, secrets.token_urlsafe(), 0

    def arrived(self) -> None:
        self._expected = max(0, self._expected - 1)

    def quit_early(self) -> None:
        """A bot left by itself. One that keeps failing must not be started over and over."""
        self._expected += 1

    def top_up(self, missing: int, launcher: BotLauncher, url: str, seconds: float) -> None:
        """Send for the bots that are missing and not on their way. `seconds` have passed."""
        self._waited_seconds += seconds
        if self._expected and self._waited_seconds > self._start_seconds:
            self._log.warning("still short of %s", counted(self._expected, "bot"))
            self._expected = 0
        if missing <= self._expected:
            return
        count, self._expected, self._waited_seconds = missing - self._expected, missing, 0
        try:
            launcher.send(url, self.token, count, self._spec, self._log)
        except OSError as error:
            self._log.error("cannot start bots: %s", error)
