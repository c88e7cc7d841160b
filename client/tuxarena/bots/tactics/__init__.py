"""Write a tactics bot: subclass Bot, and plan a turn from a position.

A Position never changes. `play` gives the next one, so a search needs no copying and no undoing.
"""

from tuxarena.bots.tactics.bot import Bot
from tuxarena.bots.tactics.cells import play, steps_to
from tuxarena.bots.tactics.simple import Basic, RandomCommands
from tuxarena.bots.tactics.tactician import Tactician
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Step, Undo, Unit, Withdraw
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.rules.tactics.movement import reachable
from tuxarena.rules.tactics.position import IllegalError, Position, distance
from tuxarena.rules.tactics.turns import legal_commands
from tuxarena.rules.tactics.weapons import targets
from tuxarena.views.tactics import View

__all__ = [
    "Bot",
    "Command",
    "Deploy",
    "EndTurn",
    "Fire",
    "IllegalError",
    "Position",
    "Step",
    "Undo",
    "Unit",
    "View",
    "Weapon",
    "WeaponType",
    "Withdraw",
    "computer_turn",
    "distance",
    "legal_commands",
    "play",
    "reachable",
    "steps_to",
    "targets",
]

BUILT_IN: dict[str, type[Bot]] = {"random": RandomCommands, "basic": Basic, "tactician": Tactician}
DEFAULT = "tactician"
