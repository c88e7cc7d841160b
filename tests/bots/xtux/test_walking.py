"""Path finding, tried by walking on the real rules."""

from collections import deque
from math import dist, inf
from random import Random

import pytest
from msgspec.structs import replace

from tests.games.xtux import cast
from tests.games.xtux.stage import write_map
from tuxarena.bots import Input
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.views.xtux import paths
from tuxarena.views.xtux.board import cell_at, centre_of

BUILDS = {"SNUG": (63, 62), "WIDE": (90, 62), "HUGE": (100, 180)}
SWITCH_AND_DOOR = ("TRIGGER s y y y y d n 1", "DOOR d n y y n KEY=1")


class Walker:
    def __init__(self, path, character, lag_ticks):
        self.local = LocalMatch(
            MatchOptions((str(path),), "SAVETHEWORLD").level_cache(), MatchSetup()
        )
        self.seat = self.local.join("walker", character)
        self.on_the_wire = deque([(0, 0)] * lag_ticks)
        self.local.step()

    @property
    def view(self):
        return self.seat.updated_feed().view()

    def push(self, move):
        self.on_the_wire.append(move)
        self.seat.send(Input(move=self.on_the_wire.popleft()))
        self.local.step()

    def walk(self, place, until=None, limit=900):
        """The number of ticks that it took."""
        for ticks in range(limit):
            view = self.view
            if until(view) if until else dist(view.me.feet, place) < 40:
                return ticks
            self.push(view.walk_to(place))
        raise AssertionError(f"it got no farther than {self.view.me.feet}")


@pytest.fixture
def walker(tmp_path, monkeypatch):
    """Starts on the top-left tile."""
    for name, (width, height) in BUILDS.items():
        build = f"{cast.PERSON}, width {width}, height {height}, speed 160, accel 200"
        monkeypatch.setitem(cast.KINDS, name, build)

    def start(*rows, character="HERO", lag_ticks=0, **rest):
        path = write_map(tmp_path, rows, entities=["SPAWN 0 0 64 0"], **rest)
        return Walker(path, character, lag_ticks)

    return start


def maze(rng, cells=5):
    """Corridors one tile wide, all of them joined."""
    size = 2 * cells - 1
    tiles = [[rng.choice("#~") for _ in range(size)] for _ in range(size)]

    def dig(x, y):
        tiles[y][x] = "."
        for dx, dy in rng.sample([(1, 0), (-1, 0), (0, 1), (0, -1)], 4):
            to_x, to_y = x + 2 * dx, y + 2 * dy
            if 0 <= to_x < size and 0 <= to_y < size and tiles[to_y][to_x] != ".":
                tiles[y + dy][x + dx] = "."
                dig(to_x, to_y)

    dig(0, 0)
    return ["".join(row) for row in tiles]


@pytest.mark.parametrize("lag_ticks", [0, 4])
@pytest.mark.parametrize("character", ["HERO", "OX", "SPRINTER", "SNUG"])
def test_nobody_sticks_on_the_corners_of_a_maze(walker, character, lag_ticks):
    for seed in range(3):
        me, goal = walker(*maze(Random(seed)), character=character, lag_ticks=lag_ticks), (544, 544)
        at_full_speed = me.view.walking_distance(goal) / me.view.me.speed * 30
        assert me.walk(goal) < at_full_speed * 1.5


@pytest.mark.parametrize(("character", "gap"), [("HERO", {1}), ("WIDE", {6, 7}), ("HUGE", {6, 7})])
def test_a_body_takes_the_nearest_gap_that_it_fits(walker, character, gap):
    me = walker(*["........"] * 4, "#.####..", *["........"] * 2, character=character)
    columns = set()

    def arrived(view):
        column, at_row = cell_at(view.me.feet)
        columns.update([column] if at_row == 4 else [])
        return dist(view.me.feet, (96, 400)) < 50

    me.walk((96, 400), arrived)
    assert columns <= gap


def test_where_there_is_no_way_a_walker_stands_still(walker):
    view = walker("..~..", "..#..", "...#.").view
    assert view.can_reach(centre_of((2, 2)))
    for beyond in [centre_of((4, 0)), centre_of((3, 1)), (-500, 9000)]:
        assert (view.walk_to(beyond), view.walking_distance(beyond)) == ((0, 0), inf)
    assert view.can_reach(centre_of((1, 1)))


