from math import hypot

import pytest

from tuxarena.protocol.xtux import Looks, Stance

FENCED = (".....x..............",) * 12


def apart(one, other):
    return hypot(*one.offset_to(other))


def test_an_unarmed_fighter_runs_straight_at_the_nearest_player(stage):
    play = stage("BITER 207 401 0 0")
    far, near = play.join("far", at=(380, 400)), play.join("near")
    play.run(1)
    (biter,) = near.sees("BITER")
    assert (biter.heading, biter.looks) == (224, Looks.CHASING)
    play.run(60)
    assert (far.me.health, near.me.health < 100) == (100, True)


def test_a_target_is_kept_while_in_range_although_another_is_nearer(stage):
    play = stage("GUNNER 350 300 0 0")
    ann = play.join()
    play.run(1)
    bob = play.join("bob", at=(400, 300))
    play.run(10)
    assert play.only("GUNNER").target is ann.avatar
    ann.put(1200, 700)
    play.run(3)
    assert play.only("GUNNER").target is bob.avatar


def test_an_armed_fighter_closes_to_its_range_then_stands_and_fires(stage):
    play = stage("GUNNER 550 300 0 0")
    ann = play.join()
    play.run(100)
    gunner = play.only("GUNNER")
    assert 285 < apart(gunner, ann.avatar) <= 300
    assert (gunner.vx, ann.me.health) == (0, 60)


def test_a_patrol_bounces_about_and_never_crosses_aiclip(stage):
    play = stage("BITER 100 100 0 0", rows=FENCED)
    biter, places, headings = play.only("BITER"), [], set()
    for _ in range(1500):
        play.run(1)
        places.append(biter.x)
        headings.add(biter.heading)
    assert (min(places), max(places)) == (0, pytest.approx(279, abs=1))
    assert len(headings) == 4
    assert len({min(heading % 128, -heading % 128) for heading in headings}) == 1


def test_a_patrol_goes_on_after_being_frozen(stage):
    play = stage("HERO 600 300 0 0", "FROZEN 600 300 0 0")
    hero = play.only("HERO")
    play.run(30)
    assert (list(hero.powerups), hero.vx, hero.vy) == (["FROZEN"], 0, 0)
    play.run(40)
    assert hero.vx or hero.vy


def test_a_chase_crosses_aiclip_and_a_patrol_resumes_only_once_clear_of_it(stage):
    play = stage("SPAWN 420 300 0 0", "BITER 260 300 0 0", rows=FENCED)
    ann, biter = play.join(), play.only("BITER")
    play.until(lambda: biter.x > 315)
    play.match.leave(ann.id)
    play.until(lambda: biter.patrolling)
    assert biter.cliplevel == 2
    play.until(lambda: biter.cliplevel == 1)
    assert not 279 < biter.x < 384


def test_a_chase_does_not_cross_water(stage):
    rows = [row.replace("x", "~") for row in FENCED]
    play = stage("SPAWN 400 300 0 0", "BITER 260 300 0 0", rows=rows)
    ann = play.join()
    play.run(90)
    assert (play.only("BITER").x, ann.me.health) == (279, 100)


def test_a_monster_that_is_shot_by_another_fights_back(stage):
    play = stage("GUNNER 390 300 0 0", "BITER 330 300 0 0")
    play.join()
    gunner, biter = play.only("GUNNER"), play.only("BITER")
    play.run(30)
    assert (biter.target, gunner.target) == (gunner, biter)
    assert max(gunner.health, biter.health) < 100


def test_a_computer_run_goodie_fights_monsters_and_not_players(stage):
    play = stage("SAGE 300 300 0 0", "FRAIL 600 300 0 0")
    ann = play.join()
    play.until(lambda: not play.all("FRAIL"))
    assert (ann.me.health, ann.me.frags) == (100, 0)


@pytest.mark.parametrize("threat", ["DUMMY 500 282 0 0", "KEY 500 292 0 0"])
def test_a_neutral_runs_directly_away_even_from_an_item(stage, threat):
    play = stage("RABBIT 600 300 0 0", "STATUE 660 282 0 0", threat)
    play.run(10)
    assert (play.only("RABBIT").x > 650, play.only("RABBIT").y) == (True, 300)


def test_a_neutral_left_alone_fidgets_twice_as_long_as_it_wanders(stage):
    play = stage("RABBIT 600 300 0 0", tick_rate=5)
    rabbit, fidgets, headings = play.only("RABBIT"), 0, set()
    for _ in range(6000):
        play.run(1)
        fidgets += rabbit.fidgeting
        headings.add(rabbit.heading)
    assert fidgets / 6000 == pytest.approx(2 / 3, abs=0.1)
    assert len(headings) > 30
    play.until(lambda: rabbit.fidgeting)
    assert play.join().sees("RABBIT")[0].state == Stance.FIDGETING


@pytest.mark.parametrize("ground", ".x~")
def test_a_rocket_flies_over_anything_but_walls_and_homes_in_past_items(stage, ground):
    rows = [row.replace("x", ground) for row in FENCED]
    play = stage("DUMMY 700 420 0 0", "KEY 450 200 0 0", rows=rows)
    ann = play.join()
    ann.arm("BAZOOKA")
    ann.shoot(wait=90)
    assert (play.only("DUMMY").health < 1000 - 25, ann.me.health) == (True, 100)


def test_a_weapon_on_the_floor_turns_once_in_a_second_and_a_half(stage):
    play = stage("PISTOL_BOX 600 300 0 0")
    ann, seen = play.join(), []
    for _ in range(3):
        play.run(15)
        seen += [(row.x, row.y, row.heading) for row in ann.sees("PISTOL_BOX")]
    assert seen == [(600, 300, 85), (600, 300, 171), (600, 300, 0)]
