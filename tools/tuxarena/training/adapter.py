"""How one game's views and messages look as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

import numpy as np
from gymnasium.spaces import Space, flatdim, flatten
from numpy.typing import NDArray

from tuxarena.bots.base import ViewT
from tuxarena.catalog import part
from tuxarena.formats.levels import Level
from tuxarena.games.interface import Start
from tuxarena.protocol.messages import Message, PlayerId

Reward = Callable[[Any, Any], float]
"""Of an agent's views before and after a step."""


@dataclass(frozen=True, slots=True)
class Encoding:
    """Which of a game's kinds of observation and of action an agent has."""

    observation: str = "vector"
    actions: str = "absolute"
    size: tuple[int, int] | None = None


class Adapter(ABC, Generic[ViewT]):
    """One agent's. Each `training.<game>` has a subclass, called ADAPTER."""

    observation_space: Space[Any]
    action_space: Space[Any]
    needs_another_action = False
    """Whether the last action only turned its attention elsewhere, so that another is due."""
    memory: Any = None
    """All that it keeps from one action to the next, which a snapshot must hold."""
    tallied: ClassVar[tuple[str, ...]] = ()
    """The names of the figures that `tally` gives."""
    measures: ClassVar[Mapping[str, Reward]] = {}
    """What else a reward can give a weight to."""

    def __init__(self, encoding: Encoding) -> None:
        if encoding != Encoding():
            raise ValueError("only xtux has a choice of observation, size and actions")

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

    def tally(self, game: Any, player: PlayerId) -> Sequence[float]:
        """A player's running totals in a level."""
        return ()

    def start(self, level: Level[Any], place: Any, loadout: Any) -> Start:
        """From one player's share of the options of `reset`. Raises ValueError."""
        raise ValueError("starts and loadout are options for xtux only")

    def state(self, game: Any, views: Sequence[ViewT]) -> NDArray[np.float32]:
        """The whole game. Where nothing is hidden, the agents' observations will do."""
        parts = [flatten(self.observation_space, self.observe(view)) for view in views]
        return np.concatenate(parts, dtype=np.float32)  # type: ignore[arg-type]

    def state_size(self, agents: int, opponents: int) -> int:
        return agents * flatdim(self.observation_space)


def adapter_of(game: str, encoding: Encoding) -> Adapter[Any]:
    adapter: Adapter[Any] = part("training", game, "ADAPTER")(encoding)
    return adapter