@pytest.mark.parametrize("solid", ["", "s"])
def test_a_door_bars_the_way_until_its_switch_is_stood_on_or_bumped(walker, solid):
    me = walker("...#..", "...d..", "s..#..", events=SWITCH_AND_DOOR, solid=solid)
    beyond = centre_of((5, 0))
    assert not me.view.can_reach(beyond)
    me.walk(me.view.switches[0], lambda view: view.switches[0].on)
    me.walk(beyond)


def test_a_door_out_of_view_is_worth_a_look_at_first_and_after_its_switch_flips(walker):
    me = walker("." * 30 + "d.", ".s" + "#" * 30, events=SWITCH_AND_DOOR)
    beyond = centre_of((31, 0))
    assert me.walk(beyond, lambda view: not view.can_reach(beyond)) > 100
    me.walk(me.view.switches[0], lambda view: view.switches[0].on)
    me.walk(beyond)


def test_a_teleport_is_taken_when_it_helps_and_avoided_when_it_does_not(walker):
    me = walker("..t..#..", ".....#..", events=["TELEPORT t y y y y 7 1 0 0"])
    me.walk(centre_of((4, 0)))
    me.walk(centre_of((6, 0)))
    assert not me.view.can_reach(centre_of((0, 0)))


@pytest.mark.parametrize("character", ["HERO", "SPRINTER"])
def test_hazards_switches_and_exits_are_not_brushed_in_passing(walker, character):
    events = ["DAMAGE ! y y y y 10", "ENDLEVEL e y y y y stage.map", *SWITCH_AND_DOOR]
    rows = "..!...!..", "!.!.s.e.!", "!...s...!", "!!!!!!!!d"
    me = walker(*rows, events=events, character=character)
    for cell in (8, 0), (0, 0):
        me.walk(centre_of(cell))
        assert (me.view.me.health, me.view.switches[0].on) == (100, False)
    assert len(me.local.levels) == 1


def test_an_event_is_bumped_into_when_its_only_cell_on_the_floor_is_walled_off(walker, tmp_path):
    path = write_map(tmp_path, ["..ss"], entities=["SPAWN 0 0 64 0"], events=SWITCH_AND_DOOR)
    path.write_text(path.read_text().replace("BASE\n....", "BASE\n..#."))
    me = Walker(path, "HERO", 0)
    me.walk(me.view.switches[0], lambda view: view.switches[0].on)


def test_a_hazard_is_crossed_when_there_is_no_other_way(walker):
    me = walker("..!..", events=["DAMAGE ! y y y y 10"])
    me.walk(centre_of((4, 0)))
    assert me.view.me.health < 100


def test_a_resumed_search_gives_the_same_lengths_as_a_fresh_one(walker, monkeypatch):
    monkeypatch.setattr(paths, "MAX_REMEMBERED_SPOTS", 200)
    rng = Random(1)
    rows = ["".join(rng.choices(".#!t", [30, 8, 3, 0.5], k=14)) for _ in range(14)]
    events = ["DAMAGE ! y y y y 1", "TELEPORT t y y y y 12 12 0 0"]
    view = walker(*rows, events=events).view
    resumed = view.board.paths_for(view.me.kind)
    goals = [((rng.randrange(14), rng.randrange(14)),) for _ in range(4)]
    for _ in range(200):
        me = replace(view.me, x=rng.randrange(14) * 64, y=rng.randrange(14) * 64)
        goal, fresh = rng.choice(goals), paths.Paths(resumed.grid)
        assert resumed.length(me, goal) == pytest.approx(fresh.length(me, goal))


def test_exploring_comes_to_every_room_that_has_a_way_in(walker):
    walls, doorways = ".......#......#......#...", ".....................#..."
    rows = [walls] * 3 + [doorways] + [walls] * 8
    me, rooms = walker(*rows), set()
    for _ in range(900):
        me.push(me.view.explore())
        column, row = cell_at(me.view.me.feet)
        rooms.add((column // 7, row // 6))
    assert rooms == {(column, row) for column in range(3) for row in range(2)}
