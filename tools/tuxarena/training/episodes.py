"""One match after another, for agents and the bots that play with them."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuxarena.bots.loading import BotClass, entrants_of
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.contestants import Contestant, load_contestant
from tuxarena.lockstep.game import AnyPath, MatchOptions
from tuxarena.lockstep.local_match import LocalMatch, LocalSeat
from tuxarena.training.screen_capture import ScreenCapture

RENDER_MODES = ["rgb_array"]


class Episodes:
    """The agents sit down first, and then the opponents."""

    def __init__(
        self,
        agents: Sequence[str],
        opponents: Sequence[BotClass | str],
        *,
        map: AnyPath | None,
        mode: str | None,
        data: AnyPath | None,
        max_ticks: int,
        frag_limit: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None or 'rgb_array', not {render_mode!r}")
        options = MatchOptions(mode=mode, ticks=max_ticks, frag_limit=frag_limit).on(map, data)
        self._options, self._level_cache = options, options.level_cache()
        self.game = self._level_cache.first.game
        self.seats: dict[str, LocalSeat] = {}
        self._agents = agents
        with redirect_stdout(sys.stderr):
            self._joiners = [load_contestant(bot, self.game) for bot in entrants_of(opponents)]
        self._opponents: list[Contestant] = []
        self._seeds = Random()
        self._local: LocalMatch | None = None
        self._capture = ScreenCapture() if render_mode else None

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
        return not self.decided and self.local.match.tick >= self._options.ticks

    def begin(self, seed: int | None) -> None:
        """Start a match. A seed fixes it, and those begun after it without one."""
        self.close()
        if seed is not None:
            self._seeds = Random(int(seed))
        setup = self._options.setup(self._seeds.getrandbits(63), self._level_cache)
        local = self._local = LocalMatch(self._level_cache, setup)
        self.seats = {agent: local.join(agent) for agent in self._agents}
        self._opponents = [join(local) for join in self._joiners]
        local.step()

    def tick(self) -> None:
        with redirect_stdout(sys.stderr):
            for opponent in self._opponents:
                opponent.play()
        self.local.step()

    def view(self, agent: str) -> Any:
        feed = self.seats[agent].updated_feed()
        feed.take_news()
        return feed.view()

    def picture(self) -> NDArray[np.uint8] | None:
        """What the first agent sees, if a render mode was asked for."""
        if self._capture is None:
            return None
        match = self.local.match
        seconds = match.tick / match.setup.settings.tick_rate
        return self._capture.take(self.seats[self._agents[0]].updated_feed(), match.level, seconds)

    def close(self) -> None:
        if self._local is not None:
            self._local.close()
            self._local = None
