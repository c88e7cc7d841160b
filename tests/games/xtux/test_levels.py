from collections import Counter

import pytest

from tests.games.xtux.stage import RIGHT, STOP, write_map
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import load_level, locate
from tuxarena.games.interface import Player
from tuxarena.games.xtux import populating, world
from tuxarena.protocol.messages import Result
from tuxarena.protocol.xtux import GiveUp

EXIT = {"rows": ["..e."], "events": ["ENDLEVEL e y n n y onward.map"]}
ELIMINATE = ("type ELIMINATE_CLASS", "class BADDIE", "nextmap onward.map  ")


def duel(stage, **settings):
    play = stage(mode="HOLYWAR", **settings)
    ann, bob = play.join(), play.join("bob", at=(300, 300))
    ann.arm("RAILGUN")
    return play, ann, bob


@pytest.mark.parametrize(
    ("mode", "created"),
    [
        ("SAVETHEWORLD", {"SAGE": 1, "DUMMY": 2, "STATUE": 1, "KEY": 1, "DECOY": 1}),
        ("HOLYWAR", {"STATUE": 1, "SNACK": 1, "DECOY": 1}),
    ],
)
def test_the_mode_and_the_ground_decide_what_is_created(stage, mode, created):
    lines = ["SAGE", "DUMMY", "DUMMY", "%DUMMY", "statue", "$KEY", "%SNACK", "DECOY", "GATE"]
    blocked = ["BITER 64 0 0 0", "KEY 128 0 0 0", "KEY 9000 0 0 0"]
    play = stage(*(f"{line} 0 0 0 0" for line in lines), *blocked, rows=[".x~."], mode=mode)
    assert Counter(each.name for each in play.world.everything.members.values()) == created


def test_no_spawn_point_is_shared_while_another_is_free(stage):
    points = [(100, 100), (110, 100), (900, 100), (900, 600)]
    play, firsts = stage(*(f"SPAWN {x} {y} 0 0" for x, y in points)), Counter()
    for seed in range(100):
        play.restart(seed)
        places = [(each.avatar.x, each.avatar.y) for each in map(play.join, "abcd")]
        assert sorted(places) == points
        firsts[places[0]] += 1
    assert all(12 < firsts[point] < 40 for point in points)


def test_nobody_starts_in_a_wall_however_many_share_the_points_beside_it(stage):
    play = stage("SPAWN 40 64 0 0", "SPAWN 230 140 0 0", rows=["#####", "#...#", "#...#", "#####"])
    for seed in range(100):
        play.restart(seed)
        avatars = [play.join(name, "HERO").avatar for name in "abcdefgh"]
        assert Counter((each.x, each.y) for each in avatars) == {(64, 64): 4, (201, 129): 4}


def test_a_spawn_point_gives_its_heading_and_speed(stage):
    me = stage("SPAWN 100 100 384 90").join().me
    assert (me.heading, me.vx, me.vy) == (128, 0, 90)


def test_a_mode_with_no_spawn_point_borrows_the_others_or_starts_in_the_middle(stage):
    assert stage("%SPAWN 5 7 0 0").join().me.x == 5
    assert stage("#SPAWN").join().me.x == 640


@pytest.mark.parametrize(("wanted", "given"), [("ox", "OX"), ("BITER", "HERO"), ("?", "HERO")])
def test_only_a_goodie_can_be_played(stage, wanted, given):
    ann = stage().join(character=wanted)
    assert ann.level.kinds[ann.me.kind].name == given


def test_a_player_who_asks_for_an_unknown_character_is_told_once(stage):
    play = stage()
    ann, bob = play.join(character="sprintr"), play.join("bob", "sprinter")
    play.run(1)
    play.match.load(play.level)
    assert (play.match.levels_started, bob.notices) == (2, [])
    assert ann.notices == [
        "You play HERO, since there is no character 'sprintr'; did you mean 'SPRINTER'?"
    ]


@pytest.mark.parametrize("mode", ["SAVETHEWORLD", "HOLYWAR"])
def test_an_exit_takes_everybody_on_with_health_and_weapons_but_nothing_else(stage, tmp_path, mode):
    play = stage("SPAWN 0 0 0 0", mode=mode, **EXIT)
    ann, bob = play.join(), play.join("bob")
    ann.arm("SHOTGUN")
    for item in ("POISON", "E"):
        ann.find(item)
    ann.avatar.frags = 3
    bob.send(GiveUp())
    ann.hold(RIGHT, heading=10)
    play.until(lambda: play.match.wanted)
    onward = write_map(tmp_path, name=play.match.wanted.map, entities=["SPAWN 500 500 128 0"])
    play.match.load(load_level(locate(str(onward)), mode))
    ann.hold(STOP, 1)
    me = ann.me
    assert (bob.level.map, bob.me.health, bob.me.alive) == ("onward.map", 100, True)
    assert (me.health, me.weapon, me.ammo) == (40, "SHOTGUN", {"SHELL": 20})
    assert (me.x, me.heading, me.frags, me.powerups, me.speed) == (500, 128, 0, {}, 160)


