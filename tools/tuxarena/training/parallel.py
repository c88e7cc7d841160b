"""A game in which all act at once, as a PettingZoo environment."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from tuxarena.bots.loading import BotClass
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import AnyPath
from tuxarena.protocol.codec import dialect_of
from tuxarena.training.adapter import adapter_of
from tuxarena.training.episodes import RENDER_MODES, Episodes

Reward = Callable[[Any, Any], float]
Infos = dict[str, dict[str, Any]]


class ParallelGame(ParallelEnv, EzPickle):  # type: ignore[misc]
    """Any xtux or mice map. The episode ends for all at once, and a death does not end it.

    `opponents` are Bot classes, or names that `--bot` would take. `reward` is given an agent's
    views before and after a step.
    """

    metadata = {"name": "tuxarena_v0", "render_modes": RENDER_MODES, "render_fps": 30}  # noqa: RUF012

    def __init__(
        self,
        map: AnyPath | None = None,
        mode: str | None = "HOLYWAR",
        *,
        data: AnyPath | None = None,
        agents: int = 2,
        opponents: Sequence[BotClass | str] = (),
        reward: Reward | None = None,
        ticks_per_step: int = 1,
        max_ticks: int = 3600,
        frag_limit: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if agents < 1 or ticks_per_step < 1:
            raise ValueError("agents and ticks_per_step must be 1 or more")
        # Libraries that run many environments side by side copy one by pickling it.
        EzPickle.__init__(
            self,
            map,
            mode,
            data=data,
            agents=agents,
            opponents=opponents,
            reward=reward,
            ticks_per_step=ticks_per_step,
            max_ticks=max_ticks,
            frag_limit=frag_limit,
            render_mode=render_mode,
        )
        self.possible_agents = [f"player_{number}" for number in range(agents)]
        self.agents: list[str] = []
        self.render_mode = render_mode
        self._episodes = Episodes(
            self.possible_agents,
            opponents,
            map=map,
            mode=mode,
            data=data,
            max_ticks=max_ticks,
            frag_limit=frag_limit,
            render_mode=render_mode,
        )
        game = self._episodes.game
        if dialect_of(game).idle is None:
            raise TuxarenaError(f"{game} is played in turns; use tuxarena.training.{game}")
        self._adapters = {agent: adapter_of(game) for agent in self.possible_agents}
        self._reward = reward
        self._ticks_per_step = ticks_per_step
        self._views: dict[str, Any] = {}

    def observation_space(self, agent: str) -> Space[Any]:
        return self._adapters[agent].observation_space

    def action_space(self, agent: str) -> Space[Any]:
        return self._adapters[agent].action_space

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Any], Infos]:
        self._episodes.begin(seed)
        self.agents = list(self.possible_agents)
        return self._look(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out of `actions` goes on as it was."""
        episodes, before = self._episodes, self._views
        if not self.agents:
            raise TuxarenaError("no episode is under way; call reset")
        if strangers := actions.keys() - self.agents:
            raise ValueError(f"there is no agent {strangers.pop()!r}; they are {self.agents}")
        for agent in self.agents:
            if agent in actions:
                for message in self._adapters[agent].messages_for(actions[agent], before[agent]):
                    episodes.seats[agent].send(message)
        for _ in range(self._ticks_per_step):
            episodes.tick()
            if episodes.decided or episodes.out_of_time:
                self.agents = []
                break
        observations = self._look()
        decided = episodes.decided
        rewards = {agent: self._reward_of(agent, view, decided) for agent, view in before.items()}
        terminations = dict.fromkeys(rewards, decided)
        truncations = dict.fromkeys(rewards, episodes.out_of_time)
        return observations, rewards, terminations, truncations, self._infos()

    def view(self, agent: str) -> Any:
        """The view that a Bot in this agent's seat would be given now."""
        return self._views[agent]

    def render(self) -> NDArray[np.uint8] | None:
        return self._episodes.picture()

    def close(self) -> None:
        self.agents = []
        self._episodes.close()

    def _look(self) -> dict[str, Any]:
        self._views = {agent: self._episodes.view(agent) for agent in self._adapters}
        return {agent: self._adapters[agent].observe(view) for agent, view in self._views.items()}

    def _reward_of(self, agent: str, before: Any, decided: bool) -> float:
        adapter, after = self._adapters[agent], self._views[agent]
        if self._reward:
            return float(self._reward(before, after))
        final = adapter.final_reward(after) if decided else 0
        return float(adapter.reward(before, after) + final)

    def _infos(self) -> Infos:
        scores = {entry.id: entry.score for entry in self._episodes.local.match.game.scores()}
        seats = self._episodes.seats
        return {agent: {"score": scores[seat.welcome.you]} for agent, seat in seats.items()}
