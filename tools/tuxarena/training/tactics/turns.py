"""The tactics game as a PettingZoo turn-based environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tuxarena.bots.loading import BotClass
from tuxarena.defaults import MAX_TICKS
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import AnyPath, MatchOptions
from tuxarena.training.adapter import Encoding, Reward
from tuxarena.training.episodes import RENDER_MODES, Episodes, Maps
from tuxarena.training.parallel import arguments_in
from tuxarena.training.snapshots import Snapshot
from tuxarena.views.tactics import View

RENDER_FPS = 6
TURN_ATTRIBUTES = (
    "agents",
    "agent_selection",
    "_skip_agent_selection",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
)
"""Those in which PettingZoo keeps track of an episode."""


class TurnGame(AECEnv, EzPickle):  # type: ignore[misc]
    """One action to a step. The episode ends for all at once, when the match does.

    The agents take the first sides, `opponents` the next, and the computer any that are left.
    `reward` is given an agent's views before and after a step.
    """

    metadata = {  # noqa: RUF012
        "name": "tuxarena_tactics_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
    }

    def __init__(
        self,
        map: Maps = None,
        *,
        data: AnyPath | None = None,
        agents: int = 2,
        opponents: Sequence[BotClass | str] = (),
        reward: Reward | None = None,
        max_ticks: int = MAX_TICKS,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(self, **arguments_in(locals()))
        if agents < 1:
            raise ValueError("agents must be 1 or more")
        self.possible_agents = [f"player_{number}" for number in range(agents)]
        self.agents: list[str] = []
        self.render_mode = render_mode
        terms = MatchOptions(mode=None if map else "TACTICS", ticks=max_ticks, frag_limit=0)
        self._episodes = Episodes(
            self.possible_agents, opponents, terms.on(None, data), map, Encoding(), render_mode
        )
        if self._episodes.game != "tactics":
            raise TuxarenaError(f"that is a map for {self._episodes.game}; use ParallelGame")
        self.state_space = self._episodes.state_space
        self._adapters = self._episodes.adapters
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
        seen: dict[str, NDArray[Any]] = self._adapters[agent].observe(self.view(agent))
        return seen

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._episodes.begin(seed, options)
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
        self._episodes.advance()
        self._wait_for_an_agent()
        self._cumulative_rewards[actor] = 0
        for agent, adapter in self._adapters.items():
            reward = self._reward or adapter.reward
            self.rewards[agent] = float(reward(before[agent], self.view(agent)))
        self._accumulate_rewards()

    def state(self) -> NDArray[np.float32]:
        """All the agents' observations, one after another."""
        return self._episodes.state([self.view(agent) for agent in self.possible_agents])

    def snapshot(self) -> Snapshot:
        """The game as it stands, opponents included, for `restore`."""
        return self._episodes.snapshot(
            {name: getattr(self, name, None) for name in TURN_ATTRIBUTES}
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, as often as you like."""
        for name, value in self._episodes.restore(snapshot).items():
            setattr(self, name, value)

    def render(self) -> NDArray[np.uint8] | None:
        return self._episodes.render(RENDER_FPS)

    def close(self) -> None:
        self.agents = []
        self._episodes.close()

    def _wait_for_an_agent(self) -> None:
        episodes = self._episodes
        while not (episodes.over or self._to_move()):
            episodes.advance()
        self.agent_selection = self._to_move() or self.agents[0]
        self.terminations = dict.fromkeys(self.agents, episodes.decided)
        self.truncations = dict.fromkeys(self.agents, episodes.out_of_time)
        scores = self.view(self.agents[0]).position.scores
        self.infos = {agent: {"score": scores[side]} for side, agent in enumerate(self.agents)}
        if self.render_mode == "human":
            self.render()

    def _to_move(self) -> str | None:
        return next((agent for agent in self.agents if self.view(agent).my_turn), None)
