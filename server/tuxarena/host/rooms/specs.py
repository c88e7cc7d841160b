"""A declared room, with all that is needed to open it."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, unfit_mode
from tuxarena.formats.playlist import Playlist, Wanted, hosted_by_default
from tuxarena.formats.problems import DataError
from tuxarena.games.interface import GameTypeError, GameTypeSpec, Settings
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.logs import room_log
from tuxarena.host.rooms.names import name_for_person
from tuxarena.host.storage.saves import Save, SaveFile
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.choosing import choose_game
from tuxarena.matches.match import Match


@dataclass(slots=True)
class RoomSpec:
    """A room's config, with its maps found and its first level read."""

    name: str
    config: RoomConfig
    playlist: Playlist
    first_level: Level[Any]
    gametype: GameTypeSpec | None = None
    level: Level[Any] = field(init=False)
    """The level on which the room is expected to open."""
    save_file: SaveFile | None = None
    closed: bool = False
    """An administrator has closed it."""

    def __post_init__(self) -> None:
        self.level = self.first_level

    @property
    def room_names(self) -> list[str]:
        """Its own name, and then those of the copies that may open."""
        copies = range(2, self.config.copies + 2)
        return [self.name, *(f"{self.name}.{number}" for number in copies)]

    def new_match(self, tick_rate: int) -> Match:
        """From the save as it is now, if there is one. It is slow, and raises a TuxarenaError."""
        config = self.config
        settings = Settings(
            tick_rate=tick_rate,
            time_limit_seconds=config.time_limit,
            score_limit=config.frag_limit,
            turn_seconds=config.turn_limit,
            friendly_fire=config.friendly_fire is not False,
            open_seats=config.open_seats,
            gametype=self.gametype,
            fair_rounds=True,
        )
        seed = secrets.randbits(63) if config.seed is None else config.seed
        save, stowed = None, None
        if self.save_file:
            self.save_file.take()
            save = self.follow_save(self.save_file)
            stowed = _by_present_names(save.players) if save else {}
        setup = MatchSetup(seed, settings, self.playlist.rotation, config.min_players, stowed)
        if save:
            setup = replace(setup, resumed=True, began_on=self.first_level.map)
        return Match(self.level, setup)

    def follow_save(self, save_file: SaveFile) -> Save | None:
        """Read the save, and expect to open on its level. Raises a TuxarenaError."""
        save = save_file.read()
        if save is None:
            self.level = self.first_level
        elif (save.map, save.mode) != (self.level.map, self.level.mode):
            try:
                self.level = playable(self.playlist.load(Wanted(save.map, save.mode), self.level))
            except DataError:
                raise
            except TuxarenaError as error:
                raise TuxarenaError(
                    f"cannot resume from {save_file.file.path} without the maps and data "
                    f"that it was played on: {error}"
                ) from error
        return save


def make_specs(config: Config, timings: Timings) -> dict[str, RoomSpec]:
    """Read every room's first level. Raises a TuxarenaError that names the room at fault.

    A room whose game type has a mistake is only left out, unless that leaves no room.
    """
    read: dict[object, tuple[Playlist, Level[Any], GameTypeSpec | None]] = {}
    specs = {}
    faults: dict[str, GameTypeError] = {}
    for name, room in config.rooms.items():
        data = room.data or config.data
        try:
            key = room.maps, room.mode, data, room.gametype, repr(_options_of(room))
            if key not in read:
                read[key] = _first_level(room, Path(data) if data else None)
            specs[name] = spec = RoomSpec(name, room, *read[key])
            if complaint := unfit_mode(spec.level.game, room.mode):
                room_log(name).warning("the mode is ignored: %s", complaint)
            if room.save:
                in_cluster = config.directory is not None
                spec.save_file = SaveFile(Path(room.save), in_cluster, timings.retry_seconds)
                spec.follow_save(spec.save_file)
        except GameTypeError as error:
            faults[name] = error
        except TuxarenaError as error:
            if isinstance(error, DataError) or len(config.rooms) == 1:
                raise
            raise TuxarenaError(f"room {name}: {error}") from error
    for name, fault in faults.items():
        if not specs:
            raise fault
        room_log(name).error("the room stays shut: %s", fault)
    return specs


def _first_level(
    room: RoomConfig, data: Path | None
) -> tuple[Playlist, Level[Any], GameTypeSpec | None]:
    maps = room.maps or (() if room.gametype else hosted_by_default(room.mode))
    playlist, gametype = choose_game(maps, room.mode, data, room.gametype, _options_of(room))
    return playlist, playable(playlist.first(), gametype), gametype


def _options_of(room: RoomConfig) -> dict[str, Any]:
    """The room's own `friendly_fire` key also sets the option of that name."""
    if room.gametype is None or room.friendly_fire is None:
        return room.options
    return {"friendly_fire": room.friendly_fire, **room.options}


def _by_present_names(players: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A save from before some names were reserved knows their players by the old ones."""
    renamed = {name_for_person(name): carried for name, carried in players.items()}
    return {name: carried for name, carried in renamed.items() if name not in players} | players


def playable(level: Level[Any], gametype: GameTypeSpec | None = None) -> Level[Any]:
    """The level, once its game has been seen to start on it."""
    Match(level, MatchSetup(settings=Settings(gametype=gametype))).close()
    return level
