import pickle
from collections import Counter

import numpy as np
import pytest

from tests.running import tuxarena
from tuxarena.errors import TuxarenaError
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.verify import verify
from tuxarena.training import ParallelGame, SingleGame
from tuxarena.training.tactics import TurnGame

FACE_TO_FACE = [(96, 32, 64), (608, 32, 192)]
IDLE, SHOOT, RUN = [0, 8, 0, 0], [0, 8, 1, 0], [3, 8, 0, 0]


def summed_infos(game, actions, agent="player_0"):
    total = Counter()
    for action in actions:
        total.update(game.step({"player_0": action})[4][agent] | {"score": 0})
    return dict(+total)


def test_info_tells_what_happened_in_the_step_and_a_reward_can_weigh_it(field):
    weights = {"damage_dealt": 0.1, "damage_taken": -0.01, "score": 100}
    game = ParallelGame(field, reward=weights, options={"shield": 0}, ticks_per_step=45)
    game.reset(seed=0, options={"starts": FACE_TO_FACE, "loadout": {"harpoon": 2}})
    first, second = (game.step({"player_0": action}) for action in (SHOOT, IDLE))
    nothing = dict.fromkeys(first[4]["player_0"], 0)
    assert first[4]["player_1"] == nothing | {"damage_taken": 100, "deaths": 1}
    assert first[4]["player_0"] == nothing | {
        "damage_dealt": 100,
        "shots": 2,
        "hits": 2,
        "kills": 1,
        "score": 1,
    }
    assert first[1] == pytest.approx({"player_0": 110, "player_1": -1})
    assert second[4]["player_0"] == nothing | {"score": 1}


def test_nothing_is_lost_from_info_when_the_level_changes(duel):
    duel.write_text(duel.read_text() + "RIVETS 270 78 0 0\n")
    game = ParallelGame(duel, "SAVETHEWORLD", agents=1, ticks_per_step=90)
    game.reset(seed=0)
    assert summed_infos(game, [RUN]) == {"pickups": 1}
    assert game.view("player_0").level.map == "first_light.map"
    assert game.step({"player_0": IDLE})[4]["player_0"]["pickups"] == 0


def test_starts_place_the_opponents_too_and_the_loadout_comes_with_each_life(field):
    game = SingleGame(field, opponents=["hard"], options={"health": 1}, ticks_per_step=5)
    game.reset(seed=0, options={"starts": np.array(FACE_TO_FACE), "loadout": ["Aurora", "harpoon"]})
    (enemy,), me = game.view().enemies, game.view().me
    assert [(*me.centre, me.heading), (*enemy.centre, enemy.heading)] == FACE_TO_FACE
    assert enemy.weapon.name == "SNOWBALL"
    while not game.step(IDLE)[4]["deaths"]:
        pass
    while not game.view().me.alive:
        game.step(IDLE)
    assert (game.view().me.weapon.name, game.view().me.ammo) == ("AURORA", {"SLUG": 6, "CELL": 60})
    game.reset()
    assert game.view().me.weapon.name == "SNOWBALL"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"map": "nowhere"}, "no map called"),
        ({"map": ""}, "takes a name or a path"),
        ({"map": 3}, "takes a name or a path"),
        ({"map": "skirmish"}, "a map for tactics"),
        ({"starts": (96, 32)}, "up to 1 place"),
        ({"starts": [96]}, r"is \(x, y\)"),
        ({"starts": [("96", "32")]}, r"is \(x, y\)"),
        ({"starts": [(9000, 32)]}, "off the map"),
        ({"starts": [(float("nan"), 32)]}, "off the map"),
        ({"starts": [(480, 160)]}, "nobody can stand"),
        ({"starts": [(96, 32, 360)]}, "heading is from 0 to 256"),
        ({"loadout": "harpoon"}, "a list of weapons"),
        ({"loadout": ["harpon"]}, "no weapon .*HARPOON"),
        ({"loadout": {"harpoon": -1}}, "whole number"),
        ({"record": "no/such/folder/x.tuxrec"}, "No such file"),
    ],
)
def test_a_bad_option_is_refused_and_the_episode_goes_on(field, options, words):
    game = SingleGame(field)
    game.reset(seed=0)
    with pytest.raises((ValueError, TuxarenaError, OSError), match=words):
        game.reset(options=options)
    game.step(IDLE)
    assert game.view().tick == 2


