"""Reading levels in a thread while the current one goes on."""

import asyncio
import os
from concurrent.futures import Executor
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

    def __init__(self, match: Match, playlist: Playlist, reader: Executor, log: RoomLog) -> None:
        self._reader = reader
        self._match = match
        self._playlist = playlist
        self._log = log

    async def read(self, wanted: Wanted) -> Level[Any] | Exception:
        """The level, or why there is none."""
        try:
            return await asyncio.wrap_future(
                self._reader.submit(self._playlist.load, wanted, self._match.level)
            )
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
