"""Stray rows, comments where none can be, misnamed files and odd pictures."""

import subprocess
from contextlib import closing
from queue import Queue

import pytest
from PIL import Image

from tests.formats.xtux.samples import map_text, only, written
from tests.running import serving
from tuxarena.checks.results import check_paths
from tuxarena.cli import map_warnings
from tuxarena.formats import TuxarenaError, read_level
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.levels import locate
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.tiles import Clip

ROOM = ["######", "#....#", "#....#", "######"]
MAP = map_text(ROOM, event=["------"] * 4, entity=["SPAWN 64 64 0 0"])
TABLE = "BASE\n. snow_floor.png NOCLIP\n# crate.png ALLCLIP\n"
CRATE = (BUNDLED / "images/tiles/crate.png").read_bytes()


def problems(file):
    return only(check_paths([str(file)], None)).findings.problems


def with_line(number, line, text=MAP):
    lines = text.split("\n")
    return "\n".join([*lines[: number - 1], line, *lines[number - 1 :]])


@pytest.mark.parametrize("row", ["######", "#....# ", "#=H==#", "......"])
def test_a_row_too_many_is_a_warning_on_its_line(tmp_path, row):
    problem = only(problems(written(tmp_path, with_line(10, row))))
    assert (problem.line, problem.severity) == (10, "warning")
    assert "after the 4 rows of BASE" in problem.message


@pytest.mark.parametrize("comment", ["# next", "#doors", "#" * 40, "#"])
def test_a_comment_after_a_grid_is_no_row(tmp_path, comment):
    assert problems(written(tmp_path, with_line(10, comment))) == ()


@pytest.mark.parametrize("comment", ["# east wing", "#hi", "// a note", "# -- row 2 --", "# 2nd"])
@pytest.mark.parametrize("line", [6, 8, 12])
def test_a_comment_inside_a_grid_is_one_error(tmp_path, line, comment):
    found = problems(written(tmp_path, with_line(line, comment)))
    error = only([each for each in found if each.severity == "error"])
    assert (error.line, "cannot hold a comment" in error.message) == (line, True)


def test_a_comment_among_event_symbols_still_loads(tmp_path):
    level = read_level(written(tmp_path, with_line(17, "# door")))
    assert "the comment on line 17 counts as one" in only(level.warnings).message


@pytest.mark.parametrize(
    "comment", ["# more walls later", "# see wall.png for more", "#~ snow_pool.png GROUNDCLIP"]
)
def test_a_comment_that_would_replace_the_walls_fails_the_check_and_loads(tmp_path, comment):
    table = written(tmp_path, TABLE + comment, "default.table")
    map = written(tmp_path, MAP)
    for error in only(problems(table)), only(problems(map)):
        assert (error.severity, error.line, "comment" in error.message) == ("error", 4, True)
    level = read_level(map)
    assert level.content.clips[0][0] == Clip.ALLCLIP
    packed = read_table(level.pack.open().find("default.table").file)
    assert (packed.problems, packed.value.base["#"].image) == ((), "crate.png")


@pytest.mark.parametrize(
    ("mine", "proper"),
    [
        ("images/Crate.png", "images/crate.png"),
        ("Images/tiles/crate.png", "images/tiles/crate.png"),
        ("images/crate.png.PNG", "images/crate.png"),
        ("crate.png", "images/crate.png"),
        ("Entities", "entities"),
        ("weapons.txt", "weapons"),
    ],
)
def test_a_file_that_a_bundled_one_stands_in_for_is_named(tmp_path, mine, proper):
    written(tmp_path, TABLE, "default.table")
    written(tmp_path, CRATE if "crate" in mine.lower() else "extends bundled", mine)
    warning = only(read_level(written(tmp_path, MAP, "maps/m.map")).warnings)
    assert f"yours is called '{mine}', not '{proper}'" in warning.message


@pytest.mark.parametrize("map", ["Maps/m.map", "maps/act1/m.map"])
def test_a_map_that_is_cut_off_from_its_data_folder_is_told_so(tmp_path, map):
    written(tmp_path, "extends bundled", "entities")
    assert "add --data" in only(read_level(written(tmp_path, MAP, map)).warnings).message
    written(tmp_path, TABLE, "my.table")
    file = written(tmp_path, MAP.replace("default.table", "my.table"), map)
    with pytest.raises(TuxarenaError, match="yours is outside the data folder"):
        read_level(file)
    assert read_level(file, data=tmp_path).warnings == ()


def test_a_map_with_an_editors_ending_is_found_and_named(tmp_path):
    written(tmp_path, MAP, "maps/m.map.txt")
    for name, data in (tmp_path / "maps/m.map", None), ("m", tmp_path):
        with pytest.raises(TuxarenaError, match=r"yours is called '.*m\.map\.txt'"):
            read_level(name, data=data)
    assert "rename it to 'm.map'" in only(problems(tmp_path)).message


@pytest.mark.parametrize(
    ("size", "said"), [((128, 128), ["is shrunk"]), ((64, 96), ["is cut"]), ((32, 32), [])]
)
def test_a_tile_that_loses_pixels_is_a_warning(tmp_path, size, said):
    Image.new("RGB", size).save(written(tmp_path, "", "images/crate.png"))
    for file in written(tmp_path, TABLE, "default.table"), written(tmp_path, MAP):
        found = problems(file)
        assert all(words in each.message for words, each in zip(said, found, strict=True))


def test_a_weapon_that_passes_walls_needs_a_range(tmp_path):
    text = "extends bundled\n[XRAY]\nclass SLUG\nwallstop 0"
    assert "has no range" in only(problems(written(tmp_path, text, "weapons"))).message


def test_serve_logs_what_check_says(tmp_path):
    written(tmp_path, "[TUX]\nhealth 1\nweapon HARPOON", "entities")
    map = written(tmp_path, MAP)
    expected = [f"warning: {each.file}:{each.line}: {each.message}" for each in problems(map)]
    assert any("entities:1:" in each and "'extends bundled'" in each for each in expected)
    with serving("--map", map, "--bans", tmp_path / "bans", stderr=subprocess.PIPE) as server:
        warnings = (line for line in server.stderr if "warning: " in line)
        assert all(next(warnings).rstrip().endswith(each) for each in expected)


def test_a_reloaded_map_is_checked_again(tmp_path, monkeypatch):
    logged = Queue()
    monkeypatch.setattr(map_warnings, "RELOAD_SECONDS", 0)
    monkeypatch.setattr(map_warnings.log, "warning", lambda *parts: logged.put(parts[-1]))
    written(tmp_path, "[TUX]\nhealth 1\nweapon HARPOON", "entities")
    map = written(tmp_path, MAP)
    with closing(map_warnings.MapWarnings([])) as warnings:
        warnings.check_again(locate(str(map)))
        assert logged.get(timeout=60) == problems(map)[0].message
