"""Each of `expert`'s skills, in a small arena. Its strength is in tests/benchmarks/strength.py."""

from collections import deque
from itertools import groupby
from statistics import median

import pytest

from tests.benchmarks.sparring import styles
from tests.games.xtux.stage import write_map
from tuxarena.bots import Bot, ChooseWeapon, Input
from tuxarena.bots.loading import BotSpec
from tuxarena.bots.xtux import BUILT_IN
from tuxarena.bots.xtux.expert import Expert
from tuxarena.lockstep import play

FIELD = ["." * 16] * 9


class Post(Bot):
    def act(self, view):
        return None


class Turret(Bot):
    """Stands still, and fires its last gun."""

    def act(self, view):
        yield ChooseWeapon(view.me.weapons[-1].name)
        if enemy := view.enemies.in_sight().nearest():
            yield Input(heading=view.aim_at(enemy), fire=True)


def arena(folder, rows, *entities):
    """With the bundled guns and items."""
    path = write_map(folder, rows, entities=entities)
    (folder / "entities").unlink()
    (folder / "weapons").unlink()
    return path


def duel(folder, rows, mine, theirs, other, ticks, *items, bot=Expert):
    """Every view that it had. Each side is a place to start, and the items that lie there."""
    views = []

    class Watched(bot):
        def act(self, view):
            views.append(view)
            return super().act(view)

    marks = [f"RED_SPAWN {mine[0]} 0 0", f"BLUE_SPAWN {theirs[0]} 0 0"]
    marks += [f"{item} {place} 0 0" for place, *own in (mine, theirs) for item in own]
    path = arena(folder, rows, *marks, *items)
    assert not play([Watched, other], map=path, gametype="teams", ticks=ticks).failed
    return views


def delayed(ticks):
    class Delayed(Expert):
        def on_level(self, level):
            super().on_level(level)
            self.on_the_way = deque([[]] * ticks)

        def act(self, view):
            self.on_the_way.append(super().act(view))
            return self.on_the_way.popleft()

    return Delayed


def test_hard_is_still_the_one_that_plays_where_none_is_named():
    assert BotSpec("bot").load("xtux") is BUILT_IN["hard"]
    assert BotSpec.parse("expert").load("xtux") is Expert


def test_it_dodges_what_is_thrown_across_water(tmp_path):
    rows = ["...~~~~..."] * 7
    views = duel(tmp_path, rows, ["100 200"], ["460 200"], Turret, 140)
    assert len({shot.id for view in views for shot in view.projectiles}) > 5
    assert {view.me.health for view in views} == {100}


def test_it_opens_with_its_heaviest_gun_and_finishes_with_its_quickest(tmp_path):
    mine = "100 200", "HARPOON_PICKUP", "RIVETER_PICKUP"
    views = duel(tmp_path, FIELD, mine, ["500 200"], Post, 90)
    in_hand = [gun for gun, _ in groupby(view.me.weapon.name for view in views)]
    assert in_hand == ["SNOWBALL", "HARPOON", "RIVETER"]
    assert views[-1].me.frags >= 1


def test_it_keeps_out_of_the_reach_of_a_shorter_gun(tmp_path):
    mine, theirs = ("100 260", "RIVETER_PICKUP"), ("700 260", "AURORA_PICKUP")
    views = duel(tmp_path, FIELD, mine, theirs, Turret, 150)
    assert views[-1].me.frags >= 1
    assert {view.me.health for view in views if not view.me.frags} == {100}


def test_it_closes_in_with_a_short_gun(tmp_path):
    views = duel(tmp_path, FIELD, ("64 260", "SCATTERGUN_PICKUP"), ("640 260", "SHIELD"), Post, 210)
    last = [view for view in views if not view.me.frags][-1]
    assert last is not views[-1]
    assert last.distance_to(last.enemies[0]) < 250


def test_it_shoots_torpedoes_down(tmp_path):
    rows, theirs = ["..~~~~~~..."] * 3, ("560 64", "TORPEDO_PICKUP")
    views = duel(tmp_path, rows, ("0 64", "RIVETER_PICKUP"), theirs, Turret, 90)
    assert any(view.projectiles.named("TORPEDO") for view in views)
    assert views[-1].me.health == 100


def test_it_leaves_a_losing_fight_to_heal_behind_a_wall(tmp_path):
    rows = ["......~~~...", "...#..~~~..."] + ["...#..~~~..."] * 3 + ["......~~~..."]
    theirs = "640 64", "RIVETER_PICKUP"
    views = duel(tmp_path, rows, ["300 64"], theirs, Turret, 120, "HAMPER 64 200 0 0")
    assert 0 < min(view.me.health for view in views) < 100
    assert views[-1].me.health == 100


def test_it_is_back_at_a_powerup_when_that_returns(tmp_path):
    views = []

    class Watched(Expert):
        ticks_per_act = 3

        def act(self, view):
            views.append(view)
            return super().act(view)

    path = arena(tmp_path, ["." * 40] * 2, "SPAWN 64 0 0 0", "SHIELD 64 0 0 0", "SHIELD 150 0 0 0")
    play([Watched], map=path, mode="HOLYWAR", ticks=48 * 30)
    assert max(view.me.x for view in views) > 1000
    assert "RESISTANCE" not in views[44 * 10].me.powerups
    assert "RESISTANCE" in views[-1].me.powerups


@pytest.mark.parametrize("ticks", [0, 5])
def test_it_measures_its_delay_and_still_hits(tmp_path, ticks):
    measured = []

    class Measured(delayed(ticks)):
        def act(self, view):
            measured.append(self._delay.ticks)
            return super().act(view)

    mine = "100 260", "RIVETER_PICKUP"
    views = duel(tmp_path, FIELD, mine, ["700 260"], "normal", 150, bot=Measured)
    assert median(measured) == ticks
    assert views[-1].me.frags >= 1


def test_it_opens_a_door_and_kills_its_way_to_the_exit(tmp_path):
    events = "TRIGGER s y y y y d n 1", "DOOR d n y y n KEY=1", "ENDLEVEL e y y y y stage.map"
    rows, entities = (".....#....", "..s..d...e"), ["SPAWN 0 0 64 0", "FRAIL 450 64 0 0"]
    path = write_map(tmp_path, rows, entities=entities, events=events)
    report = play([Expert], map=path, mode="SAVETHEWORLD", ticks=900)
    assert (report.finished, report.score_of(0).kills) == (True, 1)


def test_the_sparring_bots_play():
    bots = [styles.Rusher, styles.Sniper, styles.Camper, styles.Hog, styles.AllRounder]
    report = play(bots, map="thin_ice.map", mode="HOLYWAR", ticks=240)
    assert report.failed == ()
    assert any(score.kills for score in report.scores)
