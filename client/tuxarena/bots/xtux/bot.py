"""The base of every xtux bot, and the simplest of them."""

from tuxarena.bots.base import BaseBot
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.protocol.xtux import Input
from tuxarena.views.xtux.view import View

KEY_CHANGES_PER_SECOND = 3


class Bot(BaseBot[View]):
    """A player of xtux. Its `act` returns an Input, a command, a list of those, or None."""

    game = "xtux"


class RandomKeys(Bot):
    """Holds any keys, for a moment at a time."""

    def __init__(self) -> None:
        self._held: Input | None = None

    def act(self, view: View) -> Input:
        rng = self.rng
        if self._held is None or rng.random() < KEY_CHANGES_PER_SECOND / view.board.tick_rate:
            self._held = Input(
                move=(rng.randint(-1, 1), rng.randint(-1, 1)),
                heading=rng.randrange(HEADINGS),
                fire=rng.random() < 0.5,
            )
        return self._held
