import pickle

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.running import ROOT
from tuxarena.bots import Bot, tactics
from tuxarena.errors import TuxarenaError
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.training import ParallelGame, SingleGame, policy_bot
from tuxarena.training.tactics import TurnGame

Squinter = policy_bot(
    lambda pixels: [int(pixels.sum()) % 9, 3, 1, 0],
    observation="pixels",
    size=(32, 24),
    actions="relative",
)
GAMES = {
    "deathmatch": {"map": "thin_ice", "opponents": ["hard", Squinter], "observation": "rich"},
    "campaign": {"map": "the_forge", "mode": "SAVETHEWORLD", "opponents": ["normal"]},
    "ctf": {"gametype": "ctf", "map": "airlock", "opponents": ["easy"], "observation": "pixels"},
    "hold": {"gametype": "hold", "opponents": ["random", "hard"], "actions": "relative"},
    "a file": {"gametype": ROOT / "examples" / "tag.py", "opponents": ["easy"]},
}
quickly = settings(max_examples=2, derandomize=True, deadline=None, database=None)


class Planner(tactics.Bot):
    def plan(self, position):
        yield from computer_turn(position)


def checksum(game):
    return game._episodes.local.match.game.checksum()


def play(game, seed, steps):
    rng, trace = np.random.default_rng(seed), []
    for _ in range(steps):
        if not game.agents:
            trace.append(game.reset())
        actions = {agent: rng.integers(game.action_space(agent).nvec) for agent in game.agents}
        trace.append((game.step(actions), game.state(), checksum(game)))
    return trace


def take_turns(game, seed, steps):
    rng, trace = np.random.default_rng(seed), []
    for agent in game.agent_iter(steps):
        seen, _, over, cut_short, _ = last = game.last()
        game.step(None if over or cut_short else rng.choice(np.flatnonzero(seen["action_mask"])))
        trace.append((agent, last, checksum(game)))
    return trace


@pytest.mark.parametrize("name", GAMES)
@quickly
@given(seed=st.integers(0, 2**32), before=st.integers(0, 30))
def test_the_same_actions_lead_from_a_snapshot_to_the_same_game(name, seed, before):
    game, untouched = (ParallelGame(ticks_per_step=5, max_ticks=200, **GAMES[name]) for _ in "12")
    for each in (game, untouched):
        each.reset(seed=seed)
        play(each, seed, before)
    snapshot, expected = game.snapshot(), play(untouched, 1, 15)
    np.testing.assert_equal(play(game, 1, 15), expected)
    for _ in range(2):
        game.restore(snapshot)
        np.testing.assert_equal(play(game, 1, 15), expected)


@pytest.mark.parametrize(
    ("map", "agents", "opponents"),
    [("skirmish", 1, ["random"]), ("skirmish", 1, [Planner]), ("crossfire", 2, [])],
)
@quickly
@given(seed=st.integers(0, 2**32), before=st.integers(0, 30))
def test_the_same_commands_lead_from_a_snapshot_to_the_same_match(
    map, agents, opponents, seed, before
):
    game = TurnGame(map, agents=agents, opponents=opponents)
    game.reset(seed=seed)
    take_turns(game, seed, before)
    snapshot = game.snapshot()
    expected = take_turns(game, 1, 15)
    for _ in range(2):
        game.restore(snapshot)
        np.testing.assert_equal(take_turns(game, 1, 15), expected)


def test_a_match_that_ran_out_of_time_in_the_computers_move_has_a_snapshot():
    game = TurnGame("vault", agents=1, max_ticks=25)
    game.reset(seed=0)
    while not game.truncations["player_0"]:
        game.step(np.flatnonzero(game.observe("player_0")["action_mask"])[-1])
    assert game._episodes.local.match.game._plan is not None
    snapshot = game.snapshot()
    game.reset()
    game.restore(snapshot)
    assert game.truncations == {"player_0": True}


def test_a_pickled_snapshot_goes_on_in_a_pickled_game():
    game = gymnasium.make("tuxarena/Duel-v0").unwrapped
    game.reset(seed=0)
    observation, *_ = game.step([1, 3, 1, 0])
    copy, snapshot = pickle.loads(pickle.dumps((game, game.snapshot())))
    np.testing.assert_equal(copy.restore(snapshot), observation)
    for _ in range(20):
        np.testing.assert_equal(copy.step([1, 3, 1, 0]), game.step([1, 3, 1, 0]))


def test_what_cannot_be_copied_or_restored_is_refused_and_the_game_goes_on():
    class Dreamer(Bot):
        def act(self, view):
            self.dreams = (each for each in view.enemies)

    game, other = SingleGame(opponents=[Dreamer]), SingleGame()
    with pytest.raises(TuxarenaError, match="call reset"):
        game.snapshot()
    game.reset(seed=0), other.reset(seed=0), game.step([0] * 4)
    with pytest.raises(TuxarenaError, match=r"an opponent .* cannot be copied.*generator"):
        game.snapshot()
    for wrong in (None, other.snapshot()):
        with pytest.raises(ValueError, match="a snapshot of this environment"):
            game.restore(wrong)
    game.step([0] * 4)


def test_mice_says_why_it_has_no_snapshots():
    game = SingleGame("first_steps")
    game.reset(seed=0)
    with pytest.raises(TuxarenaError, match="physics engine cannot be copied exactly"):
        game.snapshot()
