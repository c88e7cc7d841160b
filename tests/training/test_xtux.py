import json
import os
import pickle
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from tests.manual import examples
from tests.running import ROOT, tuxarena
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep import play
from tuxarena.training import ParallelGame, SingleGame, policy_bot

STAND, RIGHT = 0, 3
EPISODES = """
import json, sys, zlib
import numpy as np
from tuxarena.training import SingleGame

def three_episodes(game, seed):
    sums = []
    for episode in range(3):
        observation, _ = game.reset(seed=None if episode else seed)
        total = zlib.crc32(observation)
        for action in np.random.default_rng(9).integers(0, game.action_space.nvec, (500, 4)):
            observation, reward, *_ = game.step(action)
            total = zlib.crc32(observation.tobytes() + repr(reward).encode(), total)
        sums.append(total)
    return sums

game = SingleGame(opponents=["easy"])
print(json.dumps([three_episodes(game, seed) for seed in (0, 1, 0)]))
"""


@pytest.mark.parametrize("mode", ["HOLYWAR", "SAVETHEWORLD"])
def test_it_passes_pettingzoos_tests(mode):
    def make():
        return ParallelGame(mode=mode, opponents=["random"], max_ticks=60)

    parallel_api_test(make(), num_cycles=100)
    api_test(parallel_to_aec(make()), num_cycles=100)
    parallel_seed_test(make, num_cycles=50)


def test_it_passes_gymnasiums_checker():
    check_env(SingleGame(opponents=["easy"], render_mode="rgb_array"), skip_close_check=False)


@pytest.mark.slow
def test_a_seed_fixes_a_run_of_episodes_in_any_process_on_a_new_or_used_game():
    def run(hash_seed):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return json.loads(subprocess.check_output([sys.executable, "-c", EPISODES], env=env))

    new, other_seed, used = first = run("1")
    assert first == run("2")
    assert new == used
    assert len({*new, *other_seed}) == 6


def test_the_global_generators_are_untouched():
    before = random.getstate(), np.random.get_state()[1].tobytes()
    game = SingleGame(opponents=["random"])
    game.reset(seed=1)
    game.reset()
    game.step([RIGHT, 8, 1, 0])
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before


def test_a_kill_is_rewarded_and_only_the_frag_limit_ends_the_episode(duel):
    game = ParallelGame(duel, frag_limit=2, ticks_per_step=5)
    observations, _ = game.reset(seed=0)
    totals, steps_over = np.zeros(2), []
    while game.agents:
        seen, dx, _ = observations["player_0"][9:12]
        shoot = [STAND, 8 if dx > 0 else 24, seen, 0]
        observations, rewards, over, cut_short, infos = game.step({"player_0": shoot})
        totals += list(rewards.values())
        steps_over.append(over["player_1"])
    assert (list(totals), infos["player_0"]["score"]) == ([2, -2], 2)
    assert (sum(steps_over), any(cut_short.values())) == (1, False)
    with pytest.raises(TuxarenaError, match="call reset"):
        game.step({})


def test_the_observation_points_to_the_exit_and_reaching_it_is_rewarded(duel):
    game = SingleGame(duel, "SAVETHEWORLD", ticks_per_step=10, max_ticks=121)
    observation, _ = game.reset(seed=0)
    assert observation[57:60] == pytest.approx([1, 1, 0], abs=0.06)
    assert observation[60:].reshape(7, 7)[3].tolist() == [1, 1, 0, 0, 0, 0, 0]
    steps = [game.step([RIGHT, 8, 0, 0]) for _ in range(12)]
    assert sum(reward for _, reward, *_ in steps) == 10
    assert steps[-1][2:4] == (False, True)


def test_the_reward_can_be_replaced(duel):
    game = SingleGame(duel, reward=lambda before, after: after.me.x - before.me.x)
    game.reset(seed=0)
    assert game.step([RIGHT, 8, 0, 0])[1] == pytest.approx(160 / 30)


def test_the_picture_follows_the_game():
    game = SingleGame(render_mode="rgb_array", ticks_per_step=30)
    game.reset(seed=0)
    first = game.render()
    game.step([4, 8, 1, 0])
    assert (first.shape, first.dtype) == ((384, 640, 3), np.uint8)
    assert first.std() > 10
    assert (first != game.render()).any()


def test_a_policy_sees_as_a_bot_what_it_saw_in_training(duel):
    def runner(seen):
        return lambda observation: seen.append(observation.tolist()) or [RIGHT, len(seen), 1, 0]

    trained, played = [], []
    game, policy = SingleGame(duel, "SAVETHEWORLD", ticks_per_step=4), runner(trained)
    observation, _ = game.reset(seed=0)
    for _ in range(10):
        observation, *_ = game.step(policy(observation))
    play([policy_bot(runner(played), ticks_per_step=4)], map=duel, ticks=41)
    assert played == trained


@pytest.mark.slow
def test_the_learner_example_learns_and_then_plays_from_its_file(tmp_path):
    example = ROOT / "examples" / "learner.py"
    command = [sys.executable, example, "2", "1"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    weights = np.load(tmp_path / "learner.npy")
    assert re.search("against random keys: won [01], lost 0", printed)
    for bearing, wishes in zip(np.eye(2), weights[:2], strict=True):
        for wish in wishes.reshape(2, 2):
            assert wish @ bearing / np.linalg.norm(wish) > 0.9, "it moves and aims at its enemy"
    done = tuxarena("match", "--bot", example, "--ticks", 30, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["failed"] == []


def test_the_last_exit_of_a_campaign_is_rewarded_too(duel):
    duel.write_text(duel.read_text().replace("first_light.map", "duel.map"))
    game, rewards, over = SingleGame(duel, "SAVETHEWORLD", ticks_per_step=10), [], False
    game.reset(seed=0)
    while not over:
        _, reward, over, cut_short, _ = game.step([RIGHT, 8, 0, 0])
        rewards.append(reward)
        assert not cut_short
    assert (sum(rewards), rewards[-1]) == (10, 10)


def test_a_pickled_game_is_a_new_one_on_the_same_terms(duel):
    game = ParallelGame(duel, agents=3, opponents=["easy"], ticks_per_step=2)
    observations, _ = game.reset(seed=4)
    copied, _ = pickle.loads(pickle.dumps(game)).reset(seed=4)
    np.testing.assert_equal(copied, observations)


@pytest.mark.parametrize(
    ("actions", "words"),
    [({"player_0": [-1, 0, 0, 0]}, "is not in MultiDiscrete"), ({0: [0] * 4}, "no agent 0")],
)
def test_a_wrong_action_is_never_taken_for_another(duel, actions, words):
    game = ParallelGame(duel)
    game.reset(seed=0)
    with pytest.raises(ValueError, match=words):
        game.step(actions)


def test_an_opponent_prints_to_standard_error(duel, capsys):
    game = SingleGame(duel, opponents=[policy_bot(lambda _: print("hmm") or [0] * 4)])
    game.reset(seed=0)
    game.step([0] * 4)
    assert capsys.readouterr() == ("", "hmm\n")


def test_the_manuals_code_runs(tmp_path):
    *scripts, trained = examples("training.md", "python")
    names = {}
    for script in scripts:
        exec(script, names)
    assert all(names["truncations"].values())
    (tmp_path / "trained.py").write_text(trained)
    report = play([str(tmp_path / "trained.py"), "random"], mode="HOLYWAR", ticks=30)
    assert (report.ticks, report.failed) == (30, ())