def test_an_unknown_option_only_warns():
    with pytest.warns(UserWarning, match="unknown option 'maps'.*map"):
        SingleGame().reset(options={"maps": "reactor"})


def test_each_episode_draws_one_of_the_maps_unless_it_is_told_one():
    game = SingleGame(["thin_ice", "geode"])

    def map_of(**arguments):
        game.reset(**arguments)
        return game.view().level.map

    drawn = [map_of(seed=seed) for seed in range(8)]
    assert set(drawn) == {"thin_ice.map", "geode.map"}
    assert map_of(options={"map": "reactor"}) == "reactor.map"
    assert [map_of(seed=seed) for seed in range(8)] == drawn


@pytest.mark.parametrize("gametype", ["campaign", "survival", "teams", "ctf", "hill"])
def test_a_game_type_brings_its_own_mode(gametype):
    game = SingleGame(gametype=gametype, observation="rich")
    assert game.reset(seed=0)[0] in game.observation_space
    assert game.view().level.gametype == gametype


def test_a_recorded_episode_verifies_with_its_starts_and_without_the_searching(tmp_path):
    file, game = tmp_path / "duel.tuxrec", SingleGame(gametype="duel", max_ticks=40)
    game.reset(options={"record": file, "starts": [(224, 224)], "loadout": ["riveter"]})
    snapshot = game.snapshot()
    while not game.step([5, 8, 1, 0])[3]:
        pass
    recorded = file.read_bytes()
    game.restore(snapshot)
    game.step(IDLE)
    game.close()
    assert file.read_bytes() == recorded
    done = tuxarena("replay", file, "--verify")
    assert (done.returncode, done.stderr) == (0, "")
    assert "40 ticks" in done.stdout


@pytest.mark.parametrize("map", ["thin_ice", "first_steps", "skirmish"])
def test_a_recording_in_any_game_can_replace_one_that_is_under_way(tmp_path, map):
    file = tmp_path / "episode.tuxrec"
    game = (TurnGame if map == "skirmish" else ParallelGame)(map)
    game.reset(options={"record": file, "map": "crossfire" if map == "skirmish" else None})
    game.reset(options={"record": file})
    game.close()
    assert verify(Recording(file.read_bytes())).players == ("player_0", "player_1")


def test_the_state_shows_an_opponent_who_is_out_of_view():
    game = SingleGame("courtyard", opponents=["random"])
    game.reset(seed=0, options={"starts": [(216, 224, 64), (1512, 1120, 128)]})
    assert not game.view().enemies
    assert game.state() in game.state_space
    mine, theirs = game.state().reshape(2, 11)
    assert mine[:7] == pytest.approx([1 / 8, 1 / 6, 0, 0, 1, 0, 1])
    assert theirs[:7] == pytest.approx([7 / 8, 5 / 6, 0, 0, 0, 1, 1])


@pytest.mark.parametrize("make", [lambda: ParallelGame("first_steps"), TurnGame])
def test_the_other_games_have_a_state_too(make):
    game = make()
    game.reset(seed=0)
    assert game.state() in game.state_space


def test_the_window_shows_each_step_without_being_asked(field, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    shown, drawn = (SingleGame(field, render_mode=mode) for mode in ("human", "rgb_array"))
    for game in (shown, drawn):
        game.reset(seed=0)
        game.render()
        game.step(RUN)
    window = shown._game._episodes._capture._window.get_surface()
    np.testing.assert_equal(np.asarray(window.get_view("3")).swapaxes(0, 1), drawn.render())
    assert shown.render() is None
    shown.close()


def test_the_frame_rate_is_that_of_the_steps():
    assert SingleGame(ticks_per_step=4).metadata["render_fps"] == 7.5
    assert ParallelGame(ticks_per_step=4).metadata["render_fps"] == 7.5
    assert SingleGame().metadata["render_fps"] == 30


def test_a_turn_game_with_opponents_pickles():
    game = TurnGame(agents=1, opponents=["basic"])
    copy = pickle.loads(pickle.dumps(game))
    game.reset(seed=0), copy.reset(seed=0)
    np.testing.assert_equal(copy.last(), game.last())


@pytest.mark.parametrize(
    ("reward", "words"), [({"kill": 1}, "no part 'kill'.*kills"), ({"kills": "1"}, "a number")]
)
def test_a_wrong_weight_is_refused(reward, words):
    with pytest.raises(ValueError, match=words):
        SingleGame(reward=reward)
