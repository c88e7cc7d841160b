"""No legal map makes a tick costly. Work and entities are counted, and nothing is timed."""

from random import Random

import pytest

from tests import heavy
from tests.games.xtux.cast import KINDS
from tests.games.xtux.stage import RIGHT, Stage
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.games.xtux import frames, items, launches, spatial, work, world
from tuxarena.games.xtux.entities import TOP_SPEED
from tuxarena.protocol.messages import Notice
from tuxarena.protocol.xtux import EffectType
from tuxarena.rules.xtux import spots
from tuxarena.rules.xtux.terrain import Terrain

SMALLER = {
    heavy.spray: {},
    heavy.mines: {},
    heavy.breeders: {},
    heavy.placed_mines: {"count": 2000},
    heavy.horde: {"count": 2000},
    heavy.firing_squad: {"count": 2000},
    heavy.powder: {"count": 2000},
    heavy.hoard: {"count": 2000},
    heavy.bombs: {"count": 2000, "side": 64},
    heavy.giants: {"count": 300, "side": 128},
    heavy.darts: {"side": 128},
    heavy.switches: {"count": 50},
    heavy.bedrock: {"side": 128},
}
MOST_IN_A_TICK = 100_000


def staged(path):
    return Stage(path, "SAVETHEWORLD", friendly_fire=False)


def work_of_a_tick(play):
    before = play.world.work.done
    play.run(1)
    return play.world.work.done - before


def shots_of(play, actor):
    return [each for each in play.all("DISC") if each.owner is actor.avatar]


@pytest.mark.parametrize("build", SMALLER, ids=lambda build: build.__name__)
def test_a_tick_does_a_bounded_amount_of_work(tmp_path, build):
    play = staged(build(tmp_path, **SMALLER[build]))
    for number in range(4):
        play.join(f"p{number}").hold(RIGHT, heading=64 * number, fire=True)
    assert 0 < max(work_of_a_tick(play) for _ in range(5)) < MOST_IN_A_TICK


def test_projectiles_of_many_owners_in_one_spot_cost_no_more_each_than_a_few(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "STAGE_WORK", 10**9)

    def each_of(count):
        play = staged(heavy.placed_mines(tmp_path, count))
        for shot in play.all("THING"):
            shot.mind = None
        return work_of_a_tick(play) / count

    assert each_of(800) <= 1.1 * each_of(100)


def test_one_shooter_cannot_use_up_the_projectiles_of_the_others(tmp_path):
    play = staged(heavy.mines(tmp_path))
    actors = [play.join(name) for name in ("ann", "bo", "cy")]
    for actor in actors:
        actor.hold(fire=True, ticks=6)
    assert [len(shots_of(play, actor)) for actor in actors] == [
        launches.MAX_FOR_A_SHOOTER,
        launches.MAX_LAUNCHED - launches.MAX_FOR_A_SHOOTER,
        launches.KEPT_FOR_A_PLAYER,
    ]


def test_shots_that_never_land_give_way_to_new_ones(tmp_path):
    play = staged(heavy.mines(tmp_path))
    ann = play.join()
    ann.shoot()
    old = set(shots_of(play, ann))
    play.world.clock.now = play.world.clock.after(launches.STALE_MS)
    ann.shoot()
    assert len(shots_of(play, ann)) == len(old) == launches.MAX_FOR_A_SHOOTER
    assert old.isdisjoint(shots_of(play, ann))


def test_a_shot_among_many_still_hits(tmp_path):
    play = staged(heavy.xtux(tmp_path, [(900, 384)], KINDS["DUMMY"], f"{heavy.DISCS}, damage 1"))
    play.join().shoot(wait=30)
    assert play.only("THING").health < 950


@pytest.mark.parametrize(
    ("count", "sleeps"), [(world.MAX_AWAKE, False), (world.MAX_AWAKE + 1, True)]
)
def test_far_monsters_sleep_only_on_a_level_with_very_many(tmp_path, count, sleeps):
    play = staged(heavy.xtux(tmp_path, [(5000, 5000)] * count, KINDS["BITER"], side=100))
    ann = play.join()
    play.run(8)
    moved = [(each.x, each.y) != (5000, 5000) for each in play.all("THING")]
    assert not any(moved) if sleeps else all(moved)
    ann.put(4500, 4500)
    play.run(30)
    assert all((each.x, each.y) != (5000, 5000) for each in play.all("THING"))


