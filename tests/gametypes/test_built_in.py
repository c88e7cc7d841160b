"""The built-in game types, their teams and their house rules."""

from math import dist

import pytest

from tests.games.xtux.stage import Stage
from tests.running import ROOT
from tuxarena.formats.levels import unpack_level
from tuxarena.games.interface import GameTypeSpec
from tuxarena.protocol.messages import Chat, Error, Result, Say
from tuxarena.protocol.xtux import GiveUp

BASES = ("RED_BASE 128 320 0 0", "BLUE_BASE 1088 320 0 0")
RED, BLUE = (133, 321), (1093, 321)


def sides(play):
    return {each.name: each.team for each in play.match.scores()}


def team_scores(play):
    return [team.score for team in play.match.game.teams()]


def visit(actor, place):
    actor.put(*place)
    actor.stage.run(2)


def test_people_are_shared_out_first_and_bots_make_up_the_numbers(typed):
    play = typed("teams")
    play.join("ann")
    play.match.join("b1", bot=True), play.match.join("b2", bot=True)
    play.run(1)
    bob = play.join("bob")
    assert sides(play) == {"ann": "red", "b1": "blue", "b2": "red", "bob": "blue"}
    bob.send(Say("/team RED"))
    play.run(1)
    assert sides(play) == {"ann": "red", "b1": "blue", "b2": "blue", "bob": "red"}
    play.match.request("stage.map")
    play.match.load(play.level)
    play.run(1)
    assert sides(play) == {"ann": "red", "b1": "blue", "b2": "blue", "bob": "red"}


def test_team_chat_stays_in_the_team_and_nobody_may_make_the_teams_uneven(typed):
    play = typed("teams")
    ann, bob, cy, _ = map(play.join, ("ann", "bob", "cy", "di"))
    ann.send(Say("/t gö left"))
    bob.send(Say("/team red"))
    assert (cy.news(Chat), bob.news(Chat)) == ([Chat("ann", "gö left", "red")], [])
    assert "uneven" in bob.news(Error)[0].message


@pytest.mark.parametrize(("friendly_fire", "scores"), [(False, [1, 0]), (True, [0, 0])])
def test_a_team_has_the_frags_of_its_players(typed, friendly_fire, scores):
    play = typed("teams", {"friendly_fire": friendly_fire, "instagib": True})
    ann, *_ = (play.join(f"p{n}", at=(100 + 100 * n, 300)) for n in range(3))
    ann.shoot()
    assert team_scores(play) == scores


def test_a_flag_is_taken_dropped_returned_and_captured(typed):
    play = typed("ctf", entities=BASES, score_limit=1)
    ann, bob = play.join("ann"), play.join("bob")
    visit(ann, BLUE), visit(bob, RED), visit(bob, (600, 100)), visit(ann, RED)
    assert (team_scores(play), ann.state.goals[0].entity) == ([0, 0], bob.id)
    bob.send(GiveUp())
    visit(ann, (600, 100))
    assert "ann returned the red flag." in bob.notices
    visit(ann, RED)
    (result,) = bob.news(Result)
    assert (result.winner, [team.score for team in result.teams]) == ("red", [1, 0])


def test_the_flag_of_a_carrier_who_leaves_goes_home_in_time(typed):
    play = typed("ctf", {"flag_return": 1}, BASES)
    ann = play.join("ann")
    visit(ann, BLUE), visit(ann, (600, 100))
    play.match.leave(ann.id)
    assert play.until(lambda: play.only("BLUE_FLAG").centre == (1120, 352)) in (30, 31)


def test_the_flags_and_their_pictures_are_merged_into_the_pack(typed):
    level = typed("ctf").level
    arena = unpack_level(level.pack, "xtux", level.source.found.name, level.mode).content
    assert list(arena.kinds)[-2:] == ["RED_FLAG", "BLUE_FLAG"]
    assert {"red_flag.png", "blue_flag.png"} <= arena.images.keys()


def test_a_team_scores_on_the_hill_only_while_it_is_alone_there(typed):
    play = typed("hill", entities=["HILL 608 352 0 0"])
    _, bob = play.join("ann", at=(608, 352)), play.join("bob")
    play.run(120)
    bob.put(620, 352)
    play.run(120)
    assert (team_scores(play), bob.state.status) == ([2, 0], ("The hill is contested.",))


def test_an_unmarked_map_gives_each_team_one_end_and_the_hill_the_middle(typed):
    play = typed("hill")
    actors = [play.join(f"p{n}") for n in range(4)]
    assert [each.me.x for each in actors] == [64, 1152, 64, 1152]
    play.run(1)
    assert actors[0].state.zones[0].at == pytest.approx((640, 384), abs=32)


def test_waves_grow_with_the_party_and_the_last_life_ends_the_game(typed):
    def first_wave(party):
        play = typed("survival", {"lives": 1, "difficulty": 2})
        actors = [play.join(f"p{n}") for n in range(party)]
        play.run(121)
        return play, actors, len(play.world.by_class["BADDIE"].members)

    play, (ann,), alone = first_wave(1)
    assert first_wave(4)[2] == 4 * alone > 0
    ann.send(GiveUp())
    play.run(1)
    assert play.match.result.reason == "The party fell in wave 1."


def test_house_rules(typed):
    rules = {"health": "40", "weapons": "shotgun, pistol", "pickups": "ammo", "respawn_delay": "2"}
    play = typed("deathmatch", rules, ["SNACK 600 100 0 0", "SHELLS 600 200 0 0"])
    ann = play.join()
    assert (ann.me.health, ann.me.weapon, ann.me.ammo) == (40, "SHOTGUN", {"SHELL": 20})
    assert (len(play.all("SNACK")), len(play.all("SHELLS"))) == (0, 1)
    ann.send(GiveUp())
    assert play.until(lambda: ann.me.alive) == 60


def test_in_tag_a_touch_passes_it_on_and_only_the_free_score(typed):
    play = typed(ROOT / "examples/tag.py")
    actors = [play.join("ann"), play.join("bob")]
    play.run(90)
    it, free = sorted(actors, key=lambda each: each.me.frags)
    assert (it.me.frags, free.me.frags) == (0, 3)
    visit(it, (free.me.x, free.me.y))
    assert it.state.markers[0].entity == free.id


def test_bases_are_far_apart_even_where_the_spawn_points_are_huddled():
    play = Stage("first_light.map", "HOLYWAR", gametype=GameTypeSpec("ctf"))
    assert dist(play.only("RED_FLAG").centre, play.only("BLUE_FLAG").centre) > 1000
