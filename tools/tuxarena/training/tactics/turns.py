"""The tactics game as a PettingZoo turn-based environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tuxarena.bots.loading import BotClass
from tuxarena.defaults import MAX_TICKS
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import AnyPath
from tuxarena.training.episodes import RENDER_MODES, Episodes
from tuxarena.training.parallel import Reward
from tuxarena.training.tactics.adapter import TacticsAdapter
from tuxarena.views.tactics import View


class TurnGame(AECEnv):  # type: ignore[misc]
    """One action to a step. The episode ends for all at once, when the match does.

    The agents take the first sides, `opponents` the next, and the computer any that are left.
    `reward` is given an agent's views before and after a step.
    """

    metadata = {"name": "tuxarena_tactics_v0", "render_modes": RENDER_MODES, "render_fps": 6}  # noqa: RUF012

    def __init__(
        self,
        map: AnyPath | None = None,
        *,
        data: AnyPath | None = None,
        agents: int = 2,
        opponents: Sequence[BotClass | str] = (),
        reward: Reward | None = None,
        max_ticks: int = MAX_TICKS,
        render_mode: str | None = None,
    ) -> None:
        if agents < 1:
            raise ValueError("agents must be 1 or more")
        self.possible_agents = [f"player_{number}" for number in range(agents)]
        self.agents: list[str] = []
        self.render_mode = render_mode
        self._episodes = Episodes(
            self.possible_agents,
            opponents,
            map=map,
            mode=None if map else "TACTICS",
            data=data,
            max_ticks=max_ticks,
            render_mode=render_mode,
        )
        if self._episodes.game != "tactics":
            raise TuxarenaError(f"that is a map for {self._episodes.game}; use ParallelGame")
        self._adapters = {agent: TacticsAdapter() for agent in self.possible_agents}
        self._reward = reward

    def observation_space(self, agent: str) -> Space[Any]:
        return self._adapters[agent].observation_space

    def action_space(self, agent: str) -> Space[Any]:
        return self._adapters[agent].action_space

    def view(self, agent: str) -> View:
        """The view that a Bot in this agent's seat would be given now."""
        view: View = self._episodes.view(agent)
        return view

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        return self._adapters[agent].observe(self.view(agent))

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._episodes.begin(seed)
        sides = len(self.view(self.possible_agents[0]).seats)
        if len(self.possible_agents) > sides:
            raise TuxarenaError(f"the map has {sides} sides, so ask for no more agents than that")
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._wait_for_an_agent()

    def step(self, action: Any) -> None:
        """Raises IllegalError, and changes nothing, if the mask rules the action out."""
        if not self.agents:
            raise TuxarenaError("no episode is under way; call reset")
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._was_dead_step(action)
            return
        before = {agent: self.view(agent) for agent in self.agents}
        for command in self._adapters[actor].messages_for(action, before[actor]):
            self._episodes.seats[actor].send(command)
        self._episodes.tick()
        self._wait_for_an_agent()
        self._cumulative_rewards[actor] = 0
        for agent, adapter in self._adapters.items():
            reward = self._reward or adapter.reward
            self.rewards[agent] = float(reward(before[agent], self.view(agent)))
        self._accumulate_rewards()

    def render(self) -> NDArray[np.uint8] | None:
        return self._episodes.picture()

    def close(self) -> None:
        self.agents = []
        self._episodes.close()

    def _wait_for_an_agent(self) -> None:
        episodes = self._episodes
        while not (episodes.decided or episodes.out_of_time or self._to_move()):
            episodes.tick()
        self.agent_selection = self._to_move() or self.agents[0]
        self.terminations = dict.fromkeys(self.agents, episodes.decided)
        self.truncations = dict.fromkeys(self.agents, episodes.out_of_time)
        scores = self.view(self.agents[0]).position.scores
        self.infos = {agent: {"score": scores[side]} for side, agent in enumerate(self.agents)}

    def _to_move(self) -> str | None:
        return next((agent for agent in self.agents if self.view(agent).my_turn), None)
