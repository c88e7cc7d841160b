"""Reloading a level as its author saves it."""

import asyncio
from pathlib import Path
from typing import Any

from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Wanted
from tuxarena.formats.problems import DataError
from tuxarena.host.rooms.levels import LevelSupplier
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.services import Services
from tuxarena.host.storage.mtimes import Mtimes, mtimes_of
from tuxarena.host.threads import in_thread
from tuxarena.matches.match import Match


class Watcher:
    """Reloads the level when its files change. A broken save is reported, and changes nothing."""

    def __init__(
        self, match: Match, levels: LevelSupplier, runner: MatchRunner, services: Services
    ) -> None:
        self._match = match
        self._levels = levels
        self._runner = runner
        self._services = services
        self._seen: Mtimes = {}
        self._loaded: Mtimes = {}
        self._complaint: str | None = None
        self._at_fault: list[Path] = []

    async def run(self, pause_seconds: float) -> None:
        while True:
            await asyncio.sleep(pause_seconds)
            await self._look()

    async def _look(self) -> None:
        level = self._match.level
        places = (*level.files.values(), *self._at_fault)
        files = [file for file in places if isinstance(file, Path)]
        # A folder's stamp changes when a file that was missing appears.
        folders = {*(file.parent for file in files), Path(str(level.source.data.roots[0]))}
        mtimes = await in_thread(lambda: mtimes_of({*files, *folders}))
        # An editor may be half way through saving, so wait until nothing moves.
        steady, self._seen = mtimes == self._seen, mtimes
        if not steady or mtimes == self._loaded or self._match.wanted:
            return
        wanted = Wanted(level.map, level.mode)
        fresh = await self._levels.read(wanted)
        await self._runner.idle()
        if self._match.level is level and not self._match.wanted:
            self._loaded = mtimes
            if isinstance(fresh, Level):
                self._replace_with(fresh)
            else:
                self._complain(wanted, fresh)

    def _replace_with(self, level: Level[Any]) -> None:
        match = self._match
        if self._complaint or level.pack.sha256 != match.level.pack.sha256:
            self._complaint, self._at_fault = None, []
            self._runner.act_in_thread(lambda: match.load(level))
            self._runner.act(lambda: match.announce(f"Reloaded {level.map}."))
            self._services.on_reload(level.source)

    def _complain(self, wanted: Wanted, error: Exception) -> None:
        if isinstance(error, DataError):
            self._at_fault = [Path(problem.file) for problem in error.problems]
        if (complaint := self._levels.explain(error)) != self._complaint:
            self._complaint = complaint
            self._levels.log_failure(wanted, error)
            self._match.announce(f"Cannot reload {wanted.map}: {complaint}")
