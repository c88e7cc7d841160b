"""Moving grounds, joints, objects and anchors."""

import math

import pytest

from tests.games.mice.arena import STANDING, Arena, floor, ground, thing
from tuxarena.protocol.mice import GROUND, Look
from tuxarena.rules.mice.objects import BUILDS, Code

ALL_TOOLS = 'shaman_tools="{}"'.format(",".join(str(int(code)) for code in BUILDS))


def loose(x, y, width=20, height=20, mass=0, damping=0, **more):
    return ground(x, y, width, height, p=f"1,{mass},0.3,0.2,0,0,{damping},0", **more)


def shaman(**more):
    return Arena(players=2, **{"settings": ALL_TOOLS, **more}).run(5)


def degrees(entity):
    return math.remainder(entity.angle / 10, 360)


def test_damping_slows_a_fall_and_30_stops_it():
    grounds = (
        loose(300, 0)
        + loose(400, 0, damping=3)
        + loose(500, 0, damping=30)
        + loose(600, 0, grav=-1)
    )
    free, slow, still, rising = (each.y for each in Arena(floor() + grounds).run(30).seen(GROUND))
    assert (free, still, rising) == (pytest.approx(151, abs=1), 0, -free)
    assert 55 < slow < 70


def test_a_heavy_ground_is_harder_to_push():
    def pushed(mass):
        return Arena(floor() + loose(150, 330, 40, 40, mass)).hold(run=1).run(60).seen(GROUND)[0].x

    assert (pushed(10) > 280, pushed(5000)) == (True, 150)


def test_a_rod_keeps_its_length_and_a_spring_stretches():
    def length(extra):
        grounds = floor() + ground(400, 50, 10, 10) + loose(500, 50)
        (bob,) = Arena(grounds, joints=f'<JD M1="1" M2="2" {extra}/>').run(40).seen(GROUND)
        assert bob.y > 100
        return math.hypot(bob.x - 400, bob.y - 50)

    assert length("") == pytest.approx(100, abs=1.5)
    assert length('HZ="0.5" AMP="0.5"') > 120


@pytest.mark.parametrize(
    ("extra", "angle"), [('LIM1="-0.3" LIM2="0.3"', 17), ('MV="Infinity,-0.5"', -57)]
)
def test_a_pivot_has_limits_and_a_motor(extra, angle):
    arena = Arena(floor() + loose(450, 200, 100, 10), joints=f'<JR M2="1" P1="400,200" {extra}/>')
    assert degrees(arena.run(60).seen(GROUND)[0]) == pytest.approx(angle, abs=2)


@pytest.mark.parametrize(
    ("extra", "place"),
    [
        ('AXIS="1,1" LIM2="2"', (442, 142)),
        ('AXIS="-1,0" MV="Infinity,1"', (340, 100)),
    ],
)
def test_a_slider(extra, place):
    grounds = floor() + loose(400, 100) + ground(0, 0, 10, 10)
    (block,) = Arena(grounds, joints=f'<JP M1="2" M2="1" {extra}/>').run(60).seen(GROUND)
    assert (block.x, block.y, block.angle) == pytest.approx((*place, 0), abs=2)


def test_a_slider_with_no_axis_moves_freely_and_never_turns():
    def block(joints):
        grounds = floor() + loose(400, 100, 100, 10) + ground(380, 200, 10, 10)
        arena = Arena(grounds, joints=joints, settings='G="1,10"')
        return [arena.run(ticks).seen(GROUND)[0] for ticks in (20, 20)]

    (falling, tipped), (sliding, level) = block(""), block('<JP M2="1" AXIS="0,0"/>')
    assert (sliding.x, sliding.y) == (falling.x, falling.y) == (407, 167)
    assert (degrees(tipped) > 20, degrees(level)) == (True, pytest.approx(0, abs=0.5))


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_pulley_lifts_the_lighter_side(ratio):
    grounds = floor() + loose(300, 200, mass=100) + loose(500, 200, mass=50)
    pulley = f'<JPL M1="1" M2="2" P3="300,0" P4="500,0" R="{ratio}"/>'
    heavy, light = Arena(grounds, joints=pulley).run(30).seen(GROUND)
    acceleration = 10 * (100 - 50 / ratio) / (100 + 50 / ratio**2)
    assert heavy.y - 200 == pytest.approx(acceleration * 15, abs=5)
    assert heavy.y - 200 == pytest.approx(ratio * (200 - light.y), abs=3)


def test_a_joint_from_a_ground_to_itself_only_draws():
    arena = Arena(floor() + loose(400, 100), joints='<JD M1="1" M2="1" P1="0,0" c="0,1,1,0"/>')
    assert arena.run(90).seen(GROUND)[0].y == 340


@pytest.mark.parametrize(
    ("anchor", "angle"),
    [(Code.RED_ANCHOR, 0), (Code.RED_CLOCKWISE, 23), (Code.RED_ANTICLOCKWISE, -23)],
)
def test_a_red_anchor_pins_to_the_world(anchor, angle):
    (plank,) = Arena(objects=thing(3, 400, 100) + thing(anchor, 400, 100)).run(30).seen(3)
    assert (plank.x, plank.y, degrees(plank)) == pytest.approx((400, 100, angle), abs=1)


