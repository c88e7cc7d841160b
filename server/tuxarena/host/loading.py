"""Reading levels in a thread while the current one goes on, and reloading them when saved."""

import asyncio
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.formats.problems import DataError
from tuxarena.host.logs import RoomLog
from tuxarena.matches.match import Match
from tuxarena.text import printable

PROBLEMS_SHOWN = 3

Stamps = dict[Path, tuple[int, int] | None]


def for_players(error: Exception, level: Level[Any]) -> str:
    """What went wrong with a map, in one line that tells nothing of the host's folders."""
    if isinstance(error, DataError):
        problems = error.problems
        lines = [f"{Path(p.file).name}:{p.line}: {p.message}" for p in problems[:PROBLEMS_SHOWN]]
        more = len(problems) - len(lines)
        text = "; ".join([*lines, f"and {more} more"] if more else lines)
    else:
        text = str(error) if isinstance(error, TuxarenaError) else "the server could not read it"
    for root in level.source.data.roots:
        text = text.replace(f"{Path(str(root)).absolute()}{os.sep}", "")
    return printable(text)


class Loader:
    """Supplies one match with levels."""

    def __init__(self, match: Match, playlist: Playlist, log: RoomLog) -> None:
        self._match = match
        self._playlist = playlist
        self._log = log

    async def read(self, wanted: Wanted) -> Level[Any] | Exception:
        """The level, or why there is none."""
        try:
            return await asyncio.to_thread(self._playlist.load, wanted, self._match.level)
        except (TuxarenaError, OSError) as error:
            return error
        except Exception as error:  # A reader's own fault costs that map, and not the room.
            self._log.exception("reading %s failed", wanted.map)
            return error

    async def supply(self) -> None:
        """Answer the match's request, and any that replaces it meanwhile."""
        match = self._match
        while wanted := match.wanted:
            level = await self.read(wanted)
            if match.wanted is not wanted:
                continue
            if isinstance(level, Level):
                match.load(level)
            else:
                self._log_failure(wanted, level)
                match.fail_to_load(for_players(level, match.level))

    def _log_failure(self, wanted: Wanted, error: Exception) -> None:
        for reason in error.problems if isinstance(error, DataError) else [error]:
            self._log.error("cannot load %s: %s", wanted.map, reason)


class Watcher(Loader):
    """Reloads the level when its files change. A broken save is reported, and changes nothing."""

    def __init__(self, match: Match, playlist: Playlist, log: RoomLog) -> None:
        super().__init__(match, playlist, log)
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
        stamps = await asyncio.to_thread(_stamps, {*files, *folders})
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


def _stamps(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[path] = None
    return stamps
