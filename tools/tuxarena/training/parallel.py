"""A game in which all act at once, as a PettingZoo environment."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from tuxarena.bots.loading import BotClass
from tuxarena.errors import TuxarenaError
from tuxarena.games.interface import Settings
from tuxarena.lockstep.game import AnyPath, MatchOptions
from tuxarena.protocol.codec import dialect_of
from tuxarena.text import suggestion_or_list
from tuxarena.training.adapter import Adapter, Encoding, Reward
from tuxarena.training.episodes import RENDER_MODES, Episodes, Infos, Maps
from tuxarena.training.snapshots import Snapshot

TICK_RATE = Settings().tick_rate


class ParallelGame(ParallelEnv, EzPickle):  # type: ignore[misc]
    """Any xtux or mice map. The episode ends for all at once, and a death does not end it.

    `opponents` are Bot classes, or names that `--bot` would take. `reward` is a function of an
    agent's views before and after a step, or a dict of weights. docs/training.md has the rest.
    """

    metadata = {"name": "tuxarena_v0", "render_modes": RENDER_MODES, "render_fps": TICK_RATE}  # noqa: RUF012

    def __init__(
        self,
        map: Maps = None,
        mode: str | None = "HOLYWAR",
        *,
        data: AnyPath | None = None,
        agents: int = 2,
        opponents: Sequence[BotClass | str] = (),
        reward: Reward | Mapping[str, float] | None = None,
        ticks_per_step: int = 1,
        max_ticks: int = 3600,
        frag_limit: int = 0,
        render_mode: str | None = None,
        gametype: AnyPath | None = None,
        options: Mapping[str, object] | None = None,
        observation: str = "vector",
        size: tuple[int, int] | None = None,
        actions: str = "absolute",
    ) -> None:
        # Libraries that run many environments side by side copy one by pickling it.
        EzPickle.__init__(self, **arguments_in(locals()))
        if agents < 1 or ticks_per_step < 1:
            raise ValueError("agents and ticks_per_step must be 1 or more")
        self.metadata = {**self.metadata, "render_fps": TICK_RATE / ticks_per_step}
        self.possible_agents = [f"player_{number}" for number in range(agents)]
        self.agents: list[str] = []
        self.render_mode = render_mode
        # A game type has its own mode, which the default must not overrule.
        mode = None if gametype and mode == "HOLYWAR" else mode
        terms = MatchOptions(mode=mode, ticks=max_ticks, frag_limit=frag_limit)
        terms = terms.on(None, data).of_type(gametype, options or {})
        encoding = Encoding(observation, actions, size)
        self._episodes = Episodes(
            self.possible_agents, opponents, terms, map, encoding, render_mode
        )
        game = self._episodes.game
        if dialect_of(game).idle is None:
            raise TuxarenaError(f"{game} is played in turns; use tuxarena.training.{game}")
        self.state_space = self._episodes.state_space
        self._adapters = self._episodes.adapters
        if isinstance(reward, Mapping):
            _check_weights(reward, self._adapters["player_0"])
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
        self._episodes.begin(seed, options)
        self.agents = list(self.possible_agents)
        return self._look(), self._episodes.infos()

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
        episodes.advance(self._ticks_per_step)
        observations, infos = self._look(), episodes.infos()
        rewards = {agent: self._reward_of(agent, before[agent], infos[agent]) for agent in infos}
        terminations = dict.fromkeys(rewards, episodes.decided)
        truncations = dict.fromkeys(rewards, episodes.out_of_time)
        if episodes.over:
            self.agents = []
        return observations, rewards, terminations, truncations, infos

    def view(self, agent: str) -> Any:
        """The view that a Bot in this agent's seat would be given now."""
        return self._views[agent]

    def state(self) -> NDArray[np.float32]:
        """The whole game, with what the agents cannot see."""
        return self._episodes.state(list(self._views.values()))

    def snapshot(self) -> Snapshot:
        """The game as it stands, opponents included, for `restore`."""
        return self._episodes.snapshot(self.agents)

    def restore(self, snapshot: Snapshot) -> dict[str, Any]:
        """Go back to a snapshot, as often as you like. Gives the observations of that moment."""
        self.agents = self._episodes.restore(snapshot)
        return self._look()

    def render(self) -> NDArray[np.uint8] | None:
        return self._episodes.render(TICK_RATE / self._ticks_per_step)

    def close(self) -> None:
        self.agents = []
        self._episodes.close()

    def _look(self) -> dict[str, Any]:
        self._views = {agent: self._episodes.view(agent) for agent in self._adapters}
        if self.render_mode == "human":
            self.render()
        return {agent: self._adapters[agent].observe(view) for agent, view in self._views.items()}

    def _reward_of(self, agent: str, before: Any, info: Mapping[str, Any]) -> float:
        adapter, after, reward = self._adapters[agent], self._views[agent], self._reward
        if reward is None:
            final = adapter.final_reward(after) if "won" in info else 0
            return float(adapter.reward(before, after) + final)
        if callable(reward):
            return float(reward(before, after))
        measures = adapter.measures
        return float(
            sum(
                weight * (measures[name](before, after) if name in measures else info[name])
                for name, weight in reward.items()
            )
        )


def arguments_in(names: Mapping[str, Any]) -> dict[str, Any]:
    """From the `locals()` at the top of a method."""
    return {name: value for name, value in names.items() if name != "self"}


def _check_weights(weights: Mapping[str, float], adapter: Adapter[Any]) -> None:
    known = [*adapter.measures, *adapter.tallied]
    if not known:
        raise ValueError("only xtux takes a reward of weights; give a function")
    for name, weight in weights.items():
        if name not in known:
            raise ValueError(f"a reward has no part {name!r}{suggestion_or_list(name, known)}")
        if not isinstance(weight, Real):
            raise ValueError(f"the weight of {name} must be a number, not {weight!r}")
