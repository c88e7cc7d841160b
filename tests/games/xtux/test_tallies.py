import pytest

from tuxarena.protocol.xtux import GiveUp


def tally(actor):
    return actor.stage.match.game.tallies()[actor.id]


@pytest.mark.parametrize("weapon", ["PISTOL", "DISC", "RAILGUN", "BAZOOKA"])
def test_a_shot_is_one_hit_however_many_it_hurts(stage, weapon):
    play = stage("DUMMY 390 300 0 0", "DUMMY 410 300 0 0")
    ann = play.join()
    ann.arm(weapon)
    ann.shoot(wait=60)
    lost = sum(each.kind.health - each.health for each in play.all("DUMMY"))
    assert lost > 0
    assert (tally(ann).shots, tally(ann).hits, tally(ann).damage_dealt) == (1, 1, lost)


def test_each_pellet_is_a_shot_and_a_bystander_is_no_hit(stage):
    play = stage("STATUE 200 300 0 0")
    ann = play.join()
    ann.arm("SHOTGUN")
    ann.shoot()
    assert not play.only("STATUE").alive
    assert (tally(ann).shots, tally(ann).hits, tally(ann).damage_dealt) == (10, 0, 0)


def test_a_kill_counts_its_weapon_and_only_the_health_that_was_left(stage):
    play = stage(mode="HOLYWAR")
    ann, bob = play.join(at=(100, 300)), play.join("bob", at=(400, 300))
    bob.find("POISON")
    ann.arm("RAILGUN")
    ann.shoot()
    assert (tally(ann).kills, tally(bob).deaths) == ({"RAILGUN": 1}, {"RAILGUN": 1})
    assert (tally(ann).damage_dealt, tally(bob).damage_taken) == (40, 100)
    assert (tally(ann).pickups, tally(bob).pickups) == ({"RAILGUN_BOX": 1}, {"POISON": 1})


def test_giving_up_is_a_death_with_no_weapon_and_nobodys_kill(stage):
    ann = stage().join()
    ann.send(GiveUp())
    assert (tally(ann).deaths, tally(ann).kills) == ({"other": 1}, {})
