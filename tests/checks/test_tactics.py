import json

import pytest

from tests.formats.xtux.samples import only, written
from tests.running import ROOT, tuxarena_here
from tests.tactics import UNIT, write_files
from tuxarena.formats.files import BUNDLED


def checked(*arguments):
    run = tuxarena_here("check", "--json", *arguments)
    lines = map(json.loads, run.stdout.splitlines())
    return run.returncode, {line["path"].rsplit("/")[-1]: line for line in lines}


def test_the_format_authors_samples_have_the_expected_facts(corpus):
    expected = json.loads((corpus / "tactics/expected.json").read_text())
    status, files = checked(corpus / "tactics")
    assert status == 0
    for key in ("width", "height", "enabled_tiles", "credits_total"):
        assert files["testmap.map"][key] == expected["map"][key]
    for key in ("name", "speed", "maxSize", "weapon_count"):
        assert files["testUnit.xml"][key] == expected["unit"][key]
    script, players = files["script.xml"], expected["script"]["players"]
    assert script["player_count"] == len(players)
    assert script["unit_count"] == sum(player["unit_count"] for player in players)
    assert [problem["severity"] for problem in script["problems"]] == ["warning"] * 5
    assert files["testmap.map"]["problems"] == []
    assert "there is no picture" in only(files["testUnit.xml"]["problems"])["message"]


def test_the_bundled_files_pass_a_strict_check():
    status, files = checked("--strict", ROOT / "data/tactics")
    assert status == 0
    assert files["crossfire.xml"]["player_count"] == 4
    assert {line["game"] for line in files.values()} == {"tactics"}


def test_a_broken_unit_fails_itself_and_the_script_that_uses_it(tmp_path):
    write_files(tmp_path, unit=UNIT.replace("<speed>2", "<speed>fast"))
    status, files = checked(tmp_path)
    assert status == 1
    oks = {name: line["ok"] for name, line in files.items()}
    assert oks == {"script.xml": False, "pawn.xml": False, "yard.map": True}


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (None, "there is no picture 'units/pics/pawn.png'"),
        (b"GIF89a", "not an XPM or PNG"),
        ((BUNDLED / "images/tiles/crate.png").read_bytes(), None),
    ],
    ids=["missing", "broken", "sound"],
)
def test_a_picture_that_cannot_be_drawn_is_a_warning(tmp_path, picture, words):
    write_files(tmp_path)
    if picture:
        written(tmp_path, picture, "units/pics/pawn.png")
    status, files = checked(tmp_path)
    assert status == 0
    for name in "script.xml", "pawn.xml":
        assert [words in each["message"] for each in files[name]["problems"]] == [True] * bool(
            words
        )
