"""A declared room, with all that is needed to open it at once, and its saved campaign."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, unfit_mode
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.formats.problems import DataError
from tuxarena.games.interface import Settings
from tuxarena.host.config import Config, RoomConfig
from tuxarena.host.logs import log, room_log
from tuxarena.host.stored import Stored, read_stored, require_writable
from tuxarena.matches.calls import Setup
from tuxarena.matches.match import Match

SAVE_VERSION = 1


class Save(Stored, frozen=True):
    """Where a campaign has got to, and what each player brought there, by name."""

    game: str
    map: str
    mode: str
    players: dict[str, dict[str, Any]]


@dataclass(slots=True)
class Plan:
    name: str
    config: RoomConfig
    playlist: Playlist
    level: Level[Any]
    """The level on which the room opens."""
    stowed: dict[str, dict[str, Any]] | None = None
    closed: bool = False
    """An administrator has closed it."""

    @property
    def room_names(self) -> list[str]:
        """Its own name, and then those of the copies that may open."""
        copies = range(2, self.config.copies + 2)
        return [self.name, *(f"{self.name}.{number}" for number in copies)]

    def new_match(self, tick_rate: int) -> Match:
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
        setup = Setup(seed, settings, self.playlist.rotation, config.min_players, self.stowed)
        return Match(self.level, setup)

    def advance(self, match: Match) -> Save:
        """Open from now on where a match with a saved campaign has got to."""
        level = self.level = match.level
        self.stowed = dict(match.stowed or {})
        return Save(level.game, level.map, level.mode, self.stowed, version=SAVE_VERSION)


def make_plans(config: Config) -> dict[str, Plan]:
    """Read every room's first level. Raises a TuxarenaError that names the room at fault."""
    read: dict[object, tuple[Playlist, Level[Any]]] = {}
    plans = {}
    for name, room in config.rooms.items():
        data = room.data or config.data
        try:
            if (key := (room.maps, room.mode, data)) not in read:
                playlist = Playlist(room.maps, room.mode, Path(data) if data else None)
                read[key] = playlist, playable(playlist.first())
            plans[name] = plan = Plan(name, room, *read[key])
            if complaint := unfit_mode(plan.level.game, room.mode):
                room_log(name).warning("the mode is ignored: %s", complaint)
            if room.save:
                _resume(plan, Path(room.save))
        except TuxarenaError as error:
            if isinstance(error, DataError) or len(config.rooms) == 1:
                raise
            raise TuxarenaError(f"room {name}: {error}") from error
    return plans


def playable(level: Level[Any]) -> Level[Any]:
    """The level, once its game has been seen to start on it."""
    Match(level).close()
    return level


def _resume(plan: Plan, file: Path) -> None:
    require_writable(file.parent)
    save = read_stored(file, Save, SAVE_VERSION, "a saved campaign")
    plan.stowed = save.players if save else {}
    if save is None:
        return
    try:
        plan.level = playable(plan.playlist.load(Wanted(save.map, save.mode), plan.level))
    except DataError:
        raise
    except TuxarenaError as error:
        raise TuxarenaError(
            f"cannot resume from {file} without the maps and data that it was played on: {error}"
        ) from error
    log.info("room %s resumes from %s, on %s", plan.name, file, plan.level.map)
