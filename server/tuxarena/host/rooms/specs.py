"""A declared room, with all that is needed to open it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, unfit_mode
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.formats.problems import DataError
from tuxarena.games.interface import GameTypeError, Settings
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.logs import room_log
from tuxarena.host.rooms.games import GameReader, RoomGame, RoomGames, playable
from tuxarena.host.rooms.names import name_for_person
from tuxarena.host.storage.saves import Save, SaveFile
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match


@dataclass(slots=True)
class RoomSpec:
    """A room's config, with its maps found and its first level read."""

    name: str
    config: RoomConfig
    games: RoomGames
    level: Level[Any] = field(init=False)
    """The level on which the room is expected to open."""
    save_file: SaveFile | None = None
    closed: bool = False
    """An administrator has closed it."""

    def __post_init__(self) -> None:
        self.level = self.first_level

    @property
    def playlist(self) -> Playlist:
        return self.games.own.playlist

    @property
    def first_level(self) -> Level[Any]:
        return self.games.own.first_level

    @property
    def room_names(self) -> list[str]:
        """Its own name, and then those of the copies that may open."""
        copies = range(2, self.config.copies + 2)
        return [self.name, *(f"{self.name}.{number}" for number in copies)]

    def settings(self, tick_rate: int, game: RoomGame) -> Settings:
        config = self.config
        return Settings(
            tick_rate=tick_rate,
            time_limit_seconds=config.time_limit,
            score_limit=config.frag_limit,
            turn_seconds=config.turn_limit,
            friendly_fire=config.friendly_fire is not False,
            open_seats=config.open_seats,
            gametype=game.gametype,
            fair_rounds=True,
        )

    def new_match(self, tick_rate: int) -> Match:
        """From the save as it is now, if there is one. It is slow, and raises a TuxarenaError."""
        config, settings = self.config, self.settings(tick_rate, self.games.own)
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

    def take_save(self, config: Config, timings: Timings) -> None:
        """Claim and read its save, if it names one. Raises a TuxarenaError."""
        if self.config.save:
            in_cluster = config.directory is not None
            self.save_file = SaveFile(Path(self.config.save), in_cluster, timings.retry_seconds)
            self.follow_save(self.save_file)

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
    reader, specs = GameReader(config.data), {}
    faults: dict[str, GameTypeError] = {}
    for name, room in config.rooms.items():
        try:
            with naming_the_room(name) if len(config.rooms) > 1 else nullcontext():
                specs[name] = spec = RoomSpec(name, room, reader.games_of(room))
                spec.take_save(config, timings)
            if complaint := unfit_mode(spec.level.game, room.mode):
                room_log(name).warning("the mode is ignored: %s", complaint)
        except GameTypeError as error:
            faults[name] = error
    for name, fault in faults.items():
        if not specs:
            raise fault
        room_log(name).error("the room cannot open: %s", fault)
    return specs


@contextmanager
def naming_the_room(name: str) -> Iterator[None]:
    """Say which room an error is about, unless it names a file."""
    try:
        yield
    except DataError:
        raise
    except TuxarenaError as error:
        raise TuxarenaError(f"room {name}: {error}") from error


def _by_present_names(players: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A save from before some names were reserved knows their players by the old ones."""
    renamed = {name_for_person(name): carried for name, carried in players.items()}
    return {name: carried for name, carried in renamed.items() if name not in players} | players
