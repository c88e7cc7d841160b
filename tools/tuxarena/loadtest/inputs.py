"""What a simulated player presses, in each game that has held input."""

from collections.abc import Callable, Mapping
from random import Random

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.protocol import mice, xtux
from tuxarena.protocol.messages import HeldInput

RandomInput = Callable[[Random], HeldInput]


def _move_and_fire(rng: Random) -> HeldInput:
    move = rng.uniform(-1, 1), rng.uniform(-1, 1)
    return xtux.Input(move=move, heading=rng.randrange(HEADINGS), fire=True)


def _run_and_jump(rng: Random) -> HeldInput:
    return mice.Input(run=rng.choice((-1, 1)), jump=rng.choice((False, True)))


RANDOM_INPUTS: Mapping[str, RandomInput] = {"xtux": _move_and_fire, "mice": _run_and_jump}
"""In a game that is not here, the players only sit and read."""
