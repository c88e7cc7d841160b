"""The two kinds of action: by the compass, and from the way that the agent faces."""

from collections.abc import Callable
from typing import NamedTuple

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.rules.xtux.geometry import Point, direction

MOVES = ((0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
AIMS = 32
TURNS = (0, 2, -2, 6, -6, 16, -16, 48, -48)
"""In 256ths of a turn, clockwise."""


class Steering(NamedTuple):
    aims: int
    """How many values an action's second place has."""
    steer: Callable[[int, int, float], tuple[Point, float]]
    """From an action's first two places and the present heading, to a move and a new heading."""


def _absolute(move: int, aim: int, heading: float) -> tuple[Point, float]:
    return MOVES[move], aim * HEADINGS / AIMS


def _relative(move: int, turn: int, heading: float) -> tuple[Point, float]:
    heading += TURNS[turn]
    return direction(heading + (move - 1) * HEADINGS / 8) if move else MOVES[0], heading


STEERINGS = {"absolute": Steering(AIMS, _absolute), "relative": Steering(len(TURNS), _relative)}
