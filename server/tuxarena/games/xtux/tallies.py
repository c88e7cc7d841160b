"""What each player has done and suffered in a level. No rule reads it."""

from typing import Final

from tuxarena.formats.xtux.weapons import Weapon

NO_WEAPON: Final = "other"
"""Stands for a weapon's name when the cause was a bite, a hazard or giving up."""


class Tally:
    __slots__ = ("damage_dealt", "damage_taken", "deaths", "hits", "kills", "pickups", "shots")

    def __init__(self) -> None:
        self.damage_dealt = 0.0
        """The health that enemies lost to this player."""
        self.damage_taken = 0.0
        """The health that this player lost, to any cause."""
        self.shots = 0
        """Each pellet, projectile and tick of a beam."""
        self.hits = 0
        """The shots that reached an enemy, directly or with their blast. None counts twice."""
        self.pickups: dict[str, int] = {}
        """By the item's kind."""
        self.kills: dict[str, int] = {}
        """Of enemies, by weapon."""
        self.deaths: dict[str, int] = {}
        """By weapon."""

    def totals(self) -> tuple[float, float, int, int, int, int, int]:
        """Damage dealt and taken, shots, hits, kills, deaths and pickups."""
        return (
            self.damage_dealt,
            self.damage_taken,
            self.shots,
            self.hits,
            _total(self.kills),
            _total(self.deaths),
            _total(self.pickups),
        )


def _total(counts: dict[str, int]) -> int:
    return sum(counts.values()) if counts else 0


def count(counts: dict[str, int], name: str) -> None:
    counts[name] = counts.get(name, 0) + 1


def cause(weapon: Weapon | None) -> str:
    return weapon.name if weapon else NO_WEAPON
