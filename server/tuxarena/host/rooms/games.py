"""What a room can play: its maps under its own game type, and under each that is up for a vote."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Playlist, hosted_by_default
from tuxarena.games.interface import GameTypeSpec, Settings
from tuxarena.host.config.model import RoomConfig
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.choosing import TYPED_GAME, choose_game, choose_gametype
from tuxarena.matches.match import Match
from tuxarena.text import key_meant, quoted

GAME_KEYS = ("maps", "mode", "data", "gametype", "vote_gametypes", "options", "friendly_fire")
"""Those of a room's keys on which its games depend."""


@dataclass(frozen=True, slots=True)
class RoomGame:
    """Maps, and the game type that is played on them."""

    playlist: Playlist
    first_level: Level[Any]
    gametype: GameTypeSpec | None
    """None leaves each level to its mode's type."""
    name: str
    """Of the type, or of a game that has no types."""
    defaults: Mapping[str, Any]
    """Of the type's options."""

    @property
    def rules(self) -> tuple[str, str]:
        """The same for two games if a level that was read for one does for the other."""
        return self.name, self.gametype.sha256 if self.gametype else ""

    def check_maps(self) -> None:
        """See the game start on each map after the first. Raises a TuxarenaError."""
        for source in self.playlist.maps[1:]:
            playable(self.playlist.read(source, self.first_level.mode), self.gametype)


@dataclass(frozen=True, slots=True)
class RoomGames:
    own: RoomGame
    offered: Mapping[str, RoomGame]
    """What players can vote for, by name. If there is anything, the room's own game is in it."""

    @property
    def all(self) -> list[RoomGame]:
        return [*self.offered.values()] or [self.own]


class GameReader:
    """Reads the games of rooms, and only once those that several have in common."""

    def __init__(self, data: str | None) -> None:
        """`data` is for the rooms that name none."""
        self._data = data
        self._read: dict[object, RoomGame] = {}

    def games_of(self, room: RoomConfig) -> RoomGames:
        """Each type gets those of the options that it has. Raises a TuxarenaError."""
        options, others = _options_of(room), {}
        for named in room.vote_gametypes:
            others[named] = _known_to(named, None, options)
        shared = {key for known in others.values() for key in known}
        # The room's own type is left to refuse an option that none of them has.
        known = _known_to(room.gametype, room.mode, options) if shared else {}
        rest = {key: value for key, value in options.items() if key in known or key not in shared}
        own = self._game(room, room.gametype, room.mode, rest)
        offered = {own.name: own} if others else {}
        for named, known in others.items():
            game = self._game(room, named, None, known)
            if offered.setdefault(game.name, game).rules != game.rules:
                raise TuxarenaError(f"two game types are called {quoted(game.name)}; rename one")
        return RoomGames(own, offered)

    def _game(
        self, room: RoomConfig, named: str | None, mode: str | None, options: dict[str, Any]
    ) -> RoomGame:
        data = room.data or self._data
        key = room.maps, mode, data, named, repr(options)
        if key not in self._read:
            maps = room.maps or (() if named else hosted_by_default(mode))
            playlist, spec = choose_game(maps, mode, Path(data) if data else None, named, options)
            level = playable(playlist.first(), spec)
            choice = choose_gametype(named, level.mode, {}) if level.game == TYPED_GAME else None
            name, defaults = (choice.spec.name, choice.defaults) if choice else (level.game, {})
            self._read[key] = RoomGame(playlist, level, spec, name, defaults)
        return self._read[key]


def options_in_use(room: RoomConfig) -> dict[str, Any]:
    """The room's options, without those that none of its game types has."""
    types = [(room.gametype, room.mode), *((named, None) for named in room.vote_gametypes)]
    return {k: v for each in types for k, v in _known_to(*each, room.options).items()}


def playable(level: Level[Any], gametype: GameTypeSpec | None = None) -> Level[Any]:
    """The level, once its game has been seen to start on it."""
    Match(level, MatchSetup(settings=Settings(gametype=gametype))).close()
    return level


def _options_of(room: RoomConfig) -> dict[str, Any]:
    """The room's own `friendly_fire` key also sets the option of that name."""
    if not room.gametypes or room.friendly_fire is None:
        return room.options
    return {"friendly_fire": room.friendly_fire, **room.options}


def _known_to(named: str | None, mode: str | None, options: dict[str, Any]) -> dict[str, Any]:
    if not options:
        return {}
    declared = choose_gametype(named, mode, {}).defaults
    return {key: value for key, value in options.items() if key_meant(key, declared) in declared}
