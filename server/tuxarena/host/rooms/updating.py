"""Bringing an open room into line with its spec, once that has changed."""

from collections.abc import Collection
from enum import IntEnum
from functools import partial

from tuxarena.host.rooms.bots import BotPool
from tuxarena.host.rooms.games import RoomGame
from tuxarena.host.rooms.levels import LevelSupplier
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seating
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.matches.choosing import TYPED_GAME
from tuxarena.matches.match import Match

LIMIT_KEYS = {"frag_limit", "time_limit"}
TYPE_KEYS = {"gametype", "mode"}
OPENING_KEYS = {"data", "seed"}
"""They count only as a room opens."""
AROUND_THE_MATCH = {
    *("capacity", "copies", "password", "welcome", "bots", "bot", "votes", "vote_gametypes"),
    "min_players",
}


class When(IntEnum):
    """When a change takes effect, the soonest first."""

    NOW, NEW_ROUND, NEXT_ROUND, EMPTY, RESTART = range(5)

    @property
    def text(self) -> str:
        return (
            "now",
            "now, in a new round",
            "from the next round",
            "once the room is empty",
            "after a restart of the server",
        )[self]


class RoomUpdater:
    def __init__(
        self,
        match: Match,
        spec: RoomSpec,
        runner: MatchRunner,
        levels: LevelSupplier,
        seating: Seating,
        bot_pool: BotPool,
    ) -> None:
        self._match = match
        self._spec = spec
        self._runner = runner
        self._levels = levels
        self._seating = seating
        self._bot_pool = bot_pool
        self._own = spec.games.own
        self._waits_for_reopening = False

    @property
    def outdated(self) -> bool:
        """Whether a fresh room would differ, by a change that had to wait or by a vote."""
        voted = not self._levels.changing.locked() and self._levels.game is not self._own
        return voted or self._waits_for_reopening

    async def update(self, keys: Collection[str]) -> dict[str, When]:
        """Take up the keys and options that have been set, and tell when each takes effect."""
        async with self._levels.changing:
            for_the_match = await self._update_match(keys)
        self._runner.act(partial(self._update_seats, keys))
        times = {key: self._when(key, for_the_match) for key in keys}
        self._waits_for_reopening |= When.EMPTY in times.values() or "min_players" in keys
        return times

    def _when(self, key: str, for_the_match: When) -> When:
        if key in OPENING_KEYS or (key == "bot" and self._other_game):
            return When.EMPTY if self._seating.people else When.NOW
        at_once = key in LIMIT_KEYS and self._match.level.game == TYPED_GAME
        return When.NOW if at_once or key in AROUND_THE_MATCH else for_the_match

    @property
    def _other_game(self) -> bool:
        """Whether the spec is for another game, to which a connection cannot go over."""
        return self._spec.playlist.game != self._match.level.game

    def _update_seats(self, keys: Collection[str]) -> None:
        config, pool = self._spec.config, self._bot_pool
        self._seating.capacity = config.capacity
        if "bots" in keys:
            pool.wanted = config.bots_wanted
        if "bot" in keys and not self._other_game:
            pool.change_to(config.bot)
            for seat in list(self._seating.bots):
                self._seating.remove(seat, "dismissed", "another bot is wanted")

    async def _update_match(self, keys: Collection[str]) -> When:
        levels, match, spec = self._levels, self._match, self._spec
        self._waits_for_reopening |= self._other_game or not OPENING_KEYS.isdisjoint(keys)
        game = levels.game if self._other_game else self._game_after(keys)
        self._own = spec.games.own
        map_left_out = "maps" in keys and not self._has_this_map(game)
        other_mode = not TYPE_KEYS.isdisjoint(keys) and game.first_level.mode != match.level.mode
        may_wait = spec.config.has_limit and self._seating.people
        if self._other_game:
            self._runner.act(partial(levels.configure, game))
            return When.EMPTY
        if game.rules != levels.game.rules or other_mode or (map_left_out and not may_wait):
            return When.NEW_ROUND if await levels.switch_to(game) else When.EMPTY
        await self._runner.idle()
        self._runner.act(partial(levels.configure, game))
        if map_left_out:
            level = game.first_level
            self._runner.act(lambda: match.request(level.map, level.mode, now=False))
        if self._seating.people or not set(keys) - AROUND_THE_MATCH:
            return When.NEXT_ROUND
        await self._restart()
        return When.NOW

    def _game_after(self, keys: Collection[str]) -> RoomGame:
        """A vote holds until the host names a type or a mode, or stops offering that one."""
        games, playing = self._spec.games, self._levels.game
        if playing is self._own or not TYPE_KEYS.isdisjoint(keys):
            return games.own
        return games.offered.get(playing.name, games.own)

    def _has_this_map(self, game: RoomGame) -> bool:
        """A saved campaign goes on from where it is, whatever the maps."""
        names = (source.name for source in game.playlist.maps)
        return self._match.campaign is not None or self._match.level.map in names

    async def _restart(self) -> None:
        """So that the first who comes does not get a round under the old settings."""
        await self._runner.idle()
        if not self._runner.stopped:
            await self._levels.follow_order(self._match.level, named=False)
