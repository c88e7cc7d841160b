"""Reading a room's levels in a thread, while the current one goes on."""

import asyncio
import os
from functools import partial
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, format_of
from tuxarena.formats.playlist import Wanted
from tuxarena.formats.problems import DataError
from tuxarena.host.logs import RoomLog
from tuxarena.host.rooms.games import RoomGame
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.matches.match import Match
from tuxarena.text import printable

PROBLEMS_SHOWN = 3


class LevelSupplier:
    """Supplies one match with levels."""

    def __init__(
        self,
        match: Match,
        spec: RoomSpec,
        services: Services,
        runner: MatchRunner,
        log: RoomLog,
    ) -> None:
        self._match = match
        self._spec = spec
        self.game = spec.games.own
        """What is being played, which a vote can make another than the room's own."""
        self.changing = asyncio.Lock()
        """Held while `game` is being replaced."""
        self._services = services
        self._runner = runner
        self._log = log
        self._level = match.level
        self._levels_seen = match.levels_started
        self._supplying: asyncio.Task[None] | None = None

    def follow(self) -> bool:
        """Start to read whatever the match wants. Tells whether a level has started meanwhile."""
        match = self._match
        if match.wanted and (self._supplying is None or self._supplying.done()):
            self._supplying = self._runner.start(self._supply())
        if match.levels_started == self._levels_seen:
            return False
        old, self._level, self._levels_seen = self._level, match.level, match.levels_started
        self._log.info("now on %s (%s)", match.level.map, match.level.mode)
        if old.packed not in self._services.recent_levels:
            self._services.recent_levels.append(old.packed)
        return True

    def follow_vote(self, map: str, now: bool) -> None:
        self._log.info("the players voted for %s", map)
        self._match.request(map, now=now, voted=True)

    async def follow_vote_for_gametype(self, name: str) -> None:
        self._log.info("the players voted for %s", name)
        async with self.changing:
            game = self._spec.games.offered.get(name)
            if game and game.playlist.game == self._match.level.game:
                await self.switch_to(game)

    async def follow_order(self, level: Level[Any], named: bool) -> bool:
        """Start a level that an administrator asked for, in an idle room. Tells whether it did."""
        match = self._match
        # An order that names no map does not turn the players' choice into the administrator's.
        voted = not named and match.campaign is not None and match.campaign.on_detour

        def start() -> None:
            match.request(level.map, level.mode, voted=voted)
            match.load(level)

        self._runner.act_in_thread(start)
        await self._runner.idle()
        return match.level is level

    def configure(self, game: RoomGame) -> None:
        """Give the match the room's present settings, and a game for its next level."""
        before, self.game, match = self.game, game, self._match
        other_options = game.gametype != before.gametype and game.name != "campaign"
        afresh = game.rules != before.rules or other_options
        settings = self._spec.settings(match.setup.settings.tick_rate, game)
        match.configure(settings, game.playlist.rotation, self._spec.config.min_players, afresh)

    async def switch_to(self, game: RoomGame) -> bool:
        """Start a round of any game, on this map if it has it. Tells whether it did."""
        match, level = self._match, game.first_level
        if match.level.map in game.playlist.rotation[1:]:
            slot = game.playlist.rotation.index(match.level.map)
            same_map = await self.read(Wanted(match.level.map, level.mode, slot), game)
            level = same_map if isinstance(same_map, Level) else level

        def start() -> None:
            before, started = self.game, match.levels_started
            self.configure(game)
            match.request(level.map, level.mode)
            match.load(level)
            if match.levels_started == started:
                self.configure(before)

        await self._runner.idle()
        if self._runner.stopped:
            return False
        self._runner.act_in_thread(start)
        await self._runner.idle()
        return self.game is game

    async def read(self, wanted: Wanted, game: RoomGame | None = None) -> Level[Any] | Exception:
        """The level, or the reason why there is none."""
        try:
            return await self._services.reads.run(
                partial((game or self.game).playlist.load, wanted, self._match.level)
            )
        except (TuxarenaError, OSError) as error:
            return error
        except Exception as error:  # A reader's own fault costs that map, and not the room.
            self._log.exception("reading %s failed", wanted.map)
            return error

    async def votable_maps(self) -> tuple[str, ...]:
        """The rotation, or else the maps beside this one. Raises a TuxarenaError or OSError."""
        level = self._match.level
        rotation = self.game.playlist.rotation
        return rotation or await self._services.reads.run(lambda: _beside(level))

    def explain(self, error: Exception) -> str:
        """What went wrong with a map, in one line that tells nothing of the host's folders."""
        if isinstance(error, DataError):
            shown = error.problems[:PROBLEMS_SHOWN]
            lines = [f"{Path(each.file).name}:{each.line}: {each.message}" for each in shown]
            more = len(error.problems) - len(lines)
            text = "; ".join([*lines, f"and {more} more"] if more else lines)
        else:
            known = isinstance(error, TuxarenaError)
            text = str(error) if known else "the server could not read it"
        for root in self._match.level.source.data.roots:
            text = text.replace(f"{Path(str(root)).absolute()}{os.sep}", "")
        return printable(text)

    def log_failure(self, wanted: Wanted, error: Exception) -> None:
        for reason in error.problems if isinstance(error, DataError) else [error]:
            self._log.error("cannot load %s: %s", wanted.map, reason)

    async def _supply(self) -> None:
        match = self._match
        await self._runner.idle()
        if not (wanted := match.wanted):
            return
        game = self.game
        level = await self.read(wanted)
        await self._runner.idle()
        # `follow` starts anew for whatever is wanted now.
        if match.wanted != wanted or self.game is not game:
            return
        if isinstance(level, Level):
            self._runner.act_in_thread(lambda: match.load(level))
        else:
            self.log_failure(wanted, level)
            match.fail_to_load(self.explain(level))


def _beside(level: Level[Any]) -> tuple[str, ...]:
    form = format_of(level.game)
    names = level.source.data.names(*form.folders)
    # In this order, a name with no suffix means the same file as it does to `--map`.
    ordered = (name for suffix in form.suffixes for name in names if name.endswith(suffix))
    return tuple(dict.fromkeys((*ordered, level.map)))
