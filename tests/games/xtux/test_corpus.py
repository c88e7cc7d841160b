"""The rules on XTux's own maps and data."""

import json
import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from tests.games.xtux.stage import RIGHT, Stage
from tests.running import ROOT
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, GiveUp

MAPS = [
    "ai_test",
    "bug",
    "desktop",
    "end",
    "geekusa",
    "home",
    "home2",
    "mapedit",
    "my_way_home",
    "penguinland",
    "sewer",
    "slashdot",
    "test",
    "unfinished_sympathy",
]


def play_at_random(path, mode, ticks, seed=1):
    """Eight players, who have every weapon in their first life. Returns the last checksum."""
    play, rng = Stage(path, mode, seed), Random(seed)
    kinds = play.world.arena.kinds.values()
    characters = [kind.name for kind in kinds if kind.class_ == "GOODIE"]
    actors = [play.join(f"p{number}", rng.choice(characters)) for number in range(8)]
    for actor in actors:
        actor.avatar.weapons = tuple(play.world.arena.weapons)
        actor.avatar.ammo = dict.fromkeys(("BULLET", "SHELL", "ROCKET", "SLUG", "CELL"), 20.0)
    for tick in range(ticks):
        actor = rng.choice(actors)
        keys = rng.randint(-1, 1), rng.randint(-1, 1)
        actor.hold(keys, heading=rng.uniform(0, 256), fire=rng.random() < 0.3)
        if rng.random() < 0.05:
            actor.send(GiveUp() if rng.random() < 0.1 else ChooseWeapon(NEXT))
        play.run(1)
        if play.match.wanted:
            play.match.fail_to_load("it is not this test's")
        world = play.world
        everybody = tick % 30 == 0
        for each in (world.actors if everybody else world.avatars).values():
            assert not (
                each.alive and world.tiles.blocks(each.kind, each.x, each.y, each.cliplevel)
            )
        if everybody:
            assert actor.me.id == actor.id
    return play.match.game.checksum()


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("name", MAPS)
def test_random_keys_raise_nothing_and_put_nobody_in_a_wall(corpus, name, mode):
    play_at_random(corpus / "xtux/data/maps" / f"{name}.map", mode, 3000)


def test_every_map_starts_with_the_entities_that_xtux_creates(corpus):
    expected = json.loads((corpus / "xtux/expected.json").read_text())
    assert sorted(expected) == sorted(f"{name}.map" for name in MAPS)
    for name, facts in expected.items():
        for mode, setup in facts["modes"].items():
            world = Stage(corpus / "xtux/data/maps" / name, mode).world
            created = Counter(each.name for each in world.everything.members.values())
            assert created == setup["entities"], (name, mode)


def test_tux_walks_and_throws_as_he_does_in_xtux(corpus):
    play = Stage(corpus / "xtux/data/maps/bug.map", "HOLYWAR")
    tux = play.join(character="tux", at=(1000, 1200))
    tux.hold(RIGHT, 30)
    tux.shoot()
    disc = play.only("CD")
    assert (tux.me.x, disc.x - tux.me.x, disc.y, disc.vx) == pytest.approx(
        (1000 + 160 * 31 / 30, 44, 1226, 380)
    )


def test_one_seed_gives_one_checksum_whatever_the_hash_seed(corpus):
    path = corpus / "xtux/data/maps/ai_test.map"
    call = f"play_at_random({str(path)!r}, 'SAVETHEWORLD', 600)"
    script = f"from {__name__} import play_at_random; print({call})"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}, cwd=ROOT
        )
        for seed in ("1", "2")
    }
    assert [int(each) for each in printed] == [play_at_random(path, "SAVETHEWORLD", 600)]
    assert int(printed.pop()) != play_at_random(path, "SAVETHEWORLD", 600, seed=2)
