"""What a saved campaign remembers, and which changes of level may alter it."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from tuxarena.formats.levels import Level
from tuxarena.games.interface import Carried
from tuxarena.matches.progression import Cause
from tuxarena.matches.roster import Member
from tuxarena.names import find_name

MAX_SAVED_PLAYERS = 1024
OWNER = "owner"
"""In a saved inventory: the database, and the player there whose key it belongs to."""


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

    def admit(self, member: Member) -> Carried:
        """What a newcomer starts with. If their key has come back, it is theirs from now on."""
        saved = self._entry_of(member)
        if saved is None:
            return {}
        kept = self._players[saved]
        if (marked := kept | _mark_of(member)) != kept:
            self._players = self._players | {saved: marked}
            if self.checkpoint:
                self.checkpoint = self.checkpoint._replace(players=self._players)
        return kept

    def arrive(
        self,
        level: Level[Any],
        cause: Cause,
        members: Collection[Member],
        carried: Mapping[str, Carried],
    ) -> Mapping[str, Carried]:
        """Take what each player carries out of a level, and give what they start this one with."""
        saved = self.checkpoint
        at_checkpoint = saved is not None and (saved.map, saved.mode) == (level.map, level.mode)
        led_on = cause is Cause.EXIT and not self.on_detour
        ordered_away = cause is Cause.ORDER and not at_checkpoint
        if cause is Cause.WARM_UP_OVER or (at_checkpoint and self.on_detour):
            carried = {member.name: self.admit(member) for member in members}
        elif led_on or ordered_away:
            self._save(level, members, carried)
            at_checkpoint = True
        self.on_detour = saved is not None and not at_checkpoint
        return carried

    def _entry_of(self, member: Member) -> str | None:
        """Without the database that knows an inventory's owner, it goes by name as any other."""
        owner, mark = member.owner, _mark_of(member)
        if owner is None:
            return find_name(member.name, self._players)
        unowned = []
        for name, kept in self._players.items():
            if not str(kept.get(OWNER)).startswith(f"{owner.database}:"):
                unowned.append(name)
            elif kept[OWNER] == mark.get(OWNER):
                return name
        formerly = find_name(owner.last_name, unowned) if mark else None
        return formerly or find_name(member.name, unowned)

    def _save(
        self, level: Level[Any], members: Collection[Member], carried: Mapping[str, Carried]
    ) -> None:
        absent, present = dict(self._players), {}
        for member in members:
            old = absent.pop(self._entry_of(member) or "", {})
            old_mark = {OWNER: old[OWNER]} if OWNER in old and member.owner is None else {}
            present[member.name] = {**carried[member.name], **old_mark, **_mark_of(member)}
        # An owner whose name has passed to somebody else keeps their inventory under their mark.
        for name in present:
            if OWNER in absent.get(name, ()):
                absent[str(absent[name][OWNER])] = absent[name]
        self._players = dict([*absent.items(), *present.items()][-MAX_SAVED_PLAYERS:])
        self.checkpoint = Checkpoint(level.map, level.mode, self._players)


def _mark_of(member: Member) -> dict[str, str]:
    owner = member.owner
    return {OWNER: f"{owner.database}:{owner.player}"} if owner and owner.player else {}
