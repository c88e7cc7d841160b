"""One agent among bots, as a Gymnasium environment."""

from typing import Any

from gymnasium import Env

from tuxarena.lockstep.game import AnyPath
from tuxarena.training.parallel import ParallelGame


class SingleGame(Env[Any, Any]):
    """Takes the arguments of ParallelGame, but for `agents`."""

    metadata = ParallelGame.metadata

    def __init__(
        self, map: AnyPath | None = None, mode: str | None = "HOLYWAR", **options: Any
    ) -> None:
        self._game = ParallelGame(map, mode, agents=1, **options)
        (self._agent,) = self._game.possible_agents
        self.observation_space = self._game.observation_space(self._agent)
        self.action_space = self._game.action_space(self._agent)
        self.render_mode = self._game.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        observations, infos = self._game.reset(seed, options)
        return observations[self._agent], infos[self._agent]

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        agent = self._agent
        observations, rewards, terminations, truncations, infos = self._game.step({agent: action})
        over, cut_short = terminations[agent], truncations[agent]
        return observations[agent], rewards[agent], over, cut_short, infos[agent]

    def view(self) -> Any:
        """The view that a Bot in the agent's seat would be given now."""
        return self._game.view(self._agent)

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
