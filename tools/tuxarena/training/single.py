"""One agent among bots, as a Gymnasium environment."""

from typing import Any

from gymnasium import Env

from tuxarena.training.episodes import Maps
from tuxarena.training.parallel import ParallelGame
from tuxarena.training.snapshots import Snapshot


class SingleGame(Env[Any, Any]):
    """Takes the arguments of ParallelGame, but for `agents`."""

    metadata = ParallelGame.metadata

    def __init__(self, map: Maps = None, mode: str | None = "HOLYWAR", **options: Any) -> None:
        self._game = ParallelGame(map, mode, agents=1, **options)
        (self._agent,) = self._game.possible_agents
        self.observation_space = self._game.observation_space(self._agent)
        self.action_space = self._game.action_space(self._agent)
        self.state_space = self._game.state_space
        self.render_mode, self.metadata = self._game.render_mode, self._game.metadata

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

    def state(self) -> Any:
        """The whole game, with what the agent cannot see."""
        return self._game.state()

    def snapshot(self) -> Snapshot:
        """The game as it stands, opponents included, for `restore`."""
        return self._game.snapshot()

    def restore(self, snapshot: Snapshot) -> Any:
        """Go back to a snapshot, as often as you like. Gives the observation of that moment."""
        return self._game.restore(snapshot)[self._agent]

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
