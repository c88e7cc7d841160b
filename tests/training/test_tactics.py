import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tests.tactics import SCRIPT, write_files
from tuxarena import lockstep
from tuxarena.bots.tactics import IllegalError
from tuxarena.errors import TuxarenaError
from tuxarena.training import policy_bot
from tuxarena.training.tactics import TurnGame

RIGHT, NEXT_UNIT, SHOT_TO_THE_RIGHT, FIRST_DEPLOY = 3, 6, 7 + 8 * 17 + 9, 1452


@pytest.fixture
def close_quarters(tmp_path):
    return write_files(tmp_path, SCRIPT.replace('x="6"', 'x="3"'))


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.parametrize(("map", "agents"), [(None, 2), ("crossfire.map", 3), ("vault", 1)])
def test_pettingzoos_own_checks_pass(map, agents):
    api_test(TurnGame(map, agents=agents, max_ticks=400), num_cycles=150)


def test_a_seed_repeats_an_episode():
    seed_test(lambda: TurnGame(agents=1, opponents=["random"]), num_cycles=30)


def test_the_mask_the_planes_and_the_rewards_of_a_short_match(close_quarters):
    game = TurnGame(close_quarters)
    game.reset(seed=0)
    seen = game.observe("player_0")
    assert list(np.flatnonzero(seen["action_mask"])) == [0, 1, RIGHT, RIGHT + 1]
    tiles, _, itself, _, enemies, *_ = seen["observation"][: 7 * 289].reshape(7, 17, 17)
    assert (tiles.sum(), itself[8, 8], enemies[8, 10]) == (11, 1, 1)
    with pytest.raises(IllegalError, match="mask"):
        game.step(SHOT_TO_THE_RIGHT)
    game.step(RIGHT)
    game.step(SHOT_TO_THE_RIGHT)
    assert game.rewards == {"player_0": 1, "player_1": -1}
    assert game.terminations == {"player_0": True, "player_1": True}
    assert game.infos["player_1"] == {"score": 50}


def test_an_agent_chooses_its_start_locations_and_the_order_of_its_units(tmp_path):
    write_files(tmp_path)
    game = TurnGame(tmp_path / "maps/yard.map", agents=1)
    game.reset()
    game.step(NEXT_UNIT)
    assert list(np.flatnonzero(game.last()[0]["action_mask"])) == [FIRST_DEPLOY]
    for action in (FIRST_DEPLOY, FIRST_DEPLOY, 0, NEXT_UNIT, RIGHT, RIGHT, NEXT_UNIT, RIGHT):
        game.step(action)
    units = game.view("player_0").position.units_of(0)
    assert [unit.sectors for unit in units] == [((2, 2), (1, 2)), ((3, 1), (2, 1), (1, 1))]


def test_the_computer_plays_the_sides_that_are_left(close_quarters):
    game = TurnGame(close_quarters, agents=1)
    game.reset()
    game.step(0)
    assert game.last()[1:3] == (-1, True)


def test_the_picture_keeps_up_with_the_match(close_quarters):
    game = TurnGame(close_quarters, render_mode="rgb_array")
    game.reset()
    before = game.render()
    game.step(RIGHT)
    yellow = [(picture == (255, 255, 0)).all(axis=2) for picture in (before, game.render())]
    assert np.nonzero(yellow[1])[1].mean() > np.nonzero(yellow[0])[1].mean() + 40


def test_more_agents_than_sides_are_refused():
    with pytest.raises(TuxarenaError, match="has 2 sides"):
        TurnGame(agents=3).reset()


def test_a_policy_plays_a_match_as_a_bot(close_quarters):
    def policy(seen):
        return next(
            action for action in (SHOT_TO_THE_RIGHT, RIGHT, 0) if seen["action_mask"][action]
        )

    report = lockstep.play([policy_bot(policy, "tactics")], map=close_quarters)
    assert (report.winner, report.failed) == ("North", ())


def test_a_policy_that_turns_to_the_next_unit_is_asked_again():
    actions = []

    def policy(seen):
        actions.append(NEXT_UNIT if seen["action_mask"][NEXT_UNIT] else 0)
        return actions[-1]

    lockstep.play([policy_bot(policy, "tactics")], map="skirmish", ticks=3)
    own_turn, out_of_turn = actions[:4], actions[4:]
    assert (own_turn, set(out_of_turn)) == ([NEXT_UNIT] * 3 + [0], {0})
