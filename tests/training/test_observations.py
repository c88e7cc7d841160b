import numpy as np
import pytest

from tuxarena.lockstep import play
from tuxarena.training import ParallelGame, SingleGame, policy_bot
from tuxarena.training.xtux import pixels
from tuxarena.training.xtux.ground import Tile

UP, RIGHT, DOWN, LEFT = 0, 64, 128, 192
WEAPON, ENEMY, ALLY, ITEMS, GOAL = 15, 30, 63, 99, 132
FEET_RAYS, SHOT_RAYS = 152, 168


def first_sight(map, *starts, loadout=None, **terms):
    game = ParallelGame(map, agents=len(starts), **{"observation": "rich", **terms})
    return game.reset(seed=0, options={"starts": starts, "loadout": loadout})[0]["player_0"]


@pytest.mark.parametrize(
    ("heading", "ahead", "right"), [(RIGHT, 1, 0), (UP, 0, 1), (DOWN, 0, -1), (LEFT, -1, 0)]
)
def test_an_enemy_is_placed_from_the_way_that_the_agent_faces(field, heading, ahead, right):
    seen = first_sight(field, (96, 32, heading), (416, 39, LEFT))
    assert seen[ENEMY : ENEMY + 3] == pytest.approx([1, ahead, right], abs=0.01)
    assert seen[ENEMY + 4] == pytest.approx(0.5, abs=0.01)
    assert seen[ENEMY + 7 : ENEMY + 10] == pytest.approx([1, 1, 1], abs=0.01)
    assert not seen[ENEMY + 11 : ITEMS].any()


def test_a_wall_hides_an_enemy_and_a_pond_stops_only_feet(field):
    seen = first_sight(field, (160, 150, RIGHT), (608, 160))
    assert (seen[ENEMY], seen[ENEMY + 8]) == (1, 0)
    assert (seen[FEET_RAYS], seen[SHOT_RAYS]) == pytest.approx((0.95, 0.15))
    assert seen[FEET_RAYS + 8] == seen[SHOT_RAYS + 8] == pytest.approx(0.5), "the map's edge"


def test_the_weapon_the_ammunition_and_the_kinds_of_items_are_told(field):
    seen = first_sight(field, (96, 224), loadout={"harpoon": 5, "riveter": 25})
    assert seen[WEAPON : WEAPON + 5] == pytest.approx([0, 0, 1, 0, 0.7])
    assert seen[WEAPON + 8 : ENEMY] == pytest.approx([0.1, 2 / 8, 0.5, 0, 0, 0.1, 0])
    kinds = seen[ITEMS:GOAL].reshape(3, 11)[:, 5:]
    assert np.argwhere(kinds).tolist() == [[0, 0], [1, 3]]


def test_a_team_mate_is_no_enemy_and_the_hill_is_a_goal():
    seen = first_sight(None, (576, 448), (96, 96), gametype="hold")
    assert (seen[ENEMY], seen[ALLY]) == (0, 1)
    assert seen[GOAL + 5 : GOAL + 10].tolist() == [0, 1, 0, 0, 1]


def test_in_a_campaign_the_exit_is_the_goal(duel):
    seen = first_sight(duel, (96, 84, RIGHT), mode="SAVETHEWORLD")
    assert seen[[GOAL, GOAL + 1, GOAL + 5]] == pytest.approx([1, 1, 1], abs=0.01)


def test_a_relative_action_turns_and_then_moves_from_the_new_heading(field):
    game = SingleGame(field, actions="relative")
    game.reset(seed=0, options={"starts": [(352, 160, 16)]})
    game.step([3, 7, 0, 0])
    me = game.view().me
    assert (me.heading, me.vx, me.vy) == pytest.approx((RIGHT, 0, 160))


@pytest.mark.parametrize("size", [(160, 120), (85, 85), (320, 96)])
def test_each_agent_has_its_own_picture_with_itself_in_the_middle(field, size):
    game = ParallelGame(field, observation="pixels", size=size)
    seen, _ = game.reset(seed=0, options={"starts": [(352, 160, UP), (608, 160, UP)]})
    (width, height), scale = size, max(size[0] / 1280, size[1] / 768)

    def colour(agent, dx):
        return tuple(seen[agent][height // 2, round(width / 2 + dx * scale)])

    assert (seen["player_0"].shape, seen["player_0"].dtype) == ((height, width, 3), np.uint8)
    assert colour("player_0", 0) == colour("player_1", 0) == pixels.ME
    assert colour("player_0", 256) == colour("player_1", -256) == pixels.ENEMY
    assert colour("player_0", -128) == pixels.TILES[Tile.LOW]
    assert colour("player_0", 128) == colour("player_0", -370) == pixels.TILES[Tile.WALL]


@pytest.mark.parametrize(
    "terms", [{"observation": "rich"}, {"observation": "pixels", "size": (40, 30)}]
)
def test_a_policy_sees_as_a_bot_what_it_saw_in_training(duel, terms):
    def runner(seen):
        return lambda observation: seen.append(observation) or [1, len(seen) % 9, 1, 0]

    trained, played, terms = [], [], {**terms, "ticks_per_step": 4, "actions": "relative"}
    game, policy = SingleGame(duel, "SAVETHEWORLD", **terms), runner(trained)
    observation, _ = game.reset(seed=0)
    for _ in range(10):
        observation, *_ = game.step(policy(observation))
    play([policy_bot(runner(played), **terms)], map=duel, ticks=41)
    np.testing.assert_equal(played, trained)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"observation": "pixel"}, "'rich' or 'pixels', not 'pixel'"),
        ({"actions": "keys"}, "'relative', not 'keys'"),
        ({"size": (64, 64)}, "size goes with"),
        *(({"observation": "pixels", "size": s}, "each from 16") for s in (84, (0, 9), (84.5, 84))),
    ],
)
def test_a_wrong_kind_of_observation_or_action_is_refused(terms, words):
    with pytest.raises(ValueError, match=words):
        SingleGame(**terms)
    with pytest.raises(ValueError, match=words):
        policy_bot(print, **terms)


def test_only_xtux_has_pixels():
    with pytest.raises(ValueError, match="only xtux"):
        SingleGame("first_steps", observation="pixels")
