from math import log10
from random import Random

import pytest

from tuxarena.bots.loading import BotSpec
from tuxarena.lockstep import MatchReport
from tuxarena.lockstep.ratings import fit_ratings
from tuxarena.lockstep.series import Standing, all_together, outcomes, round_robin, standings
from tuxarena.protocol.messages import Score


def report(winner, failed=(), teams=(None, None)):
    scores = tuple(Score(seat, f"seat {seat}", 0, team) for seat, team in enumerate(teams))
    return MatchReport("xtux", 1, 0, (), True, winner, scores, tuple(range(len(teams))), failed)


def test_the_interval_is_wilsons():
    assert Standing("", games=40, wins=28).interval == pytest.approx((0.5457, 0.8193), abs=1e-4)
    assert Standing("", games=10, wins=0).interval == pytest.approx((0, 0.2775), abs=1e-4)


def test_each_seed_is_played_from_every_seat():
    seats = [(game.seed, game.seats) for game in all_together(3, 4, seed=5)]
    assert seats == [(5, (0, 1, 2)), (5, (1, 2, 0)), (5, (2, 0, 1)), (6, (0, 1, 2))]
    assert round_robin([0, 2], 4, 0, ["a", "b"], team_size=2) == [
        (0, (0, 2, 0, 2), "a"),
        (0, (2, 0, 2, 0), "a"),
        (1, (0, 2, 0, 2), "b"),
        (1, (2, 0, 2, 0), "b"),
    ]


@pytest.mark.parametrize(
    ("played", "first", "second"),
    [
        (report("seat 0"), "won", "lost"),
        (report(None), "drew", "drew"),
        (report("the computer"), "lost", "lost"),
        (report("seat 0", failed=(0,)), "lost", "won"),
        (report(None, failed=(1,)), "won", "lost"),
        (report("seat 1", failed=(0, 1)), "lost", "lost"),
        (report("red", failed=(2,), teams=("red", "blue") * 2), "lost", "won"),
    ],
)
def test_a_forfeit_is_a_loss(played, first, second):
    assert outcomes((7, 9) * (len(played.players) // 2), played) == {7: first, 9: second}


def test_ties_share_a_rank_and_the_order_of_games_changes_nothing():
    bots, schedule = [BotSpec(name) for name in "abcd"], round_robin(range(4), 2, 0)
    strengths = [1, 2, 1, 0]
    winners = [max((0, 1), key=lambda seat: strengths[game.seats[seat]]) for game in schedule]
    games = [(game, report(f"seat {seat}")) for game, seat in zip(schedule, winners, strict=True)]
    table = standings(bots, *zip(*games, strict=True))
    assert [(each.name, each.rank) for each in table] == [("b", 1), ("a", 2), ("c", 2), ("d", 4)]
    assert table[0].rating > table[1].rating == table[2].rating > table[3].rating
    Random(0).shuffle(games)
    assert standings(bots, *zip(*games, strict=True)) == table


def test_ratings_find_the_true_odds_and_narrow_with_more_games():
    def expected(games):
        return fit_ratings([[games * a / (a + b) for b in (1, 3, 9)] for a in (1, 3, 9)])

    gap = 400 * log10(3)
    values = [rating.value for rating in expected(10_000)]
    assert values == pytest.approx([1500 - gap, 1500, 1500 + gap], abs=1)
    few, many = expected(100)[1], expected(10_000)[1]
    assert few.high - few.low == pytest.approx(10 * (many.high - many.low), rel=0.15)


def test_a_ratings_interval_holds_the_truth_about_nineteen_times_in_twenty():
    rng, held = Random(0), []
    for _ in range(100):
        points = [[0] * 4 for _ in range(4)]
        for game in round_robin(range(4), 20, 0):
            winner, loser = rng.sample(game.seats, 2)
            points[winner][loser] += 1
        held += [rating.low <= 1500 <= rating.high for rating in fit_ratings(points)]
    assert 0.92 < sum(held) / len(held) < 0.98
