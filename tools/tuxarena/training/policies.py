"""A trained policy as a bot, for a live server or a match."""

from collections.abc import Callable, Sequence
from typing import Any

from tuxarena.bots.base import BaseBot
from tuxarena.bots.loading import BotClass
from tuxarena.protocol.messages import HeldInput, Message
from tuxarena.training.senses import senses_of


def policy_bot(
    policy: Callable[[Any], Any], game: str = "xtux", *, ticks_per_step: int = 1
) -> BotClass:
    """A Bot class that asks a function from observation to action, as often as in training."""

    class PolicyBot(BaseBot[Any]):
        def __init__(self) -> None:
            self._senses = senses_of(game)
            self._held: Sequence[Message] = ()
            self._due_tick = 0

        def on_level(self, level: object) -> None:
            self._due_tick = 0

        def act(self, view: Any) -> Sequence[Message]:
            if view.tick < self._due_tick:
                return self._held
            self._due_tick = view.tick + ticks_per_step
            orders = self._senses.orders(policy(self._senses.observe(view)), view)
            self._held = [order for order in orders if isinstance(order, HeldInput)]
            return orders

    PolicyBot.game = game
    return PolicyBot
