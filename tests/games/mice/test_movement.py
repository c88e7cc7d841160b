"""A mouse, measured."""

import pytest

from tests.games.mice.arena import FLOOR_TOP, STANDING, Arena, cheese, floor, ground, thing
from tuxarena.formats.mice.model import GroundType as Type
from tuxarena.games.interface import Settings
from tuxarena.protocol.messages import Kill
from tuxarena.protocol.mice import GROUND
from tuxarena.rules.mice.objects import Code

CARRYING = cheese(100)


def height_reached(track):
    return STANDING - min(me.y for me in track)


@pytest.mark.parametrize("items", ["", CARRYING])
@pytest.mark.parametrize(("kind", "margin"), [(Type.ICE, 0.001), (Type.WOOD, 0.1)])
def test_the_top_speed(kind, margin, items):
    track = Arena(floor(kind), items).hold(run=1).run(20).track(31)
    assert (track[-1].x - track[0].x) / 30 == pytest.approx(3.45, abs=margin)


def test_cheese_halves_the_acceleration():
    speeds = [
        Arena(floor(Type.ICE), items).run(9).hold(run=1).run(2).me().vx for items in ("", CARRYING)
    ]
    assert speeds == pytest.approx([2, 1])


def test_letting_go_brakes_for_five_steps():
    arena = Arena(floor(Type.ICE)).hold(run=1).run(20).hold().run(20)
    assert arena.me().vx == pytest.approx(3.45 * 0.8**5)


@pytest.mark.parametrize("items", ["", CARRYING])
def test_a_jump_is_35_to_37_px_high_and_lasts_a_second(items):
    track = Arena(items=items).run(10).hold(jump=True).run(1).hold().track(40)
    assert 35 <= height_reached(track) <= 37
    assert sum(me.y < STANDING - 1 for me in track) in (28, 29, 30)


@pytest.mark.parametrize("rate", [10, 60])
def test_the_tick_rate_does_not_change_the_physics(rate):
    arena = Arena(host=Settings(tick_rate=rate), begun=False).run(3 * rate).hold(run=1).run(rate)
    assert arena.me().x == Arena().hold(run=1).run(30).me().x


