"""Reloading a level as its author saves it."""

import asyncio
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.formats.problems import DataError
from tuxarena.host.loading import Loader, for_players
from tuxarena.host.logs import RoomLog
from tuxarena.host.stamps import Stamps, stamps_of
from tuxarena.matches.match import Match


class Watcher(Loader):
    """Reloads the level when its files change. A broken save is reported, and changes nothing."""

    def __init__(self, match: Match, playlist: Playlist, reader: Executor, log: RoomLog) -> None:
        super().__init__(match, playlist, reader, log)
        self._seen: Stamps = {}
        self._loaded: Stamps = {}
        self._complaint: str | None = None
        self._at_fault: list[Path] = []

    async def look(self) -> None:
        level = self._match.level
        places = (*level.files.values(), *self._at_fault)
        files = [file for file in places if isinstance(file, Path)]
        # A folder's stamp changes when a file that was missing appears.
        folders = {*(file.parent for file in files), Path(str(level.source.data.roots[0]))}
        stamps = await asyncio.to_thread(stamps_of, {*files, *folders})
        # An editor may be half way through saving, so wait until nothing moves.
        steady, self._seen = stamps == self._seen, stamps
        if not steady or stamps == self._loaded or self._match.wanted:
            return
        wanted = Wanted(level.map, level.mode)
        fresh = await self.read(wanted)
        if self._match.level is level and not self._match.wanted:
            self._loaded = stamps
            if isinstance(fresh, Level):
                self._replace_with(fresh)
            else:
                self._complain(wanted, fresh)

    def _replace_with(self, level: Level[Any]) -> None:
        if self._complaint or level.pack != self._match.level.pack:
            self._complaint, self._at_fault = None, []
            self._match.load(level)
            self._match.announce(f"Reloaded {level.map}.")

    def _complain(self, wanted: Wanted, error: Exception) -> None:
        if isinstance(error, DataError):
            self._at_fault = [Path(problem.file) for problem in error.problems]
        if (complaint := for_players(error, self._match.level)) != self._complaint:
            self._complaint = complaint
            self._log_failure(wanted, error)
            self._match.announce(f"Cannot reload {wanted.map}: {complaint}")
