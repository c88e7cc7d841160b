"""Short trials of the built-in bots. The long ones are in tests/benchmarks/strength.py."""

from itertools import pairwise
from pathlib import Path

import pytest

from tests.games.xtux.stage import write_map
from tests.running import tuxarena_here
from tuxarena import bots
from tuxarena.bots.xtux import BUILT_IN
from tuxarena.formats.files import BUNDLED
from tuxarena.lockstep import play

Hard = BUILT_IN["hard"]
EXIT = "ENDLEVEL e y y y y stage.map"


def watched(ticks, *others, **options):
    """Every view that `hard` had."""
    views = []

    class Watched(Hard):
        def act(self, view):
            views.append(view)
            return super().act(view)

    assert not play([Watched, *others], ticks=ticks, **options).failed
    return views


def finishes(folder, rows, *events, entities=(), **rest):
    path = write_map(folder, rows, entities=["SPAWN 0 0 64 0", *entities], events=events, **rest)
    return play([Hard], map=path, mode="SAVETHEWORLD", ticks=3000).finished


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BUILT_IN)))
def test_each_strength_beats_the_one_below(weaker, stronger):
    report = play([weaker, stronger], mode="HOLYWAR", frag_limit=5)
    assert (report.winner, report.failed) == (stronger, ())


def test_hard_finishes_the_campaign():
    report = play([Hard], seed=1)
    assert report.finished
    assert len(report.levels) == 5


def test_hard_finishes_the_map_that_new_writes(tmp_path):
    assert tuxarena_here("new", tmp_path / "mine").returncode == 0
    (map,) = tmp_path.glob("mine/**/*.map")
    assert play([Hard], map=map, mode="SAVETHEWORLD", ticks=1500).finished


def test_hard_leaves_the_originals_home_by_its_exit(corpus):
    map = corpus / "xtux/data/maps/home.map"
    report = play([Hard], map=map, mode="SAVETHEWORLD", ticks=1200)
    assert report.levels[:2] == ("home.map", "unfinished_sympathy.map")


def test_hard_opens_the_door_of_the_originals_test_map(corpus):
    views = watched(300, map=corpus / "xtux/data/maps/test.map", mode="SAVETHEWORLD")
    assert not views[0].doors[0].open
    assert any(view.doors[0].open for view in views)


def test_it_works_out_a_combination(tmp_path):
    switches = [f"TRIGGER {bit} y y y y d n {2**bit}" for bit in range(8)]
    rows = ".................#.", ".0.1.2.3.4.5.6.7.de"
    assert finishes(tmp_path, rows, *switches, "DOOR d n y y n KEY=42", EXIT)


def test_it_turns_off_a_switch_that_starts_on_and_arms_one_that_is_locked(tmp_path):
    events = (
        "TRIGGER a y y y y b n 1",
        "TRIGGER b n y y y KEY=1 e n 1",
        "TRIGGER c y y y y e y 2",
        "ENDLEVEL e n y y y KEY=1 stage.map",
    )
    assert finishes(tmp_path, (".........", ".b.c.a.e."), *events)


def test_it_tries_another_exit_when_the_nearest_leads_nowhere(tmp_path):
    assert finishes(tmp_path, ["..w.....", ".......e"], "ENDLEVEL w y y y y missing.map", EXIT)


def test_it_hunts_a_quarry_that_is_out_of_view(tmp_path):
    objective = "type ELIMINATE_CLASS", "class BADDIE"
    rows = ["." * 40] * 3
    assert finishes(tmp_path, rows, entities=["FRAIL 2400 64 0 0"], objective=objective)


def test_it_leaves_a_monster_that_it_cannot_hurt(tmp_path):
    rows = "....d.", "e...##"
    assert finishes(tmp_path, rows, "DOOR d n y y n", EXIT, entities=["DUMMY 330 0 0 0"])


def test_it_fetches_a_gun_and_leaves_poison_alone(tmp_path):
    entities = "SPAWN 320 128 0 0", "POISON 200 128 0 0", "SHOTGUN_BOX 600 128 0 0"
    path = write_map(tmp_path, ["." * 11] * 5, entities=entities)
    me = watched(75, map=path, mode="HOLYWAR")[-1].me
    assert (me.weapon.name, me.health) == ("SHOTGUN", 100)


def test_it_holds_fire_while_an_ally_is_in_the_way(tmp_path):
    entities = "SPAWN 0 0 64 0", "PACIFIST 130 0 0 0", "DUMMY 260 0 0 0"
    path = write_map(tmp_path, [".~.~."], entities=entities)
    views = watched(60, map=path, mode="SAVETHEWORLD")
    assert views[-1].enemies
    assert [ally.health for ally in views[-1].allies] == [100]


def test_no_bot_names_a_map():
    source = "".join(file.read_text() for file in Path(bots.__file__).parent.glob("xtux/**/*.py"))
    assert [map.stem for map in BUNDLED.glob("maps/*.map") if map.stem in source] == []
