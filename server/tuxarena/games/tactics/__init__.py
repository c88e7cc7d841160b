"""The tactics game on a server: the shared rules, with seats, a clock and the computer player."""

from tuxarena.games.interface import Ruleset
from tuxarena.games.tactics.game import TacticsGame

RULESET = Ruleset(version=2, start=lambda level, settings, _: TacticsGame(level, settings))
