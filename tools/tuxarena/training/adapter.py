"""How one game's views and messages look as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from gymnasium.spaces import Space

from tuxarena.bots.base import ViewT
from tuxarena.catalog import part
from tuxarena.protocol.messages import Message


class Adapter(ABC, Generic[ViewT]):
    """One agent's. Each `training.<game>` has a subclass, called ADAPTER, with no arguments."""

    observation_space: Space[Any]
    action_space: Space[Any]
    needs_another_action = False
    """Whether the last action only turned its attention elsewhere, so that another is due."""

    @abstractmethod
    def observe(self, view: ViewT) -> Any: ...

    @abstractmethod
    def messages_for(self, action: Any, view: ViewT) -> Sequence[Message]:
        """What an action means. An input has every field set."""

    @abstractmethod
    def reward(self, before: ViewT, after: ViewT) -> float:
        """The default reward for a step between two views."""

    def final_reward(self, view: ViewT) -> float:
        """What the default reward adds for the step that decides the game, which no view tells."""
        return 0


def adapter_of(game: str) -> Adapter[Any]:
    adapter: Adapter[Any] = part("training", game, "ADAPTER")()
    return adapter
