import asyncio
import json
import textwrap
from collections import deque
from contextlib import closing
from functools import cache

import pytest

from tests.games.mice.arena import cheese, floor, ground, hole, thing, xml
from tests.running import ROOT, serving, tuxarena, tuxarena_here
from tests.tactics import local_match_on
from tuxarena.bots import mice
from tuxarena.bots.live import connect
from tuxarena.bots.mice import Bot, Code, Input, Pilot, Runner, Summon
from tuxarena.lockstep import play

pytestmark = pytest.mark.slow

NEED_A_SHAMAN = ("the_gap", "high_shelf")
OWN_MAPS = sorted(path.stem for path in (ROOT / "data/mice").glob("*.xml"))


def points(report):
    return [report.score_of(place).score for place in range(len(report.players))]


@pytest.mark.parametrize("map", [name for name in OWN_MAPS if name not in NEED_A_SHAMAN])
def test_the_runner_alone_wins_each_of_our_maps(map):
    assert points(play(["runner"], map=map)) == [16]


@pytest.mark.parametrize("map", NEED_A_SHAMAN)
def test_with_no_way_home_the_runner_stays_alive(map):
    report = play(["runner"], map=map, ticks=1200)
    assert (points(report), report.finished) == ([0], False)


def test_with_no_shaman_to_wait_for_the_runner_pushes_through(tmp_path):
    tunnel = floor() + ground(300, 0, 400, 600, 1) + ground(0, 0, 200, 700, 1)
    plug = ground(300, 326, 48, 48, 1, "1,10,0.3,0,0,1,2")
    (tmp_path / "map.xml").write_text(xml(tunnel + plug, cheese(460) + hole(150), start=(200, 335)))
    report = play(["runner"], map=tmp_path / "map.xml")
    assert (points(report), report.ticks > 40 * 30) == ([16], True)


@pytest.fixture
def real_maps_that_need_no_shaman(corpus):
    rows = [line.split("|") for line in (corpus / "mice/SOURCES.md").read_text().splitlines()]
    solved = [
        row[1].strip() for row in rows if len(row) == 7 and row[5].strip() in ("walk", "jump")
    ]
    assert len(solved) == 3
    return [corpus / "mice" / name for name in solved]


def test_the_runner_alone_wins_the_real_maps_that_need_no_shaman(real_maps_that_need_no_shaman):
    for map in real_maps_that_need_no_shaman:
        assert points(play(["runner"], map=map)) == [16], map.name


@cache
def ticks_to_get_home(map, ticks_late):
    """For a runner whose keys take so long to arrive. None if it never does."""
    with closing(local_match_on(map)) as local:
        seat, runner, on_the_way = local.join("runner"), Runner(), deque([None] * ticks_late)
        while local.match.result is None:
            local.step()
            on_the_way.append(runner.act(seat.updated_feed().view()))
            if keys := on_the_way.popleft():
                seat.send(keys)
        return local.match.tick if local.match.result.winner else None


@pytest.mark.parametrize("ticks_late", [1, 3])
@pytest.mark.parametrize("map", ["first_steps", "springboard"])
def test_keys_that_arrive_late_cost_the_runner_hardly_any_time(map, ticks_late):
    assert ticks_to_get_home(map, ticks_late) <= ticks_to_get_home(map, 0) + 10


@pytest.mark.parametrize(("map", "ticks_late"), [("chimney", 1), ("tailwind", 4)])
def test_late_keys_climb_a_wall_and_jump_in_the_wind(map, ticks_late):
    assert ticks_to_get_home(map, ticks_late)


def test_keys_a_tick_late_win_the_real_maps_too(real_maps_that_need_no_shaman):
    for map in real_maps_that_need_no_shaman:
        assert ticks_to_get_home(map, 1), map.name


def test_a_bot_may_copy_the_pilots_keys_into_an_input_of_its_own():
    class Copyist(Runner):
        def act(self, view):
            keys = self.pilot.steer(view)
            return Input(run=keys.run, jump=keys.jump)

    copied, own = (play([bot], map="stepping_stones") for bot in (Copyist, Runner))
    assert (points(copied), copied.ticks) == ([16], own.ticks)


