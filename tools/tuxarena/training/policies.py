"""A trained policy as a bot, for a live server or a match."""

from collections.abc import Callable, Sequence
from typing import Any

from tuxarena.bots.base import BaseBot
from tuxarena.bots.loading import BotClass
from tuxarena.protocol.messages import Message
from tuxarena.training.adapter import Encoding, adapter_of


def policy_bot(
    policy: Callable[[Any], Any],
    game: str = "xtux",
    *,
    ticks_per_step: int = 1,
    observation: str = "vector",
    size: tuple[int, int] | None = None,
    actions: str = "absolute",
) -> BotClass:
    """A Bot class that asks a function from observation to action, on the terms of training."""
    encoding = Encoding(observation, actions, size)
    adapter_of(game, encoding)  # so that a mistake shows here, and not in the middle of a match

    class PolicyBot(BaseBot[Any]):
        ticks_per_act = ticks_per_step

        def __init__(self) -> None:
            self._adapter = adapter_of(game, encoding)

        def act(self, view: Any) -> Sequence[Message]:
            while True:
                messages = self._adapter.messages_for(policy(self._adapter.observe(view)), view)
                if not self._adapter.needs_another_action:
                    return messages

    PolicyBot.game = game
    return PolicyBot
