"""Keeps a room's save up to date with its match, and its players informed."""

import asyncio

from tuxarena.errors import TuxarenaError
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.matches.match import Match

NOT_SAVED = "The campaign could not be saved. The server will keep trying."


class Autosave:
    """In a room with no save, it does nothing."""

    def __init__(self, match: Match, spec: RoomSpec, runner: MatchRunner) -> None:
        self._match = match
        self._spec = spec
        self._runner = runner
        self._written = match.campaign.checkpoint if match.campaign else None

    @property
    def on_detour(self) -> bool:
        return bool(self._match.campaign and self._match.campaign.on_detour)

    def follow(self) -> None:
        """Call this when a level has started."""
        if not self.write() and self.on_detour and self._written:
            map = self._written.map
            self._match.announce(
                f"Nothing is saved on this map. The campaign is saved at {map}: /vote map {map}"
            )

    def write(self) -> bool:
        """Tells whether there was anything new to save."""
        if writing := self._write():
            self._runner.start(self._report(writing))
        return writing is not None

    def close(self) -> None:
        self._write()
        if self._spec.save_file:
            self._spec.save_file.give_up()

    def _write(self) -> asyncio.Future[TuxarenaError | None] | None:
        match, spec = self._match, self._spec
        checkpoint = match.campaign.checkpoint if match.campaign else None
        if checkpoint is None or checkpoint is self._written or spec.save_file is None:
            return None
        self._written = checkpoint
        if not self.on_detour:
            spec.level = match.level
        return spec.save_file.write(match.level.game, checkpoint)

    async def _report(self, writing: asyncio.Future[TuxarenaError | None]) -> None:
        if await writing:
            self._runner.act(lambda: self._match.announce(NOT_SAVED))
