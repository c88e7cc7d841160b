"""Write a kind of xtux game: subclass GameType. docs/gametypes.md is the guide."""

from tuxarena.gametypes.base import GameType, command
from tuxarena.gametypes.display import Goal, Marker, Zone
from tuxarena.gametypes.entities import Entity, Player, Team
from tuxarena.gametypes.options import option
from tuxarena.gametypes.world import GameWorld

__all__ = [
    "Entity",
    "GameType",
    "GameWorld",
    "Goal",
    "Marker",
    "Player",
    "Team",
    "Zone",
    "command",
    "option",
]
