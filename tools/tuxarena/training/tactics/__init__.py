"""The tactics game for reinforcement learning. docs/tactics.md gives its spaces."""

from tuxarena.training.tactics.senses import TacticsSenses
from tuxarena.training.tactics.turns import TurnGame

__all__ = ["TurnGame"]

SENSES = TacticsSenses
