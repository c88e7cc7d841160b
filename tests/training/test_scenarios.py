import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, state_test
from pettingzoo.utils import parallel_to_aec

import tuxarena.training  # noqa: F401 - registers them
from tuxarena.lockstep import play

SINGLE = ["tuxarena/Aim-v0", "tuxarena/Fetch-v0", "tuxarena/Duel-v0"]
ENEMY_TURN, GOAL_TURN = 33, 135


@pytest.mark.parametrize("id", SINGLE)
@pytest.mark.parametrize("terms", [{}, {"observation": "pixels", "size": (64, 48)}])
def test_each_passes_gymnasiums_checker(id, terms):
    check_env(gymnasium.make(id, **terms).unwrapped, skip_render_check=True)


@pytest.mark.parametrize("terms", [{}, {"agents": 4, "opponents": [], "observation": "pixels"}])
def test_the_team_scenario_passes_pettingzoos_checks(terms):
    def make():
        return pettingzoo.make("parallel", "tuxarena/Hold-v0", max_ticks=60, **terms)

    parallel_api_test(make(), num_cycles=20)
    api_test(parallel_to_aec(make()), num_cycles=20)
    parallel_seed_test(make, num_cycles=10)
    state_test(parallel_to_aec(make()), make())


def test_the_agents_of_the_team_scenario_are_on_one_side():
    game = pettingzoo.make("parallel", "tuxarena/Hold-v0")
    game.reset(seed=0)
    teams = {score.name: score.team for score in game.view("player_0").scores}
    assert list(teams.values()) == ["red", "red", "blue", "blue"]
    assert teams["player_0"] == teams["player_1"]


@pytest.mark.parametrize("id", SINGLE)
def test_the_starts_vary(id):
    game, starts = gymnasium.make(id).unwrapped, []
    for seed in range(10):
        game.reset(seed=seed)
        starts.append(game.view().me)
    assert len({me.centre for me in starts}) > 6
    assert len({me.heading for me in starts}) > 6


def towards(turn):
    """The largest turn that does not overshoot."""
    size = sum(128 * turn**2 > least for least in (1.5, 5, 14, 42))
    return size and 2 * size - (turn > 0)


@pytest.mark.parametrize(
    ("id", "turn", "tallied"), [(SINGLE[0], ENEMY_TURN, "kills"), (SINGLE[1], GOAL_TURN, "pickups")]
)
def test_heading_for_the_target_scores_and_is_rewarded_on_the_way(id, turn, tallied):
    game, rewards, count = gymnasium.make(id), [], 0
    observation, info = game.reset(seed=1)
    for _ in range(80):
        observation, reward, _, _, info = game.step([1, towards(observation[turn]), 1, 0])
        rewards.append(reward)
        count += info[tallied]
    assert count == info["score"] >= 2
    assert np.count_nonzero(rewards) > 60


@pytest.mark.parametrize("gametype", ["aim", "fetch"])
def test_the_scripted_bot_is_far_ahead_of_random_keys(gametype):
    random, hard = (
        play([bot], gametype=gametype, ticks=450, frag_limit=0).scores[0].score
        for bot in ("random", "hard")
    )
    assert hard >= random + 3


def test_a_duel_ends_at_three_frags_and_tells_who_won():
    game, deaths, over = gymnasium.make("tuxarena/Duel-v0", opponents=["hard"]), 0, False
    game.reset(seed=0)
    while not over:
        _, _, over, cut_short, info = game.step([0, 0, 0, 0])
        deaths += info["deaths"]
        assert ("won" in info, cut_short) == (over, False)
    assert (deaths, info["won"]) == (3, False)
