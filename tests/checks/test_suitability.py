import json

import pytest

from tests.formats.tiled.samples import GROUND, objects, thing, tiled_map
from tests.formats.xtux.samples import map_text, only, written
from tests.running import tuxarena_here
from tuxarena.checks.xtux.suitability import check_suitability
from tuxarena.formats.files import BUNDLED
from tuxarena.matches.choosing import choose_game

FLOOR = "." * 21
EVEN = {"RED_BASE": 0, "RED_SPAWN": 2, "BLUE_SPAWN": 18, "BLUE_BASE": 20}


def findings(map, gametype):
    playlist, spec = choose_game([str(map)], None, None, gametype, {})
    return check_suitability(playlist.first(), spec)


def corridor(folder, columns, floor=FLOOR):
    lines = [f"{name} {64 * at} 0 0 0" for name, at in columns.items() if at is not None]
    return written(folder, map_text([floor], entity=lines))


@pytest.mark.parametrize(
    ("gametype", "changes", "floor", "words"),
    [
        ("hill", {"HILL": 6}, FLOOR, "hill 1 is uneven: 4 tiles for red and 12 tiles for blue"),
        ("ctf", {"HARPOON_PICKUP": 4}, FLOOR, "spawn to nearest weapon is uneven"),
        ("ctf", {"RED_SPAWN": 5}, FLOOR, "own base is uneven: 5 tiles for red and 2"),
        ("ctf", {"red_spawn": 2}, FLOOR, "red has 2 spawn points and blue has 1"),
        ("ctf", {"BLUE_BASE": None}, FLOOR, "add a BLUE_BASE"),
        ("ctf", {"RED_BASE": 8, "BLUE_BASE": 12}, FLOOR, "only 4 tiles apart"),
        ("ctf", {}, "#" + FLOOR[1:], "nobody can stand on RED_BASE"),
        ("teams", {}, "." * 10 + "#" + "." * 10, "red and blue cannot walk from base to enemy"),
        ("deathmatch", {"BLUE_SPAWN": None}, FLOOR, "all start in one place"),
        ("campaign", {}, FLOOR, "has no end"),
    ],
)
def test_each_flaw_gets_one_warning(tmp_path, gametype, changes, floor, words):
    found = findings(corridor(tmp_path, EVEN | changes, floor), gametype)
    assert words in only(found.problems).message
    assert found.summary.startswith(f"does not suit {gametype}")


def test_a_flaw_of_a_tiled_map_names_the_object(tmp_path):
    bases = objects(thing(6, "RED_BASE"), thing(7, "BLUE_BASE", x=32))
    messages = [
        each.message for each in findings(tiled_map(tmp_path, GROUND, bases), "ctf").problems
    ]
    assert "object 7: for ctf, nobody can stand on BLUE_BASE; move it to open floor" in messages


@pytest.mark.parametrize("name", ["airlock", "slag_works", "twin_forts", "undermountain"])
def test_the_bundled_team_arenas_are_even(name):
    found = findings(BUNDLED / f"maps/{name}.map", "hill")
    assert (found.problems, found.facts["suitability"]["evenness"]) == ((), 1)


def test_the_command_gives_the_walks(tmp_path):
    map = corridor(tmp_path, EVEN | {"HERRING": 9})
    run = tuxarena_here("check", "--strict", "--json", "--gametype", "ctf", map)
    facts = json.loads(run.stdout.splitlines()[-1])["suitability"]
    assert (run.returncode, facts["suits"], facts["evenness"]) == (0, True, 0.78)
    assert facts["walks"]["base to enemy base"] == {"red": 20, "blue": 20}
    assert facts["walks"]["spawn to nearest health"] == {"red": 7, "blue": 9}
