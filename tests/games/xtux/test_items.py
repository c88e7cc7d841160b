from collections import Counter

import pytest

from tests.games.xtux.cast import POWERUPS
from tests.games.xtux.stage import RIGHT
from tuxarena.protocol.messages import Error
from tuxarena.protocol.xtux import ChooseWeapon, EffectType, Looks


def test_healing_stops_at_full_health_and_is_left_lying_then(stage):
    play = stage()
    ann, bob = play.join(), play.join("bob", at=(600, 600))
    for item in ("SNACK", "FEAST"):
        bob.find(item)
    assert len(play.all("SNACK") + play.all("FEAST")) == 2
    ann.find("POISON")
    healths = [ann.me.health]
    for _ in range(4):
        ann.find("SNACK")
        healths.append(ann.me.health)
    assert healths == [40, 55, 70, 85, 100]
    assert (ann.notices[:2], bob.notices[0]) == (["Tasty.", "ann ate 100%"], "ann ate 100%")


def test_a_full_heal_restores_all_and_poison_can_kill(stage):
    ann = stage().join()
    for item, health in [("POISON", 40), ("FEAST", 100), ("POISON", 40), ("POISON", 0)]:
        ann.find(item)
        assert (ann.me.health, ann.me.alive, ann.me.frags) == (health, health > 0, 0)


@pytest.mark.parametrize(("character", "held"), [("HERO", "DISC"), ("PACIFIST", "SHOTGUN")])
def test_a_weapon_comes_loaded_and_is_selected_only_by_the_unarmed(stage, character, held):
    ann = stage().join(character=character)
    ann.find("SHOTGUN_BOX")
    ann.find("SHELLS")
    assert (ann.me.weapon, ann.me.weapons[-1], ann.me.ammo) == (held, "SHOTGUN", {"SHELL": 30})


@pytest.mark.parametrize(("mode", "shells"), [("SAVETHEWORLD", 40), ("HOLYWAR", 20)])
def test_in_a_deathmatch_an_owner_leaves_a_weapon_lying(stage, mode, shells):
    ann = stage(mode=mode).join()
    ann.find("SHOTGUN_BOX")
    ann.find("SHOTGUN_BOX")
    assert (ann.me.ammo["SHELL"], len(ann.sees("SHOTGUN_BOX"))) == (shells, shells == 20)


def test_a_key_is_consumed_to_no_effect(stage):
    ann = stage().join()
    before = ann.me
    ann.find("KEY")
    assert (ann.me, ann.sees("KEY")) == (before, [])


@pytest.mark.parametrize(
    ("mode", "item", "returns"),
    [("HOLYWAR", "SNACK", True), ("HOLYWAR", "FEAST", False), ("SAVETHEWORLD", "SNACK", False)],
)
def test_an_item_returns_only_in_a_deathmatch(stage, mode, item, returns):
    play = stage(mode=mode)
    ann = play.join()
    ann.find("POISON")
    ann.find(item)
    ann.put(600, 600)
    play.run(59)
    assert not ann.sees(item)
    play.run(1)
    assert bool(ann.sees(item)) == returns


def test_only_goodies_collect_and_one_item_serves_one(stage):
    play = stage("DUMMY 400 100 0 0", "KEY 400 100 0 0", "SAGE 900 600 0 0", "KEY 900 600 0 0")
    ann, bob = play.join(), play.join("bob")
    ann.find("SHELLS")
    assert [row.x for row in ann.sees("KEY")] == [400]
    assert (ann.me.ammo, bob.me.ammo) == ({"SHELL": 10}, {})


@pytest.mark.parametrize(
    ("powerup", "least", "most"), [("HALF_AMMO_USAGE", 25, 50), ("DOUBLE_FIRE_RATE", 150, 150)]
)
def test_powerups_change_what_ten_seconds_of_fire_cost(stage, powerup, least, most):
    ann = stage().join()
    ann.arm("CHAINGUN")
    ann.find(powerup)
    ann.hold(fire=True, ticks=300)
    assert least <= 200 - ann.me.ammo["BULLET"] <= most


def test_a_wound_costs_two_health_a_second_and_can_kill(stage):
    play = stage()
    ann = play.join()
    ann.find("WOUND")
    play.run(700)
    assert (ann.me.health, ann.me.powerups) == (60, {})
    ann.find("WOUND")
    ann.find("WOUND")
    assert ann.me.powerups == {"WOUND": 40}
    assert play.until(lambda: not ann.avatar.alive, 1000) == 899


def test_resistance_halves_weapon_damage_rounding_down(stage):
    play = stage()
    ann, bob = play.join(), play.join("bob", at=(300, 300))
    bob.find("RESISTANCE")
    ann.shoot(wait=30)
    assert bob.me.health == 93
    assert ann.sees("HERO")[0].looks == Looks.RESISTANT


def test_the_frozen_cannot_move_turn_or_go_on_firing_but_can_be_hurt(stage):
    play = stage("DISC 500 326 192 300")
    ann = play.join()
    ann.hold(RIGHT, 1, fire=True, heading=0)
    ann.find("FROZEN")
    x, fired_at = ann.me.x, ann.avatar.fired_at
    ann.hold(heading=128, ticks=59)
    assert (ann.me.x, ann.me.heading, ann.me.health, ann.me.stuck) == (x, 0, 85, True)
    assert ann.avatar.fired_at == fired_at
    play.run(2)
    assert (ann.me.x > x, ann.me.heading, ann.me.stuck) == (True, 128, False)


def test_the_invisible_are_withheld_from_players_and_monsters_but_leave_puffs(stage):
    play = stage("GUNNER 700 600 0 0")
    ann, bob = play.join(), play.join("bob", at=(1200, 0))
    ann.find("INVISIBILITY")
    ann.put(600, 600)
    ann.hold(RIGHT)
    puffs = set()
    for _ in range(60):
        play.run(1)
        assert ann.id not in [row.id for row in bob.state.entities]
        assert play.only("GUNNER").target is not ann.avatar
        puffs |= {each.id for each in bob.state.effects if each.type == EffectType.PUFF}
    assert len(puffs) == 4
    assert len(play.match.game.overview(None).rows) == 2
    assert play.until(lambda: bob.sees("HERO")) == 90


def test_enlightenment_is_fast_and_then_slow(stage):
    play = stage()
    ann = play.join()
    ann.find("E")
    ann.hold(RIGHT, 10)
    assert (ann.me.speed, ann.me.vx) == (240, 240)
    assert play.until(lambda: ann.me.speed != 240) == 110
    assert (ann.me.speed, ann.me.powerups) == (80, {"COMEDOWN": 10})
    assert play.until(lambda: ann.me.speed == 160) == 300


def test_a_fixed_weapon_is_the_default_until_it_wears_off(stage):
    play = stage()
    ann = play.join()
    ann.arm("PISTOL")
    ann.find("FIXED_WEAPON")
    ann.send(ChooseWeapon("PISTOL"))
    assert (ann.me.weapon, len(ann.news(Error))) == ("DISC", 1)
    play.run(90)
    ann.send(ChooseWeapon("PISTOL"))
    assert ann.me.weapon == "PISTOL"


def test_a_random_powerup_is_any_of_the_eight_or_nothing(stage):
    play, draws = stage(), Counter()
    for seed in range(120):
        play.restart(seed)
        ann = play.join()
        ann.find("RANDOM")
        draws.update(list(ann.me.powerups.items()) or [None])
        assert ann.notices == [f"Got {name}" for name in ann.me.powerups]
    assert set(draws) == {None, *POWERUPS.items()}
    assert max(draws.values()) < 25