def test_as_the_shaman_the_runner_bridges_a_gap():
    shaman, *others = points(play(["runner"] * 3, map="the_gap"))
    assert (shaman, sorted(others)) == (2, [14, 16])


def test_a_balloon_reaches_the_high_shelf():
    class Balloonist(Bot):
        def __init__(self):
            self.pilot, self.is_aloft = Pilot(), False

        def act(self, view):
            me = view.me
            if self.is_aloft or me.y < 120:
                self.is_aloft = True
                return self.pilot.steer(view)
            if me.x < 590:
                return Input(run=1, jump=me.x < 500)
            is_still = me.y > 340 and abs(me.vx) + abs(me.vy) < 0.01 and me.summoning is None
            if is_still and Code.BALLOON not in [each.code for each in view.objects]:
                return Summon(Code.BALLOON, me.x, me.y - 10)
            return None

    class Onlooker(Bot):
        def act(self, view):
            self.__class__.carriers = [mouse.name for mouse in view.mice if mouse.has_cheese]

    play([Balloonist, Onlooker], map="high_shelf", ticks=800)
    assert Onlooker.carriers == ["Balloonist"]


def test_a_view_has_everything_where_it_is_now(tmp_path):
    views = []

    class Watcher(Bot):
        def act(self, view):
            views.append(view)

    grounds = floor() + ground(400, 100, 20, 20, p="1,0,0,0") + ground(600, 100, 20, 20, v=100)
    items = cheese(700) + cheese(300) + hole(50)
    (tmp_path / "map.xml").write_text(xml(grounds, items, thing(1, 200, 335, "0,1")))
    play([Watcher, Watcher], map=tmp_path / "map.xml", ticks=200)
    first, last = views[0], views[-1]
    assert (first.in_play, last.in_play) == (False, True)
    assert [(each.x, each.y) for each in last.grounds] == [(400, 375), (400, 340)]
    assert [(each.code, each.x, each.ghost) for each in last.objects] == [
        (Code.SMALL_BOX, 200, True)
    ]
    assert [(each.name, each.is_shaman) for each in last.mice] == [("Watcher", True)]
    assert (last.goal, last.holes) == ((300, 335), [(50, 335)])


def test_the_bot_of_the_modules_docstring_is_decided_recorded_and_verified(tmp_path):
    bot, recording = tmp_path / "hopper.py", tmp_path / "round.tuxrec"
    bot.write_text(textwrap.dedent(mice.__doc__.split("\n", 1)[1]))
    done = tuxarena("match", "--map", "first_steps", "--bot", bot, "--record", recording, "--json")
    report = json.loads(done.stdout)
    assert (report["finished"], report["scores"]) == (
        True,
        [{"id": 1, "name": report["winner"], "score": 16}],
    )
    assert tuxarena_here("replay", recording, "--verify").returncode == 0


async def test_a_scripted_shaman_bridges_a_gap_over_real_sockets(tmp_path):
    banks = ground(100, 375, 200, 50) + ground(540, 375, 200, 50)
    items = '<DC X="190" Y="335"/>' + cheese(470) + hole(520)
    (tmp_path / "gap.xml").write_text(
        xml(banks, items, settings='shaman_tools="67"', start=(150, 335))
    )

    async def build(client):
        async for view in client.views():
            if view.in_play and view.me.shaman:
                return client.send(Summon(Code.HUGE_PLANK, 309, 340))
        return None

    async def cross(client):
        async for view in client.views():
            if any(each.y > 343 for each in view.objects):
                client.send(Input(run=1, jump=view.me.x < 170))
            if view.me.status != "playing":
                return view.me.status
        return None

    with serving("--map", tmp_path / "gap.xml", "--min-players", 2) as server:
        async with connect(server.url, "shaman") as shaman, connect(server.url, "mouse") as mouse:
            _, status = await asyncio.wait_for(asyncio.gather(build(shaman), cross(mouse)), 90)
    assert status == "home"
