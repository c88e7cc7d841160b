"""What is worth remembering of a level that has been played."""

from collections.abc import Sequence
from typing import NamedTuple

from tuxarena.games.interface import Game, Outcome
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


class RoundKeeper:
    """Follows a match's levels, and keeps the last round that ended until it is taken."""

    def __init__(self, tick_rate: int) -> None:
        self._tick_rate = tick_rate
        self._started: tuple[str, str, int, int] | None = None
        self._ended: Round | None = None

    def start(self, map: str, gametype: str, tick: int, step: int) -> None:
        self._started = map, gametype, tick, step

    def end(self, game: Game, tick: int) -> None:
        """A round ends once. One that is given up counts only if there was fighting in it."""
        if self._started is None:
            return
        (map, gametype, first_tick, first_step), self._started = self._started, None
        outcome = game.outcome
        scores = sorted(game.scores(), key=lambda each: -each.score)
        fought = any(each.kills or each.deaths for each in scores)
        if not scores or not (fought or _is_conclusive(outcome)):
            return
        teams, seconds = tuple(game.teams()), (tick - first_tick) / self._tick_rate
        placed = _placings(outcome, scores, teams)
        self._ended = Round(map, gametype, _winner_of(outcome), teams, placed, first_step, seconds)

    def take(self) -> Round | None:
        ended, self._ended = self._ended, None
        return ended


def _is_conclusive(outcome: Outcome | None) -> bool:
    return outcome is not None and (outcome.verdict, outcome.title, outcome.order) != (None,) * 3


def _winner_of(outcome: Outcome | None) -> str | None:
    if outcome is None:
        return None
    return outcome.verdict.winner if outcome.verdict else next(iter(outcome.order or ()), None)


def _placings(
    outcome: Outcome | None, scores: Sequence[Score], teams: Sequence[TeamScore]
) -> tuple[Placing, ...]:
    """The winners first, and then the others by their order of finishing or their side's score."""
    winner = _winner_of(outcome)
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
