"""One match after another, for agents and the bots that play with them."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuxarena.bots.loading import BotClass
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.contestants import Contestant
from tuxarena.lockstep.game import AnyPath, Terms, entrants_of, seater
from tuxarena.lockstep.table import Seat, Table
from tuxarena.training.film import Film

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
        self._terms = Terms(mode=mode, ticks=max_ticks, frag_limit=frag_limit).on(map, data)
        self._shelf = self._terms.shelf()
        self.game = self._shelf.first.game
        self.seats: dict[str, Seat] = {}
        self._agents = agents
        with redirect_stdout(sys.stderr):
            self._seaters = [seater(bot, self.game, self._terms) for bot in entrants_of(opponents)]
        self._opponents: list[Contestant] = []
        self._seeds = Random()
        self._table: Table | None = None
        self._film = Film() if render_mode else None

    @property
    def table(self) -> Table:
        if self._table is None:
            raise TuxarenaError("there is no episode yet; call reset")
        return self._table

    @property
    def decided(self) -> bool:
        return self.table.match.result is not None

    @property
    def out_of_time(self) -> bool:
        return not self.decided and self.table.match.tick >= self._terms.ticks

    def begin(self, seed: int | None) -> None:
        """Start a match. A seed fixes it, and those begun after it without one."""
        self.close()
        if seed is not None:
            self._seeds = Random(int(seed))
        setup = self._terms.setup(self._seeds.getrandbits(63), self._shelf)
        table = self._table = Table(self._shelf, setup)
        self.seats = {agent: table.sit(agent) for agent in self._agents}
        self._opponents = [sit(table) for sit in self._seaters]
        table.step()

    def tick(self) -> None:
        with redirect_stdout(sys.stderr):
            for opponent in self._opponents:
                opponent.play()
        self.table.step()

    def view(self, agent: str) -> Any:
        feed = self.seats[agent].look()
        feed.take_news()
        return feed.view()

    def picture(self) -> NDArray[np.uint8] | None:
        """What the first agent sees, if a render mode was asked for."""
        if self._film is None:
            return None
        match = self.table.match
        seconds = match.tick / match.setup.settings.tick_rate
        return self._film.shoot(self.seats[self._agents[0]].look(), match.level, seconds)

    def close(self) -> None:
        if self._table is not None:
            self._table.close()
            self._table = None
