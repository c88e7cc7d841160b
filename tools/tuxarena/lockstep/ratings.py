"""Ratings on Elo's scale, fitted to all the games at once, so their order does not matter.

The model is Bradley and Terry's: a bot of strength a beats one of strength b with the chance
a / (a + b). The fit is Newman's iteration, damped so that all bots can be updated together.
"""

from collections.abc import Sequence
from math import exp, fsum, log, sqrt
from typing import NamedTuple

AVERAGE = 1500
POINTS_PER_LOG = 400 / log(10)
Z_95 = 1.959964
MAX_ITERATIONS = 1000
TOLERANCE = 1e-7


class Rating(NamedTuple):
    value: int
    low: int
    high: int
    """With `low`, its 95% confidence interval."""


def fit_ratings(points: Sequence[Sequence[float]]) -> list[Rating]:
    """From the points that each of two or more bots took from each other one."""
    bots = range(len(points))
    # Each has one more draw, shared among its rivals, or an unbeaten bot would have no rating.
    extra = 0.5 / (len(points) - 1)
    won = [[points[a][b] + extra if a != b else 0 for b in bots] for a in bots]
    strengths = [1.0 for _ in bots]
    for _ in range(MAX_ITERATIONS):
        before, strengths = strengths, _improved(strengths, won)
        if max(abs(log(new / old)) for new, old in zip(strengths, before, strict=True)) < TOLERANCE:
            break
    ratings = []
    for a, own in enumerate(strengths):
        chances = [own / (own + other) for other in strengths]
        information = fsum((won[a][b] + won[b][a]) * p * (1 - p) for b, p in enumerate(chances))
        # A rating counts from the average, of which the bot's own is a part.
        error = (1 - 1 / len(points)) / sqrt(information)
        value, reach = AVERAGE + POINTS_PER_LOG * log(own), POINTS_PER_LOG * Z_95 * error
        ratings.append(Rating(round(value), round(value - reach), round(value + reach)))
    return ratings


def _improved(strengths: list[float], won: list[list[float]]) -> list[float]:
    """`fsum` is exact, so bots with the same results get the very same strength."""
    logs = []
    for a, own in enumerate(strengths):
        gains = fsum(won[a][b] * other / (own + other) for b, other in enumerate(strengths))
        losses = fsum(won[b][a] / (own + other) for b, other in enumerate(strengths))
        logs.append(log(own * gains / losses) / 2)
    mean = fsum(logs) / len(logs)
    return [exp(each - mean) for each in logs]