def test_a_player_keeps_full_pace_in_a_horde(tmp_path):
    def walked(count):
        play = staged(heavy.horde(tmp_path, count))
        ann = play.join()
        ann.hold(RIGHT, 6)
        return ann.me.x

    assert walked(2000) == walked(0) > heavy.START[0]


def test_searches_of_a_heap_give_a_few_at_a_time_and_miss_nobody(tmp_path):
    everything = staged(heavy.horde(tmp_path, 1000)).world.everything
    found = [everything.near(*heavy.START, 50) for _ in range(30)]
    assert max(map(len, found)) <= spatial.MAX_FOUND
    assert len(set().union(*found)) == 1000


def test_a_remembered_search_finds_each_item_in_reach_as_things_come_move_and_go(tmp_path):
    play = staged(heavy.hoard(tmp_path, 20))
    play.join("taker")
    level, rng = play.world, Random(1)
    taker, lying = next(iter(level.avatars.values())), level.by_class[EntityClass.ITEM]
    things, touched = list(lying.members.values()), 0
    for _ in range(2000):
        body = rng.choice([taker, *things] if rng.random() < 0.3 else [taker])
        if body is not taker and rng.random() < 0.3:
            (level.remove if body.on_map else level.add)(body)
        elif body.on_map:
            body.x, body.y = rng.uniform(-100, 400), rng.uniform(-100, 400)
            level.refile(body)
        in_reach = {each for each in lying.members.values() if taker.touches(each)}
        assert in_reach <= set(lying.in_reach_of(taker)) <= set(lying.members.values())
        touched += len(in_reach)
    assert touched > 100


def test_the_players_share_the_rows_of_a_crowd_and_see_each_other(tmp_path):
    play = staged(heavy.horde(tmp_path, 2000))
    actors = [play.join(f"p{number}") for number in range(8)]
    assert len(actors[0].sees("HERO")) == 7
    assert len(actors[0].sees("THING")) == frames.ROWS_IN_A_CROWD // 8


def test_notices_are_few_and_short(tmp_path):
    play = staged(heavy.hoard(tmp_path, 200))
    ann = play.join()
    play.run(1)
    texts = [notice.text for notice in ann.news(Notice) if notice.kind == "game"]
    assert (len(texts), max(map(len, texts))) == (world.MAX_NEWS + 1, world.LONGEST_NEWS)


def test_items_that_are_all_due_at_once_return_over_several_ticks(tmp_path):
    play = staged(heavy.hoard(tmp_path, items.MAX_RESTOCKED + 5))
    taken = play.world.restocking[1] = play.all("THING")
    for item in taken:
        play.world.remove(item)
    assert play.until(lambda: len(play.all("THING")) == len(taken)) == 2


def test_nobody_walks_faster_than_the_top_speed(tmp_path):
    ann = staged(heavy.xtux(tmp_path, hero=f"{heavy.HERO}, speed 999999, accel 999999")).join()
    ann.hold(RIGHT, 1)
    assert (ann.me.speed, ann.me.x) == pytest.approx((TOP_SPEED, heavy.START[0] + TOP_SPEED / 30))


def test_a_vast_blast_is_seen_from_afar_and_in_its_order(tmp_path):
    effects = staged(heavy.xtux(tmp_path, side=200)).world.effects
    effects.add(EffectType.BLAST, (0, 0), detail=10**6)
    effects.add(EffectType.PUFF, (9100, 9100))
    assert [each.id for each in effects.within((9000, 9000, 10280, 9768))] == [1, 2]


def test_open_ground_far_from_a_spawn_point_is_found_cheaply(tmp_path):
    play = staged(heavy.bedrock(tmp_path, 200))
    avatar = play.join().avatar
    assert not play.world.tiles.blocks(avatar.kind, avatar.x, avatar.y)
    assert play.world.work.done < 2 * work.ACTION_WORK


def test_the_search_for_a_spot_gives_up_where_nothing_fits(tmp_path):
    giant = staged(heavy.giants(tmp_path, 0, 128)).world.arena.kinds["THING"]
    search = Terrain.from_digits(["0" * 200, "3" * 200] * 100).search(giant, 2)
    assert search.nearest(5000, 5000) is None
    assert search.work < 3 * spots.MAX_WORK
