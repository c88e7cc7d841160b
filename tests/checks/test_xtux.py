import json

import pytest

from tests.formats.xtux.samples import map_text, only, written
from tests.running import ROOT
from tuxarena.checks.results import check_paths
from tuxarena.checks.xtux import pictures
from tuxarena.formats import packs
from tuxarena.formats.files import MAX_FILE_BYTES

SPAWN = "SPAWN 0 0 0 0"
EXIT = "ENDLEVEL e y y y y test.map"
DOOR = "DOOR d n y y n KEY=3"


@pytest.fixture
def said(tmp_path):
    def messages(text, name="test.map"):
        result = only(check_paths([str(written(tmp_path, text, name))], None))
        return [problem.message for problem in result.findings.problems]

    return messages


def corridor(floor, symbols="", *lines, entity=(SPAWN,)):
    return map_text([floor], event=[symbols], eventmeta=lines, entity=entity)


def switch(symbol, amount, target="d"):
    return f"TRIGGER {symbol} y y y y {target} n {amount}"


SOUND = {
    "open floor": corridor("...", "--e", EXIT),
    "an exit in a wall": corridor("..#", "--e", EXIT),
    "a teleport": corridor("..#..", "-t--e", EXIT, "TELEPORT t 3 0 0 0"),
    "two switches": corridor(".....", "-abde", EXIT, DOOR, switch("a", 1), switch("b", 2)),
    "a switch past the door": corridor(
        "....", "-dae", "DOOR d y y y n KEY=3", EXIT, switch("a", 1)
    ),
    "a symbol of one mode": corridor("..", "-m", "$MESSAGE m Hi"),
    "the manual's example": (ROOT / "docs/xtux-maps.md").read_text().split("```\n")[3],
}
DOUBTFUL = {
    "no floor": corridor("..~.", "---e", EXIT),
    "door that can open": corridor("....", "-dae", EXIT, DOOR, switch("a", 3)),
    "reach the exit": corridor(".....", "-abde", EXIT, DOOR, switch("a", 2), switch("b", 2)),
    "it is not active": corridor("..", "-e", "ENDLEVEL e n y y y test.map"),
    "no map called": corridor("..", "-e", "ENDLEVEL e gone.map"),
    "outside the data": corridor("..", "-e", "ENDLEVEL e /maps/gone.map"),
    "spawn point is blocked": corridor("#."),
    "in HOLYWAR, there is no spawn": corridor("..", entity=["$" + SPAWN]),
    "teleport target is blocked": corridor("..#", "-t", "TELEPORT t 2 0 0 0"),
    "off the map; give": corridor("..", "-t", "TELEPORT t 64 0 0 0"),
    "column 2 is not defined": corridor("..", "-q"),
    "defined but not used": corridor("..", "", "MESSAGE m Hi"),
    "has no target": corridor("..", "-a", switch("a", 1)),
    "has no lock": corridor("...", "-ad", switch("a", 1), "DOOR d"),
    "look like tile numbers": corridor("....", entity=["SPAWN 2 1 0 0"]),
    "is dropped": corridor(".#", entity=[SPAWN, "HERRING 64 0 0 0"]),
    "did you mean 'HERRING'": corridor("..", entity=[SPAWN, "HERING 64 0 0 0"]),
    "never created": corridor("..", entity=[SPAWN, "%MITE 64 0 0 0"]),
    "has no picture": corridor("..", "-m", "MESSAGE m <TUX> Hi"),
    "no colour": map_text(entity=[SPAWN], text=["0 0 blurple 1 Hi"]),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_map_has_no_problem(said, name):
    assert said(SOUND[name]) == []


@pytest.mark.parametrize("words", DOUBTFUL)
def test_each_mistake_gets_one_warning(said, words):
    assert words in only(said(DOUBTFUL[words]))


def body(name, width, height):
    return f"[{name}]\nwidth {width}\nheight {height}\nspeed 99\naccel 99\n"


@pytest.mark.parametrize(
    ("characters", "floor", "symbols", "reached"),
    [
        (body("A", 63, 40), ["...", "#.#", "..."], ["", "", "e"], True),
        (body("A", 64, 40), ["...", "#.#", "..."], ["", "", "e"], False),
        (body("A", 64, 40), ["...", "#..", "..."], ["", "", "e"], True),
        (body("A", 64, 40), ["...", "#..", "..."], ["", "--d", "e"], False),
        (body("A", 64, 40), ["...", "#.#", "..."], ["", "-e", ""], True),
        (body("A", 64, 40) + body("B", 9, 9), ["...", "#.#", "..."], ["", "", "e"], True),
        (body("A", 40, 160), [".#..", "....", ".#.."], ["", "---e", ""], False),
        (body("A", 40, 160), [".#..", "....", "...."], ["", "---e", ""], True),
    ],
)
def test_an_exit_is_out_of_reach_if_no_characters_feet_fit_the_way(
    said, tmp_path, characters, floor, symbols, reached
):
    written(tmp_path, characters, "entities")
    written(tmp_path, "", "weapons")
    events = [EXIT, DOOR] if "d" in "".join(symbols) else [EXIT]
    messages = said(map_text(floor, event=symbols, eventmeta=events, entity=[SPAWN]))
    assert ["can reach the exit" in each for each in messages] == ([] if reached else [True])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("width 9, height 9, speed 99", "cannot move"),
        ("class BADDIE", "has no size"),
        ("class BADDIE, width 9, height 9, cliplevel NOCLIP", "stopped by every tile"),
        ("class ITEM, item_action GIVEWEAPON", "add an item_weapon"),
        ("class ITEM, item_action GIVEAMMO, item_value 5", "add an item_ammo_type"),
        ("class ITEM, item_action GIVEAMMO, item_ammo_type CELL", "add an item_value"),
        ("class ITEM, item_action POWERUP, item_powerup E", "add an item_value"),
        ("class PROJECTILE", "hang in the air"),
    ],
)
def test_a_type_that_cannot_do_its_job_is_named(said, tmp_path, keys, words):
    written(tmp_path, "[GUN]\nprojectile B\nspeed 9" if "PROJECTILE" in keys else "", "weapons")
    kinds = body("A", 9, 9) + "[B]\n" + keys.replace(", ", "\n")
    assert words in only(said(kinds, "entities"))
    assert words in said(corridor("..", entity=[SPAWN, "B 64 0 0 0"]))[-1]


