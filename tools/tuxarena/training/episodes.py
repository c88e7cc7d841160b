"""One match after another, for agents and the bots that play with them."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, redirect_stdout
from copy import copy
from itertools import zip_longest
from operator import sub
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from msgspec.structs import replace
from numpy.typing import NDArray

from tuxarena.bots.loading import BotClass, entrants_of
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.games.interface import Game, Start
from tuxarena.lockstep.contestants import Contestant, load_contestant
from tuxarena.lockstep.game import AnyPath, MatchOptions
from tuxarena.lockstep.local_match import LevelCache, LocalMatch, LocalSeat
from tuxarena.matches.recording import Recorder
from tuxarena.text import counted
from tuxarena.training.adapter import Encoding, adapter_of
from tuxarena.training.reset_options import ResetOptions
from tuxarena.training.screen_capture import ScreenCapture
from tuxarena.training.snapshots import Snapshot

RENDER_MODES = ["rgb_array", "human"]
Maps = AnyPath | Sequence[AnyPath] | None
Infos = dict[str, dict[str, Any]]


class Episodes:
    """The agents sit down first, and then the opponents."""

    def __init__(
        self,
        agents: Sequence[str],
        opponents: Sequence[BotClass | str],
        options: MatchOptions,
        maps: Maps,
        encoding: Encoding,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is None, 'rgb_array' or 'human', not {render_mode!r}")
        self._maps = [maps] if isinstance(maps, str | PathLike | None) else list(maps)
        if not self._maps:
            raise ValueError("map is a name or a list of names, and the list is empty")
        self._options = options
        self._levels: dict[AnyPath | None, LevelCache] = {}
        self.game = self._read(self._maps[0]).first.game
        for map in self._maps:
            self._levels_from(map)
        self.adapters = {agent: adapter_of(self.game, encoding) for agent in agents}
        self._any_adapter = self.adapters[agents[0]]
        with redirect_stdout(sys.stderr):
            self._joiners = [load_contestant(bot, self.game) for bot in entrants_of(opponents)]
        size = self._any_adapter.state_size(len(agents), len(opponents))
        self.state_space = Box(-1, 1, (size,), np.float32)
        self.seats: dict[str, LocalSeat] = {}
        self._opponents: list[Contestant] = []
        self._seeds = Random()
        self._reported: dict[str, Sequence[float]] = {}
        """The part of each agent's tally for this level that `infos` has given out."""
        self._no_gains: dict[str, float] | None = None
        """What most steps add to a tally, kept since it is slow to work out."""
        self._local: LocalMatch | None = None
        self._recording = ExitStack()
        """Closing it completes the recording, if one is being made."""
        self._capture = ScreenCapture(in_window=render_mode == "human") if render_mode else None

    @property
    def local(self) -> LocalMatch:
        if self._local is None:
            raise TuxarenaError("there is no episode yet; call reset")
        return self._local

    @property
    def decided(self) -> bool:
        return self.local.match.result is not None

    @property
    def out_of_time(self) -> bool:
        return self.over and not self.decided

    @property
    def over(self) -> bool:
        match = self.local.match
        return match.result is not None or match.tick >= self._options.ticks

    def begin(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        """Start a match. A seed fixes it, and those begun after it without one."""
        asked = ResetOptions.read(options)
        seeds = copy(self._seeds) if seed is None else Random(int(seed))
        match_seed = seeds.getrandbits(63)
        levels = self._levels_from(asked.map or self._maps[match_seed % len(self._maps)])
        setup = self._options.setup(match_seed, levels)
        settings = replace(setup.settings, starts=self._starts(levels.first, asked))
        self._recording.close()  # first, since the next may go to the same file
        file = Path(asked.record).open("wb", 0) if asked.record else None  # noqa: SIM115
        self._end()
        self._seeds = seeds
        self._reported = dict.fromkeys(self.adapters, (0,) * len(self._any_adapter.tallied))
        local = LocalMatch(levels, replace(setup, settings=settings), file.write if file else None)
        self._local = local
        if file and isinstance(recorder := local.match.observer, Recorder):
            self._recording.enter_context(file)
            self._recording.callback(recorder.close)
        self.seats = {agent: local.join(agent) for agent in self.adapters}
        self._opponents = [join(local) for join in self._joiners]
        local.step()

    def advance(self, ticks: int = 1) -> None:
        """Or fewer, if the episode ends."""
        local = self.local
        for _ in range(ticks):
            if self._opponents:
                with redirect_stdout(sys.stderr):
                    for opponent in self._opponents:
                        opponent.play()
            game = local.match.game
            local.step()
            if local.match.game is not game:
                self._carry_over_from(game)
            if self.over:
                self._recording.close()
                return

    def infos(self) -> Infos:
        """Each agent's score, and what it has added to its tally since the last call."""
        match, adapter, infos = self.local.match, self._any_adapter, {}
        scores = {entry.id: entry for entry in match.game.scores()}
        for agent, seat in self.seats.items():
            player, reported = seat.welcome.you, self._reported[agent]
            entry, tally = scores[player], adapter.tally(match.game, player)
            gains = self._no_gains
            if gains is None or tally != reported:
                gains = dict(zip(adapter.tallied, map(sub, tally, reported), strict=True))
                self._reported[agent] = tally
            if self._no_gains is None and tally == reported:
                self._no_gains = gains
            infos[agent] = {**gains, "score": entry.score}
            if match.result:
                infos[agent]["won"] = (entry.team or entry.name) == match.result.winner
        return infos

    def view(self, agent: str) -> Any:
        feed = self.seats[agent].updated_feed()
        feed.take_news()
        return feed.view()

    def state(self, views: Sequence[Any]) -> NDArray[np.float32]:
        return self._any_adapter.state(self.local.match.game, views)

    def snapshot(self, more: object) -> Snapshot:
        """Of the episode, the seeds of those to come, and whatever the environment adds."""
        if self.game == "mice":
            raise TuxarenaError(
                "mice has no snapshots, because its physics engine cannot be copied exactly; "
                "reset with the same seed and repeat the actions instead"
            )
        memories = [adapter.memory for adapter in self.adapters.values()]
        own = self.local, self.seats, self._opponents, self._seeds, self._reported
        return Snapshot.of((own, memories, more), self._terms, finished=self.over)

    def restore(self, snapshot: Snapshot) -> Any:
        """Gives back what the environment added."""
        if not isinstance(snapshot, Snapshot) or snapshot.terms != self._terms:
            raise ValueError("restore takes a snapshot of this environment, or of one just like it")
        self._end()
        own, memories, more = snapshot.copy()
        self._local, self.seats, self._opponents, self._seeds, self._reported = own
        for adapter, memory in zip(self.adapters.values(), memories, strict=True):
            adapter.memory = memory
        return more

    def render(self, frames_per_second: float) -> NDArray[np.uint8] | None:
        """What the first agent sees, if a render mode was asked for."""
        if self._capture is None:
            return None
        match, first = self.local.match, next(iter(self.seats.values()))
        seconds = match.tick / match.setup.settings.tick_rate
        return self._capture.render(first.updated_feed(), match.level, seconds, frames_per_second)

    def close(self) -> None:
        self._end()
        if self._capture:
            self._capture.close()

    @property
    def _terms(self) -> object:
        return self.game, len(self.adapters), len(self._joiners), self._options

    def _carry_over_from(self, game: Game) -> None:
        """A new level's tally starts at 0, and the end of the old one is still to be reported."""
        for agent, seat in self.seats.items():
            final = self._any_adapter.tally(game, seat.welcome.you)
            self._reported[agent] = list(map(sub, self._reported[agent], final))

    def _read(self, map: AnyPath | None) -> LevelCache:
        if map not in self._levels:
            self._levels[map] = self._options.on(map, self._options.data).level_cache()
        return self._levels[map]

    def _levels_from(self, map: AnyPath | None) -> LevelCache:
        levels = self._read(map)
        if levels.first.game != self.game:
            raise ValueError(f"{map} is a map for {levels.first.game}, not for {self.game}")
        return levels

    def _starts(self, level: Level[Any], asked: ResetOptions) -> dict[int, Start]:
        """By the players' ids, which count from 1."""
        agents, places = len(self.adapters), asked.starts
        players = agents + len(self._joiners)
        if not isinstance(places, list | tuple | np.ndarray) or len(places) > players:
            raise ValueError(
                f"starts is a list of up to {counted(players, 'place')}, not {places!r}"
            )
        chosen = zip_longest(places, [asked.loadout] * agents)
        return {
            id: self._any_adapter.start(level, place, loadout)
            for id, (place, loadout) in enumerate(chosen, 1)
            if place is not None or loadout is not None
        }

    def _end(self) -> None:
        self._recording.close()
        for opponent in self._opponents:
            opponent.close()
        if self._local is not None:
            self._local.close()
        self._local, self._opponents = None, []
