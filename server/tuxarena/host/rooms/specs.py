"""A declared room, with all that is needed to open it."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, unfit_mode
from tuxarena.formats.playlist import Playlist, Wanted, hosted_by_default
from tuxarena.formats.problems import DataError
from tuxarena.games.interface import Settings
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.logs import room_log
from tuxarena.host.rooms.names import name_for_person
from tuxarena.host.storage.saves import Save, SaveFile
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match


@dataclass(slots=True)
class RoomSpec:
    """A room's config, with its maps found and its first level read."""

    name: str
    config: RoomConfig
    playlist: Playlist
    first_level: Level[Any]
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
            friendly_fire=config.friendly_fire,
            open_seats=config.open_seats,
        )
        seed = secrets.randbits(63) if config.seed is None else config.seed
        save, stowed = None, None
        if self.save_file:
            self.save_file.take()
            save = self.follow_save(self.save_file)
            stowed = _by_present_names(save.players) if save else {}
        rotation = self.playlist.rotation
        setup = MatchSetup(seed, settings, rotation, config.min_players, stowed, save is not None)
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
    """Read every room's first level. Raises a TuxarenaError that names the room at fault."""
    read: dict[object, tuple[Playlist, Level[Any]]] = {}
    specs = {}
    for name, room in config.rooms.items():
        data = room.data or config.data
        try:
            if (key := (room.maps, room.mode, data)) not in read:
                maps = room.maps or hosted_by_default(room.mode)
                playlist = Playlist(maps, room.mode, Path(data) if data else None)
                read[key] = playlist, playable(playlist.first())
            specs[name] = spec = RoomSpec(name, room, *read[key])
            if complaint := unfit_mode(spec.level.game, room.mode):
                room_log(name).warning("the mode is ignored: %s", complaint)
            if room.save:
                in_cluster = config.directory is not None
                spec.save_file = SaveFile(Path(room.save), in_cluster, timings.retry_seconds)
                spec.follow_save(spec.save_file)
        except TuxarenaError as error:
            if isinstance(error, DataError) or len(config.rooms) == 1:
                raise
            raise TuxarenaError(f"room {name}: {error}") from error
    return specs


def _by_present_names(players: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A save from before some names were reserved knows their players by the old ones."""
    renamed = {name_for_person(name): carried for name, carried in players.items()}
    return {name: carried for name, carried in renamed.items() if name not in players} | players


def playable(level: Level[Any]) -> Level[Any]:
    """The level, once its game has been seen to start on it."""
    Match(level).close()
    return level
