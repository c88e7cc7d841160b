"""Who is placed where in a round that has ended."""

from types import SimpleNamespace

import pytest

from tuxarena.games.interface import Outcome, Verdict
from tuxarena.matches.rounds import RoundKeeper
from tuxarena.protocol.messages import Score, TeamScore

SCORES = [Score(1, "ann", 2), Score(2, "bob", 5), Score(3, "cy", 2), Score(4, "dee", 0)]


def ended(outcome, scores=SCORES, teams=()):
    keeper = RoundKeeper(30)
    keeper.start("yard.map", "any", 30, 0)
    game = SimpleNamespace(outcome=outcome, scores=lambda: scores, teams=lambda: teams)
    keeper.end(game, 90)
    round = keeper.take()
    keeper.end(game, 120)
    assert keeper.take() is None
    return round and {each.score.name: each.place for each in round.placings}


@pytest.mark.parametrize(
    ("outcome", "places"),
    [
        (Outcome(verdict=Verdict("bob", "")), {"bob": 0, "ann": 1, "cy": 1, "dee": 2}),
        (Outcome(verdict=Verdict("dee", "")), {"dee": 0, "bob": 1, "ann": 2, "cy": 2}),
        (Outcome(order=("dee", "cy")), {"dee": 0, "cy": 1, "ann": 2, "bob": 2}),
        (Outcome(order=()), dict.fromkeys(("ann", "bob", "cy", "dee"))),
        (Outcome(verdict=Verdict(None, "")), dict.fromkeys(("ann", "bob", "cy", "dee"))),
        (Outcome(next_map="a rematch"), None),
        (None, None),
    ],
)
def test_the_winner_comes_first_whatever_the_points(outcome, places):
    assert ended(outcome) == places


def test_a_team_shares_its_place_even_with_a_player_of_the_others_name():
    scores = [Score(1, "red", 9, "blue"), Score(2, "bob", 0, "red"), Score(3, "cy", 1, "blue")]
    teams = TeamScore("red", 3, ""), TeamScore("blue", 1, "")
    assert ended(Outcome(verdict=Verdict("red", "")), scores, teams) == {
        "bob": 0,
        "red": 1,
        "cy": 1,
    }
