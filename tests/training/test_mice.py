import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from tests.games.mice.arena import cheese, floor, ground, hole, xml
from tuxarena.lockstep import play
from tuxarena.training import ParallelGame, policy_bot

STAND, RIGHT = [0] * 7, [2, 0, 0, 0, 0, 0, 0]


@pytest.fixture
def course(tmp_path):
    acid = ground(10, 335, 20, 20, 19)
    (tmp_path / "course.xml").write_text(xml(floor() + acid, cheese(180) + hole(260)))
    return tmp_path / "course.xml"


def crowd():
    return ParallelGame("rush_hour", agents=3, max_ticks=200)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks():
    parallel_api_test(crowd(), num_cycles=250)
    api_test(parallel_to_aec(crowd()), num_cycles=150)
    parallel_seed_test(crowd, num_cycles=150)


def test_rewards_for_the_cheese_the_hole_and_the_mice_saved(course):
    game = ParallelGame(course, agents=2)
    game.reset(seed=0)
    gains = {agent: [] for agent in game.agents}
    while game.agents:
        shaman = [1, *STAND[1:]] if gains["player_0"] else STAND
        _, rewards, terminations, _, _ = game.step({"player_0": shaman, "player_1": RIGHT})
        for agent, reward in rewards.items():
            gains[agent] += [reward] if reward else []
    assert gains == {"player_0": [1, -1], "player_1": [1, 10]}
    assert all(terminations.values())


def test_an_observation_has_the_goals_the_floor_and_the_acid(course):
    observation = ParallelGame(course, agents=1).reset(seed=0)[0]["player_0"]
    grid = observation[14:].reshape(7, 9)
    assert observation[8:14] == pytest.approx([1, 0.1, 0, 1, 0.2, 0])
    assert list(grid[3]) == [0, -1, 0, 0, 0, 0, 0, 0, 0]
    assert (grid[4].min(), grid[2].max()) == (1, 0)


def test_the_shaman_summons(course):
    game = ParallelGame(course, agents=2)
    game.reset(seed=0)
    for _ in range(125):
        game.step({"player_0": [0, 0, 3, 0, 2, 0, 0]})
    assert [(each.code, each.x) for each in game.view("player_1").objects] == [(1, 180)]


def test_a_policy_plays_as_a_bot(course):
    assert play([policy_bot(lambda _: np.array(RIGHT), "mice")], map=course).scores[0].score == 16