def test_a_yellow_anchor_is_nearly_rigid_and_a_green_one_swings():
    def droop(anchor):
        objects = thing(3, 445, 100) + thing(anchor, 400, 100)
        return degrees(
            Arena(floor() + ground(360, 100, 100, 40), objects=objects).run(20).seen(3)[0]
        )

    assert droop(Code.YELLOW_ANCHOR) == pytest.approx(5.7, abs=0.5)
    assert droop(Code.GREEN_ANCHOR) > 45


def test_an_anchor_with_too_few_bodies_and_an_unknown_object_are_dropped():
    objects = (
        thing(3, 400, 100)
        + thing(14, 400, 100)
        + thing(11, 9, 9)
        + thing(33, 9, 9)
        + thing(26, 9, 9)
    )
    assert [each.kind for each in Arena(objects=objects).seen()] == [3, -1]


def test_only_eleven_motors_turn():
    objects = "".join(thing(1, 60 * n, 100) + thing(12, 60 * n, 100) for n in range(13))
    assert sum(degrees(box) > 5 for box in Arena(objects=objects).run(30).seen(1)) == 11


def test_a_ghost_rests_on_the_ground_and_lets_mice_through():
    arena = Arena(objects=thing(2, 200, 320, "0,1")).hold(run=1).run(60)
    (box,) = arena.seen(2)
    assert (box.x, box.y, box.state, arena.me().x > 280) == (200, 320, Look.GHOST, True)


@pytest.mark.parametrize("code", [code for code, build in BUILDS.items() if build.parts])
def test_every_object_with_a_body_can_be_summoned(code):
    assert len(shaman().summon(code, 150, 250, angle=30).run(5).seen(code)) == 1


@pytest.mark.parametrize(
    ("settings", "angle", "moved"), [("", 90, (100, 4)), ("", 0, (0, 4)), ('bh=""', 0, (0, -96))]
)
def test_a_cannonball_flies_upward_only_where_the_map_says_so(settings, angle, moved):
    (ball,) = Arena(objects=thing(17, 300, 200, angle), settings=settings).run(5).seen(17)
    assert (ball.x - 300, ball.y - 200) == pytest.approx(moved, abs=1)


def test_balloons_rise_runes_drive_and_clouds_hang():
    arena = Arena(objects=thing(28, 200, 200) + thing(32, 300, 100) + thing(57, 600, 200)).run(30)
    assert [(each.x, each.y) for each in arena.seen()[:3]] == [(200, 176), (480, 100), (600, 200)]


def test_a_balloon_lifts_a_mouse_until_it_moves():
    arena = shaman(items='<DC X="150" Y="335"/>').summon(Code.BALLOON, 100, STANDING - 10).run(150)
    assert arena.seen(Code.BALLOON)[0].tied_to == 2
    assert arena.me(2).y < STANDING - 60
    arena.hold(2, run=1).run(1).hold(2).run(60)
    assert (arena.seen(Code.BALLOON)[0].tied_to, round(arena.me(2).y)) == (0, STANDING)


def test_after_a_fake_balloon_only_objects_can_be_tied():
    arena = shaman(objects=thing(Code.RED_BALLOON, 700, 100) + thing(1, 180, STANDING))
    arena.summon(Code.BALLOON, 100, STANDING - 10).summon(Code.BALLOON, 180, STANDING - 10)
    assert [each.tied_to for each in arena.seen(Code.BALLOON)] == [0, arena.seen(1)[0].id]


@pytest.mark.parametrize(("mice", "left"), [(2, 1), (3, 0)])
def test_three_mice_pop_a_balloon(mice, left):
    arena = Arena(objects=thing(28, 100, 200), start=(100, 165), players=mice)
    assert len(arena.run(20).seen(28)) == left


def test_a_spirit_throws_what_is_near():
    arena = shaman(grounds=floor(1)).summon(Code.SPIRIT, 200, STANDING)
    assert arena.me(2).vx == pytest.approx(-5, abs=0.05)
    assert not arena.run(15).seen(Code.SPIRIT)


def test_a_bomb_goes_off_after_three_seconds():
    arena = Arena(floor(1), objects=thing(Code.BOMB, 200, STANDING))
    assert arena.run(89).me().vx == 0
    assert (round(arena.run(1).me().vx), arena.seen(Code.BOMB)) == (-10, [])


def test_portals_lead_to_each_other_once():
    arena = shaman(settings='P=""').summon(26, 200, 100 + 200).summon(26, 160, STANDING)
    arena.summon(27, 20, STANDING).hold(2, run=1).run(14).hold(2).run(20)
    assert len(arena.seen(26)) == 1
    assert 20 <= arena.me(2).x < 60


def test_an_object_at_rest_falls_from_the_portal_that_it_is_sent_to():
    arena = shaman(settings='P=""', objects=thing(1, 180, STANDING)).run(60)
    (box,) = arena.summon(26, 180, STANDING).summon(27, 20, 260).run(60).seen(1)
    assert (box.x, box.y) == pytest.approx((20, STANDING), abs=5)


def test_the_faintest_gravity_still_moves_a_body():
    assert Arena(loose(400, 100), settings='G="0,0.05"').run(300).seen(GROUND)[0].y == 175


def test_one_mass_for_every_object():
    def pushed(settings):
        arena = Arena(objects=thing(Code.ANVIL, 150, STANDING), settings=settings)
        return arena.hold(run=1).run(60).seen(Code.ANVIL)[0].x > 200

    assert (pushed(""), pushed('mgoc="5"')) == (False, True)
