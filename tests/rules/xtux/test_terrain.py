from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuxarena.formats.xtux.kinds import Kind
from tuxarena.rules.xtux.geometry import bearing, direction, view_around
from tuxarena.rules.xtux.sight import in_line_of_fire, ray_length
from tuxarena.rules.xtux.terrain import Terrain

TUX = Kind("TUX", width=54, height=62)


def test_bearings_are_exact():
    assert [bearing(*each) for each in ((0, -50), (50, 0), (3, 3), (-400, 0))] == [0, 64, 96, 192]
    assert [round(bearing(*direction(each)), 4) for each in range(256)] == list(range(256))


@given(
    rows=st.lists(st.text("003", min_size=4, max_size=4), min_size=4, max_size=4),
    at=st.tuples(st.integers(0, 200), st.integers(0, 190)),
)
def test_the_free_spot_is_free_and_no_other_is_nearer(rows, at):
    terrain = Terrain.from_digits(rows)
    spot = terrain.free_spot(TUX, *at)
    grid = [(x, y) for x in range(0, 256, 8) for y in range(0, 256, 8)]
    free = [each for each in grid if not terrain.blocks(TUX, *each)]
    assert (spot is None) == (not free)
    if spot:
        assert not terrain.blocks(TUX, *spot)
        assert dist(spot, at) <= min(dist(each, at) for each in free)


def test_a_place_far_off_the_map_has_a_free_spot_on_it():
    assert Terrain.from_digits(["00", "00"]).free_spot(TUX, 10**9, -(10**9)) == (73, 0)


@pytest.mark.parametrize(
    ("y", "length"),
    [(10, 118), (60, 118), (64 + 30, 118), (64 + 40, 310), (128 + 30, 310), (192 + 60, 118)],
)
def test_only_the_top_of_a_walls_last_tile_stops_a_ray(y, length):
    terrain = Terrain.from_digits(["00300", "00300", "01200", "00300"])
    assert ray_length(terrain, (10, y), (1, 0)) == length


def test_a_ray_from_below_ends_at_the_wall_face_and_one_along_a_corner_does_not_slip_through():
    assert ray_length(Terrain.from_digits(["3", "0"]), (30, 100), (0, -1)) == 64
    assert not in_line_of_fire(Terrain.from_digits(["03", "30", "30"]), (32, 32), (96, 96.5))


def test_the_view_stops_at_the_edges_of_the_map():
    assert view_around(3000, 3000, 100, 100) == (2360, 2616, 3640, 3384)
    assert view_around(10, 6390, 100, 100) == (0, 5632, 1280, 6400)
    assert view_around(300, 300, 5, 5) == (0, 0, 1280, 768)
