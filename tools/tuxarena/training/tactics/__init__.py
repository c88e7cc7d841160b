"""The tactics game for reinforcement learning. docs/tactics.md gives its spaces."""

from tuxarena.training.tactics.adapter import TacticsAdapter
from tuxarena.training.tactics.turns import TurnGame

__all__ = ["TurnGame"]

ADAPTER = TacticsAdapter