def test_an_objective_with_nobody_to_eliminate_is_reported_on_its_line(tmp_path):
    text = map_text(entity=[SPAWN], objective=["type ELIMINATE_CLASS"])
    problem = only(only(check_paths([str(written(tmp_path, text))], None)).findings.problems)
    assert (problem.line, "none is placed" in problem.message) == (14, True)


def test_a_levels_images_are_held_to_their_limit_together(said, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_DECODED_BYTES", 2**20)
    assert "those past 1 MiB will not be drawn" in only(said(corridor("..")))


def test_a_level_that_cannot_be_packed_fails_as_it_would_on_a_server(tmp_path, monkeypatch):
    def error():
        result = only(check_paths([str(written(tmp_path, corridor("..")))], None))
        assert not result.passes(strict=False)
        return only(result.findings.problems).message

    huge = written(tmp_path, bytes(MAX_FILE_BYTES + 1), "images/snow_floor.png")
    assert "16 MiB" in error()
    huge.unlink()
    monkeypatch.setattr(packs, "MAX_PACK_FILES", 5)
    assert "for one pack" in error()


def test_a_folder_is_searched_for_every_kind_of_file_but_hidden_ones(tmp_path):
    checked = ["A.TABLE", "entities", "maps/a.map", "weapons"]
    for name in (*checked, "notes.txt", "maps/._a.map", ".old/a.map"):
        written(tmp_path, "", name)
    found = [result.path for result in check_paths([str(tmp_path)], None)]
    assert found == [str(tmp_path / name) for name in checked]


def test_missing_and_broken_images_are_named(said, tmp_path):
    written(tmp_path, "not a picture", "images/bad.png")
    messages = said(". gone.png NOCLIP\n, bad.png NOCLIP", "my.table")
    assert "no image 'gone.png'" in messages[0]
    assert "not an XPM or PNG" in messages[1]


def test_a_small_sheet_and_the_lack_of_a_character_are_named(said, tmp_path):
    written(tmp_path, "", "weapons")
    kinds = "[A]\nclass ITEM\nalive_pixmap crate.png\nalive_img_w 64\nalive_dir 8\nalive_img_h 64"
    for messages in said(kinds, "entities"), said(corridor("..", entity=[SPAWN, "A 64 0 0 0"])):
        assert "no playable character" in messages[0]
        assert "too small" in messages[1]


def test_the_facts_of_real_maps_agree_with_the_original_loader(corpus):
    expected = json.loads((corpus / "xtux/expected.json").read_text())
    found = list(check_paths([str(corpus / "xtux/data/maps" / name) for name in expected], None))
    assert [result.findings.facts for result in found] == list(expected.values())
    assert all(result.passes(strict=False) for result in found)
    assert not [p for v in found for p in v.findings.problems if "can reach" in p.message]
