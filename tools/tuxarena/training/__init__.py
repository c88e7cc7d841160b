"""Environments for reinforcement learning. docs/training.md describes their spaces."""

from tuxarena.extras import require_extra

require_extra("train", "pettingzoo", "Training")

from tuxarena.training.parallel import ParallelGame  # noqa: E402
from tuxarena.training.policies import policy_bot  # noqa: E402
from tuxarena.training.scenarios import register  # noqa: E402
from tuxarena.training.single import SingleGame  # noqa: E402

__all__ = ["ParallelGame", "SingleGame", "policy_bot"]

register()
