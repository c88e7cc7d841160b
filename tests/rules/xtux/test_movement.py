"""The figures here were measured in XTux."""

from dataclasses import replace
from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.rules.xtux.geometry import bearing, direction, turn_between
from tuxarena.rules.xtux.movement import Body, move
from tuxarena.rules.xtux.terrain import Terrain

TUX = Kind("TUX", width=54, height=62, speed=160, accel=200)
OPEN = Terrain.from_digits(["0" * 60] * 60)


def travel(body, push, ticks, terrain=OPEN, rate=30):
    x, y = body.x, body.y
    for _ in range(ticks):
        move(body, *push, terrain, 1 / rate)
    return body.x - x, body.y - y


@pytest.mark.parametrize(
    ("speed", "accel", "px"),
    [(160, 200, 160), (160, 150, 159.11), (150, 125, 148.61), (220, 240, 220)],
)
@pytest.mark.parametrize("heading", [0, 8, 32, 64, 100, 128, 192])
def test_a_second_from_rest_goes_as_far_on_any_heading_and_straight(speed, accel, px, heading):
    body = Body(replace(TUX, speed=speed, accel=accel), 1000, 1000)
    dx, dy = travel(body, direction(heading), 30)
    assert hypot(dx, dy) == approx(px, abs=0.005)
    assert turn_between(bearing(dx, dy), heading) == approx(0, abs=1e-4)


def test_the_first_tick_is_at_full_speed():
    assert travel(Body(TUX, 1000, 1000), (1, 0), 1) == (approx(5.333, abs=0.001), 0)


def test_two_keys_are_no_faster_than_one_and_half_a_push_is_half_as_fast():
    assert hypot(*travel(Body(TUX, 1000, 1000), (1, -1), 30)) == approx(160)
    assert travel(Body(TUX, 1000, 1000), (0.5, 0), 30) == (approx(80), 0)


@pytest.mark.parametrize(("rate", "px"), [(30, 23.79), (60, 24.28)])
def test_a_released_body_slides_to_rest(rate, px):
    assert travel(Body(TUX, 1000, 1000, 160), (0, 0), rate, rate=rate)[0] == approx(px, abs=0.005)


def test_the_slide_ends_in_the_fourteenth_tick():
    body = Body(TUX, 1000, 1000, 160)
    travel(body, (0, 0), 13)
    assert body.vx > 0
    travel(body, (0, 0), 1)
    assert body.vx == 0


@pytest.mark.parametrize("rate", [30, 60, 120, 1000])
def test_speed_and_acceleration_do_not_depend_on_the_tick_rate(rate):
    body = Body(replace(TUX, accel=20), 1000, 1000)
    travel(body, (1, 0), rate, rate=rate)
    assert body.vx == approx(100, abs=1)
    assert travel(Body(TUX, 0, 0, 160), (1, 0), rate, rate=rate)[0] == approx(160)


@pytest.mark.parametrize(
    ("start", "push", "stop"),
    [
        ((2400, 500), (1, 0), (2505, 500)),
        ((2700, 500), (-1, 0), (2624, 500)),
        ((500, 200), (0, 1), (500, 257)),
        ((500, 400), (0, -1), (500, 346)),
        ((50, 50), (-1, -1), (0, 0)),
        ((3700, 3700), (1, 1), (3785, 3777)),
    ],
)
def test_walls_and_edges_stop_the_ground_box(start, push, stop):
    terrain = Terrain.from_digits(
        "3" * 60 if row == 5 else "0" * 40 + "3" + "0" * 19 for row in range(60)
    )
    body = Body(TUX, *start)
    travel(body, push, 60, terrain)
    assert (body.x, body.y, body.vx, body.vy) == (*stop, 0, 0)


def test_a_body_slides_along_a_wall():
    dx, dy = travel(Body(TUX, 0, 1000), (-1, 1), 30)
    assert dx == 0
    assert dy > 130


@pytest.mark.parametrize("tile", Clip)
@pytest.mark.parametrize("level", [Clip.AICLIP, Clip.GROUNDCLIP, Clip.ALLCLIP])
def test_a_tile_stops_those_whose_level_is_no_higher(tile, level):
    body = Body(replace(TUX, cliplevel=level), 0, 0)
    travel(body, (1, 0), 60, Terrain.from_digits([f"0{tile:d}00"]))
    assert (body.x == 9) == (tile >= level)


@given(
    speed=st.integers(1, 10**6),
    rate=st.sampled_from([1, 7, 30, 240]),
    size=st.tuples(st.integers(0, 150), st.integers(0, 150)),
    headings=st.lists(st.floats(0, 256), min_size=1, max_size=20),
)
def test_nothing_tunnels_at_any_speed_or_tick_rate(speed, rate, size, headings):
    room = ["0000000", "0033300", *["0300030"] * 3, "0033300", "0000000"]
    terrain = Terrain.from_digits(room)
    kind = replace(TUX, width=size[0], height=size[1], speed=speed, accel=speed + 20)
    body = Body(kind, 130, 130)
    for heading in headings:
        travel(body, direction(heading), 3, terrain, rate)
        assert not terrain.blocks(kind, body.x, body.y)
        assert 128 <= body.x < 320
        assert 128 <= body.y + body.height < 320


def test_a_body_can_leave_a_door_that_shut_on_it_but_not_go_back():
    terrain, body = Terrain.from_digits(["0000"]), Body(TUX, 66, 0)
    terrain.set_door([(1, 0)], exclusive=False, shut=True)
    travel(body, (1, 0), 20, terrain)
    travel(body, (-1, 0), 40, terrain)
    assert body.x == 128


def test_a_body_placed_with_its_head_above_the_map_does_not_jump():
    assert travel(Body(TUX, 0, -30), (0, 1), 1)[1] == approx(5.333, abs=0.001)
    assert travel(Body(TUX, 0, -30), (0, -1), 9)[1] == 0
