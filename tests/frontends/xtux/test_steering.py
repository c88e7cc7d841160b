from math import dist

import pytest

from tests.frontends.xtux.rig import Rig, level_of
from tuxarena.app.keys import COMMON, HeldKeys, Keymap
from tuxarena.frontends.xtux.controls import ACTIONS, LATCHING, SCHEMES
from tuxarena.protocol.xtux import Looks
from tuxarena.scene import Screen

SPAWN = "SPAWN 900 600 0 0"


@pytest.fixture
def rig(tmp_path):
    return Rig(level_of(tmp_path))


def course(rig):
    """Velocity and heading, as the server has them a moment later."""
    rig.run(0.6)
    me = rig.view.me
    return round(me.vx), round(me.vy), round(me.heading)


@pytest.mark.parametrize(
    ("scheme", "held", "expected"),
    [
        ("mouse", ["left"], (-160, 0, 192)),
        ("mouse", ["up", "right"], (113, -113, 32)),
        ("mouse", ["left", "right"], (0, 0, 0)),
        ("mouse", ["down", "aim-right"], (0, 160, 64)),
        ("classic", ["right"], (160, 0, 64)),
        ("normal", ["forward"], (0, -160, 0)),
        ("normal", ["back"], (0, 160, 0)),
        ("normal", ["step-right"], (160, 0, 0)),
        ("normal", ["forward", "step-left"], (-113, -113, 0)),
    ],
)
def test_keys_set_the_course(rig, scheme, held, expected):
    rig.hold(*held, scheme=scheme)
    assert course(rig) == expected


@pytest.mark.parametrize(
    ("held", "heading"), [(["turn-right"], 60), (["turn-left", "fine-aim"], 226)]
)
def test_turning_keys_turn_four_units_a_tick_or_two(rig, held, heading):
    rig.hold(*held, scheme="normal")
    rig.run(0.5)
    rig.hold()
    assert course(rig) == (0, 0, heading)


def test_the_sticks_move_and_aim_apart(rig):
    rig.hold(left_stick=(0.5, 0), right_stick=(0, 1))
    vx, vy, heading = course(rig)
    assert (vx, vy, heading) == (pytest.approx(80, abs=1), 0, 128)


def test_a_shot_passes_through_the_pointer(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "HARPOON_PICKUP 900 600 0 0"]))
    rig.run(0.1)
    rig.press("next-weapon")
    rig.hold("fire", pointer=(1200, 450))
    rig.run(0.1)
    (shot,) = (effect for effect in rig.view.state.effects if effect.x2)
    start, end = (shot.x, shot.y), (shot.x2, shot.y2)
    detour = dist(start, (1200, 450)) + dist((1200, 450), end) - dist(start, end)
    assert detour < 0.01
    assert rig.scene.crosshair


def test_the_crosshair_lies_ahead_at_a_distance_that_keys_change(rig):
    rig.screen = Screen(80, 48, coarse=True)
    rig.hold(scheme="normal")
    rig.frame()
    (near,) = rig.marked("x")
    rig.press("crosshair-out")
    rig.frame()
    (far,) = rig.marked("x")
    assert (near.points, far.points) == (
        [pytest.approx((927, 507), abs=5)],
        [pytest.approx((927, 487), abs=5)],
    )
    assert not rig.scene.crosshair


def test_a_teleport_turns_a_player_who_steers_by_keys(tmp_path):
    rig = Rig(level_of(tmp_path, event={(14, 8): "t"}, eventmeta=["TELEPORT t 3 3 64 0"]))
    rig.hold("forward", scheme="normal")
    rig.run(0.5)
    assert course(rig) == (160, 0, 64)


def test_weapons_are_chosen_by_number_and_cycled_without_a_wait(tmp_path):
    guns = [f"{name}_PICKUP 900 600 0 0" for name in ("RIVETER", "HARPOON")]
    rig, chosen = Rig(level_of(tmp_path, entity=[SPAWN, *guns])), []
    rig.run(0.1)
    for action in ("weapon-3", "weapon-9", "next-weapon", "next-weapon", "previous-weapon"):
        rig.press(action)
        rig.run(0.1)
        chosen.append(rig.view.me.weapon.name)
    assert chosen == ["HARPOON", "HARPOON", "SNOWBALL", "RIVETER", "SNOWBALL"]


def test_latching_keys_run_one_way_and_shoot_another_until_stopped(rig):
    keys = HeldKeys(Keymap(ACTIONS, LATCHING.keys, LATCHING.latches))

    def after(typed):
        for key in typed:
            keys.press(key)
        rig.hold(*keys.held, scheme="latching")
        return course(rig)

    assert after("dajf") == (-160, 0, 192)
    assert after("cu") == (113, 113, 224)
    assert "swing" in rig.sounds
    assert after("x") == (0, 0, 224)
    assert "fire" not in keys.held
    assert after("hs") == (0, 160, 128)


def test_latched_aim_finds_an_enemy_near_its_line(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "BRUTE 1400 480 0 0"]))
    rig.hold("aim-right", scheme="latching")
    assert 48 < course(rig)[2] < 60
    rig.hold("aim-down")
    assert course(rig)[2] == 128


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: scheme.name)
def test_each_key_does_one_thing_that_the_help_explains(scheme):
    keys = [key for keymap in (scheme, COMMON) for each in keymap.keys.values() for key in each]
    assert len(keys) == len(set(keys))
    assert set(scheme.keys) <= set(ACTIONS)


def test_with_latching_keys_the_pointer_aims_only_while_it_fires(rig):
    rig.hold("up", scheme="latching", pointer=(1500, 630))
    rig.run(0.2)
    assert rig.view.me.heading == 0
    rig.hold("up", "fire-there", pointer=(1500, 600))
    rig.run(0.2)
    assert rig.view.me.heading == pytest.approx(64, abs=8)
    assert rig.view.me.looks & Looks.FIRING