def test_a_spoiled_save_gives_what_can_be_made_of_it(stage):
    play = stage()
    ammo = {"SHELL": 4, "CELL": float("nan"), "SLUG": -1, "BULLET": "9", "PEBBLE": 3}
    carried = {"health": 1e9, "weapons": ["BEAM", "SLING", [], 3], "weapon": "XRAY", "ammo": ammo}
    play.match.game.join(Player(7, "ann", None, carried))
    tidy = {"health": 100, "weapon": "DISC", "weapons": ["DISC", "BEAM"], "ammo": {"SHELL": 4}}
    assert play.match.game.carried(7) == tidy


def test_an_exit_that_leads_nowhere_leaves_the_level_playable_and_asks_again_only_later(stage):
    play = stage("SPAWN 0 0 0 0", rows=[".e"], events=EXIT["events"], solid="e")
    ann = play.join()
    ann.hold(RIGHT)
    play.until(lambda: play.match.wanted)
    play.match.fail_to_load("there is no such map")
    assert 150 <= play.until(lambda: play.match.wanted) < 175
    assert ann.level.map == "stage.map"


def test_wiping_out_a_class_ends_the_level_three_seconds_after_the_last_has_died(stage):
    play = stage(
        "FRAIL 300 300 0 0", "STATUE 900 0 0 0", objective=ELIMINATE, time_limit_seconds=60
    )
    ann = play.join()
    assert (ann.level.objective.text, ann.state.remaining) == ("Defeat every monster.", 1)
    ann.arm("PISTOL")
    ann.shoot()
    assert play.until(lambda: ann.notices == ["Sorted."]) == 27
    assert play.until(lambda: play.match.wanted) == 90
    assert play.match.wanted.map == "onward.map"
    play.match.fail_to_load("it is broken")
    play.run(300)
    assert (play.match.wanted, ann.notices.count("Sorted.")) == (None, 1)


@pytest.mark.parametrize(
    ("mode", "objective"),
    [
        ("SAVETHEWORLD", ()),
        ("SAVETHEWORLD", ("type GAME_STAY_ALIVE",)),
        ("SAVETHEWORLD", ELIMINATE[:2]),
        ("SAVETHEWORLD", (*ELIMINATE[:2], "nextmap stage")),
        ("HOLYWAR", ELIMINATE),
    ],
)
def test_a_level_with_no_way_on_stays_playable(stage, mode, objective):
    play = stage(mode=mode, objective=objective)
    play.join()
    play.run(400)
    assert (play.match.levels_started, play.match.wanted, play.match.result) == (1, None, None)


def test_the_frag_limit_decides_a_deathmatch_and_nothing_scores_afterwards(stage):
    play, ann, bob = duel(stage, score_limit=1)
    ann.shoot()
    assert bob.news(Result)[0].winner == "ann"
    ann.send(GiveUp())
    assert ann.me.frags == 1
    play.until(lambda: play.match.levels_started == 2)
    assert ann.me.frags == 0


def test_the_frag_limit_does_not_end_a_campaign(stage):
    play = stage("FRAIL 300 300 0 0", score_limit=1)
    ann = play.join()
    ann.shoot(wait=60)
    assert (ann.me.frags, play.match.game.outcome) == (1, None)


def test_the_time_limit_counts_from_the_start_of_each_level(stage):
    play, ann, _ = duel(stage, time_limit_seconds=2)
    assert ann.state.seconds_left == 2
    assert play.until(lambda: play.match.result) == 59
    assert play.match.result.winner is None
    play.until(lambda: play.match.levels_started == 2)
    assert play.until(lambda: play.match.result) == 60


def test_when_a_campaigns_time_runs_out_it_moves_on_undecided(stage):
    play = stage(objective=["nextmap onward.map"], time_limit_seconds=1)
    play.join()
    assert play.until(lambda: play.match.wanted) == 30
    assert (play.match.wanted.map, play.match.result) == ("onward.map", None)
    play.match.fail_to_load("it is broken")
    assert play.until(lambda: play.match.wanted) == 30


def test_a_deathmatch_in_a_rotation_ignores_the_maps_own_ways_on(stage):
    terms = {"rotation": ("stage.map", "listed.map"), "time_limit_seconds": 2}
    play = stage("SPAWN 0 0 0 0", mode="HOLYWAR", objective=["nextmap other.map"], **EXIT, **terms)
    play.join().hold(RIGHT)
    assert play.until(lambda: play.match.wanted) == 60
    assert play.match.wanted.map == "listed.map"


def test_past_the_limit_on_entities_a_map_is_refused_and_nothing_is_launched(stage, monkeypatch):
    for module in (populating, world):
        monkeypatch.setattr(module, "MAX_ENTITIES", 3)
    with pytest.raises(TuxarenaError, match="places 4 entities; the most is 3"):
        stage(*["KEY 900 0 0 0"] * 4)
    play = stage("KEY 900 0 0 0")
    ann = play.join()
    ann.arm("FAN")
    ann.shoot()
    assert len(play.all("DISC")) == 1