@pytest.mark.parametrize(
    ("code", "side", "cleared"), [(Code.SMALL_BOX, 30, True), (Code.LARGE_BOX, 60, False)]
)
def test_a_jump_clears_a_small_box_and_not_a_large_one(code, side, cleared):
    arena = Arena(objects=thing(code, 200, FLOOR_TOP - side // 2)).run(5).hold(run=1).run(14)
    arena.hold(run=1, jump=True).run(1).hold(run=1).run(60)
    assert (arena.me().x > arena.seen(code)[0].x) == cleared


def climbing_speed(kind, items=""):
    arena = Arena(floor() + ground(200, 0, 40, 700, kind), items).hold(run=1).run(45)
    return height_reached(arena.hold(run=1, jump=True).track(120)) / 4


def test_wood_can_be_climbed_and_ice_cannot():
    assert climbing_speed(Type.WOOD) == pytest.approx(60, abs=8)
    assert climbing_speed(Type.WOOD, CARRYING) > 30
    assert climbing_speed(Type.ICE) * 4 < 40


def test_one_jump_is_left_after_walking_off_a_ledge():
    arena = Arena(ground(60, 375, 120, 50)).hold(run=1).run(16)
    assert arena.me().vy > 1
    speeds = [me.vy for me in arena.hold(jump=True).track(25)]
    assert speeds[0] < -4.5
    assert speeds == sorted(speeds)


@pytest.mark.parametrize(("gap", "passes"), [(30, True), (29, False)])
def test_a_mouse_needs_a_30_px_gap(gap, passes):
    arena = Arena(floor() + ground(300, FLOOR_TOP - gap - 5, 100, 10)).hold(run=1).run(120)
    assert (arena.me().x > 350) == passes


def test_a_trampoline_throws_a_mouse_higher_than_it_fell():
    assert height_reached(Arena(floor(Type.TRAMPOLINE), start=(100, STANDING - 50)).track(60)) > 65


def test_lava_hurls_a_mouse_off_the_map():
    arena = Arena(floor(Type.LAVA), start=(100, 300)).run(60)
    assert (arena.me().status, arena.me().y < -600) == ("dead", True)


def test_a_carrier_barely_walks_on_chocolate():
    free, laden = (
        Arena(floor(Type.CHOCOLATE), i).run(5).hold(run=1).run(60).me().x - 100
        for i in ("", CARRYING)
    )
    assert free > 150
    assert laden < 20


def test_a_mouse_floats_and_a_carrier_sinks_and_cannot_jump():
    pool = floor() + ground(100, 275, 200, 150, Type.WATER)
    assert Arena(pool, start=(100, 220)).run(200).me().y == pytest.approx(200, abs=15)
    carrier = Arena(pool, cheese(100, 220), start=(100, 220)).run(120).hold(jump=True)
    assert height_reached(carrier.track(20)) < 1


def test_water_acts_within_its_own_unturned_edges():
    turned = ground(100, 100, 40, 200, Type.WATER, "0,0,0,0,90")
    grounds = floor() + turned + ground(500, 300, 99, 99, Type.WATER)
    afloat = [Arena(grounds, start=(x, 100)).run(60).me().y < 200 for x in (79, 81, 119, 121)]
    assert afloat == [False, True, True, False]


def test_a_cobweb_holds_a_mouse_until_it_vanishes():
    arena = Arena(floor() + ground(100, 200, 100, 100, Type.COBWEB, v=4000), start=(100, 100))
    assert 150 < arena.run(110).me().y < 175
    assert arena.run(90).me().y == pytest.approx(STANDING, abs=1)


def test_acid_kills_on_contact():
    arena = Arena(floor() + ground(200, 340, 20, 20, Type.ACID)).run(10)
    assert arena.me().status == "playing"
    assert [kill.weapon for kill in arena.hold(run=1).run(40).posted(Kill)] == ["acid"]


@pytest.mark.parametrize(
    ("settings", "drop", "status"),
    [('aie=""', 80, "playing"), ('aie=""', 90, "dead"), ("", 300, "playing")],
)
def test_a_hard_landing_kills_where_the_map_says_so(settings, drop, status):
    assert Arena(settings=settings, start=(100, STANDING - drop)).run(60).me().status == status


def test_wind_and_gravity_are_accelerations():
    me = Arena("", settings='G="2,-3"').run(30).me()
    assert (me.vx, me.vy) == pytest.approx((2, -3), abs=0.01)


@pytest.mark.parametrize(
    ("attributes", "holds_mouse", "holds_box"),
    [
        ({}, True, True),
        ({"c": 2}, False, True),
        ({"c": 3}, True, False),
        ({"c": 4}, False, False),
        ({"kind": 8}, False, True),
    ],
)
def test_what_a_ground_stops(attributes, holds_mouse, holds_box):
    arena = Arena(floor(**attributes), objects=thing(Code.SMALL_BOX, 300, STANDING)).run(15)
    assert (arena.me().y < 340, arena.seen(Code.SMALL_BOX)[0].y < 340) == (holds_mouse, holds_box)


def test_a_ground_vanishes_on_time():
    arena = Arena(floor(v=1000))
    assert len(arena.run(29).seen(GROUND)) == 1
    assert not arena.run(1).seen(GROUND)
    assert arena.run(60).me().status == "dead"


@pytest.mark.parametrize(("settings", "is_pushed"), [("", False), ('C=""', True)])
def test_mice_bump_only_where_the_map_says_so(settings, is_pushed):
    arena = Arena(settings=f'{settings} DS="m;100,335,200,335"', start=None, players=2)
    assert (arena.hold(1, run=1).run(60).me(2).x > 220) == is_pushed


def test_soulmates_are_tied_until_one_leaves():
    arena = Arena(settings='A=""', players=4)
    ties = {mouse.id: mouse.tied_to for mouse in arena.seen() if mouse.tied_to}
    one, other = ties
    assert ties == {one: other, other: one}
    assert 1 not in ties
    assert arena.hold(one, run=1).run(90).me(other).x > 200
    arena.round.leave(one)
    assert not any(mouse.tied_to for mouse in arena.run(1).seen())


@pytest.mark.parametrize(("settings", "cheeses"), [("", 1), ('dodue=""', 3)])
def test_several_cheeses_only_where_the_map_says_so(settings, cheeses):
    arena = Arena(items="".join(map(cheese, (150, 200, 250, 280))), settings=settings)
    assert arena.hold(run=1).run(70).me().cheeses == cheeses
