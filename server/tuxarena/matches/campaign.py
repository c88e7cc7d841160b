"""What a saved campaign remembers, and which changes of level may alter it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tuxarena.formats.levels import Level
from tuxarena.games.interface import Carried
from tuxarena.matches.progression import Cause
from tuxarena.names import find_name

MAX_SAVED_PLAYERS = 1024


class Checkpoint(NamedTuple):
    """A level, and what each player brought to it, by name."""

    map: str
    mode: str
    players: dict[str, dict[str, Any]]


class Campaign:
    """Moves its checkpoint only when a map leads on, or on an administrator's order.

    A vote for another map starts a detour. Nothing is saved until play is back on the checkpoint's
    level, and there everybody gets back what they had.
    """

    def __init__(
        self, players: dict[str, dict[str, Any]], resumed_on: Level[Any] | None = None
    ) -> None:
        self.checkpoint = (
            Checkpoint(resumed_on.map, resumed_on.mode, players) if resumed_on else None
        )
        """Replaced whenever there is something new to save."""
        self.on_detour = False
        self._players = players

    def carried_by(self, name: str) -> Carried:
        saved = find_name(name, self._players)
        return {} if saved is None else self._players[saved]

    def arrive(
        self, level: Level[Any], cause: Cause, carried: Mapping[str, Carried]
    ) -> Mapping[str, Carried]:
        """Take what each player carries out of a level, and give what they start this one with."""
        saved = self.checkpoint
        at_checkpoint = saved is not None and (saved.map, saved.mode) == (level.map, level.mode)
        led_on = cause is Cause.EXIT and not self.on_detour
        ordered_away = cause is Cause.ORDER and not at_checkpoint
        if cause is Cause.WARM_UP_OVER or (at_checkpoint and self.on_detour):
            carried = {name: self.carried_by(name) for name in carried}
        elif led_on or ordered_away:
            self._save(level, carried)
            at_checkpoint = True
        self.on_detour = saved is not None and not at_checkpoint
        return carried

    def _save(self, level: Level[Any], carried: Mapping[str, Carried]) -> None:
        replaced = {find_name(name, self._players) for name in carried}
        absent = [(name, kept) for name, kept in self._players.items() if name not in replaced]
        present = [(name, dict(things)) for name, things in carried.items()]
        self._players = dict([*absent, *present][-MAX_SAVED_PLAYERS:])
        self.checkpoint = Checkpoint(level.map, level.mode, self._players)
