import json

from tests.formats.xtux.samples import map_text, written
from tests.manual import examples
from tests.running import tuxarena, tuxarena_here
from tuxarena import formats
from tuxarena.formats import read_level


def test_a_new_folder_is_sound_and_adds_to_the_bundled_types(tmp_path):
    made = tuxarena("new", "my maps", cwd=tmp_path)
    assert "tuxarena play --map 'my maps/maps/my_level.map'" in made.stdout
    checked = tuxarena("check", "--strict", "my maps", cwd=tmp_path)
    assert (checked.returncode, checked.stderr, checked.stdout.count(": ok")) == (0, "", 4)
    level = read_level(tmp_path / "my maps/maps/my_level.map")
    assert {"SNOWMAN", "OVERCLOCK"} < level.content.kinds.keys()
    own = {name for name, file in level.files.items() if file.is_relative_to(tmp_path)}
    assert {"entities", "weapons", "my_level.table", "images/tiles/snowman.png"} < own
    assert len(own) < 20


def test_a_bot_finishes_the_new_map(tmp_path):
    tuxarena_here("new", tmp_path)
    map = tmp_path / "maps/my_level.map"
    played = tuxarena_here(
        "match", "--map", map, "--bots", 1, "--seed", 1, "--ticks", 3000, "--json"
    )
    assert json.loads(played.stdout)["finished"]


def test_the_manuals_python_example_runs_and_shows_every_public_name(tmp_path, monkeypatch, capsys):
    [example] = examples("checking.md", "python")
    assert f"import {', '.join(formats.__all__)}\n" in example
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    for text in map_text(), "":
        written(tmp_path, text, "mine/maps/my_level.map")
        exec(example, {})
    absent, sound, broken = capsys.readouterr().out.splitlines()
    assert absent.startswith("there is no map")
    assert sound == "xtux my_level.map HOLYWAR 0"
    assert broken.startswith("mine/maps/my_level.map 1 error the file is empty")


def test_new_writes_nothing_if_a_file_is_in_the_way(tmp_path):
    mine = written(tmp_path, "mine", "weapons")
    made = tuxarena_here("new", tmp_path)
    assert (made.returncode, "in the way" in made.stderr) == (1, True)
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")


def test_a_warning_fails_only_a_strict_check(tmp_path):
    written(tmp_path, map_text())
    lenient = tuxarena_here("check", "test.map", cwd=tmp_path)
    assert (lenient.returncode, lenient.stderr.startswith("test.map:1: warning: ")) == (0, True)
    assert tuxarena_here("check", "--strict", "test.map", cwd=tmp_path).returncode == 1


def test_json_has_a_line_for_each_file_whatever_is_wrong_with_it(tmp_path):
    written(tmp_path, map_text())
    written(tmp_path, b"\xff", "bad.map")
    checked = tuxarena_here("check", "--json", "bad.map", "gone.map", "test.map", cwd=tmp_path)
    bad, gone, good = map(json.loads, checked.stdout.splitlines())
    assert (checked.returncode, checked.stderr) == (1, "")
    assert (bad["ok"], gone["ok"], good["ok"]) == (False, False, True)
    assert (bad["problems"][0]["severity"], good["game"], good["width"]) == ("error", "xtux", 4)
