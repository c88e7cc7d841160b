"""What is worth remembering of a level that has been played."""

from collections.abc import Sequence
from typing import NamedTuple

from tuxarena.games.interface import Outcome
from tuxarena.protocol.messages import Score, TeamScore


class Placing(NamedTuple):
    score: Score
    place: int | None
    """0 for the winners, and None if the round has none. Those who are level share one."""


class Round(NamedTuple):
    map: str
    gametype: str
    winner: str | None
    teams: tuple[TeamScore, ...]
    placings: tuple[Placing, ...]
    first_step: int
    """Where it starts in the match's recording."""
    seconds: float


def is_worth_keeping(outcome: Outcome | None, scores: Sequence[Score]) -> bool:
    """A level that was given up counts only if there was any fighting in it."""
    ended = outcome and (outcome.verdict or outcome.title is not None or outcome.order is not None)
    return bool(scores) and bool(ended or any(each.kills or each.deaths for each in scores))


def winner_of(outcome: Outcome | None) -> str | None:
    if outcome is None:
        return None
    return outcome.verdict.winner if outcome.verdict else next(iter(outcome.order or ()), None)


def placings(
    outcome: Outcome | None, scores: Sequence[Score], teams: Sequence[TeamScore]
) -> tuple[Placing, ...]:
    """The winners first, and then the others by their order of finishing or their side's score."""
    winner = winner_of(outcome)
    if outcome is None or winner is None:
        return tuple(Placing(score, None) for score in scores)
    points = {score.name: score.score for score in scores}
    points |= {team.name: team.score for team in teams}
    if outcome.order is not None:
        points = {name: number for number, name in enumerate(reversed(outcome.order), 1)}
    sides = [score.team or score.name for score in scores]
    losing = sorted({points.get(side, 0) for side in sides if side != winner}, reverse=True)
    places = {value: place for place, value in enumerate(losing, 1)}
    placed = (
        Placing(score, 0 if side == winner else places[points.get(side, 0)])
        for score, side in zip(scores, sides, strict=True)
    )
    return tuple(sorted(placed, key=lambda each: each.place or 0))
