"""A project from `new --tiled`, as its author changes it and as each command takes it."""

import json
import zipfile
from io import BytesIO

import pytest
from lxml import etree

from tests.formats.tiled.samples import clips_of, tiled_map
from tests.running import tuxarena_here
from tuxarena.formats import read_level
from tuxarena.formats.levels import game_of, unpack_level
from tuxarena.formats.playlist import Playlist

FLIPPED = 1 << 31


@pytest.fixture
def map(tmp_path):
    assert tuxarena_here("new", tmp_path, "--tiled").returncode == 0
    return tmp_path / "maps/my_level.tmx"


def edit(map, path, **attributes):
    """Change the first element at an XPath, and give it."""
    tree = etree.parse(map)
    element = tree.xpath(path)[0]
    element.text = attributes.pop("text", lambda text: text)(element.text)
    element.attrib.update(attributes)
    tree.write(map)
    return element


def test_the_project_passes_a_strict_check_and_leads_to_itself(map, tmp_path):
    ran = tuxarena_here("check", "--strict", tmp_path)
    assert (ran.returncode, ran.stderr, "my_level.tmx: ok" in ran.stdout) == (0, "", True)
    assert json.loads((tmp_path / "my_level.tiled-project").read_text())["folders"] == ["."]
    assert [each.name for each in Playlist([str(map.parent)], None).maps] == ["my_level.tmx"]
    assert read_level("my_level", data=tmp_path).map == "my_level.tmx"


def test_a_project_overwrites_nothing(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/my_level.tmx").write_text("mine")
    assert "is in the way" in tuxarena_here("new", tmp_path, "--tiled").stderr
    assert [file.name for file in tmp_path.rglob("*.*")] == ["my_level.tmx"]


def test_a_changed_clip_and_a_flipped_tile_leave_the_other_tiles_alone(map):
    before = read_level(map).content
    edit(map, "//tile[properties/property/@value='~']//property[@name='clip']", value="NOCLIP")
    edit(
        map, "//layer[@name='BASE']/data", text=lambda csv: f"{FLIPPED | 1},{csv.split(',', 1)[1]}"
    )
    after = read_level(map).content
    assert (before.clips[5][8], after.clips[5][8], after.clips[0][0]) == (2, 0, 0)
    assert after.table.base[after.map.base.rows[0][0]].image.startswith("tiled-")
    assert after.map.base.rows[1:5] == before.map.base.rows[1:5]
    assert after.table.base["#"].image == before.table.base["#"].image


def test_hiding_one_of_the_three_grids_in_tiled_loses_nothing(map):
    before = read_level(map).pack
    edit(map, "//layer[@name='OBJECT']", visible="0")
    assert read_level(map).pack == before


def test_check_names_objects_and_gives_remedies_for_tiled(map):
    spawn = edit(map, "//object[@type='SPAWN']", x="0")
    door = edit(map, "//object[@type='DOOR']")
    edit(map, "//object[@type='DOOR']//property[@name='lock']", value="")
    found = tuxarena_here("check", map).stderr
    assert (
        f":{spawn.sourceline - 1}: warning: object {spawn.get('id')}: the spawn point is" in found
    )
    assert f"set 'lock' to KEY=1 on object {door.get('id')} ('door g')" in found


def test_a_pack_holds_only_xtux_files_and_the_sources_are_watched(tmp_path):
    level = read_level(tiled_map(tmp_path))
    watched = {str(file) for file in level.files.values()}
    assert {str(tmp_path / "small.tmj"), str(tmp_path / "sheet.png")} <= watched
    archive = zipfile.ZipFile(BytesIO(level.pack.zipped))
    assert archive.read("small.tmj").startswith(b"small\n3 2\n")
    assert "sheet.png" not in archive.namelist()
    unpacked = unpack_level(level.pack, "xtux", level.packed.entry, level.mode)
    assert (unpacked.content.clips, unpacked.warnings) == (level.content.clips, ())


def test_a_flattened_map_converts_to_text_with_its_table_and_tiles(tmp_path):
    source, out = tiled_map(tmp_path / "theirs"), tmp_path / "ours/maps/small.map"
    assert tuxarena_here("convert", source, "-o", out).returncode == 0
    assert (clips_of(out), read_level(out).warnings) == (clips_of(source), ())


def test_bots_play_a_match_on_it(map):
    ran = tuxarena_here("match", "--map", map, "--bots", 2, "--ticks", 10, "--json")
    assert (ran.returncode, "my_level.tmx" in ran.stdout) == (0, True)


@pytest.mark.parametrize("name", ["a.xml", "a.tmx.txt", "a.map", "a.tmj"])
def test_a_renamed_tiled_map_loads_and_is_checked_as_one(map, name):
    renamed = map.with_name(name)
    renamed.write_bytes(map.read_bytes())
    assert read_level(renamed).content.clips == read_level(map).content.clips
    assert "ok ('My Level'" in tuxarena_here("check", renamed).stdout


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj.txt"])
def test_so_does_one_in_json(tmp_path, name):
    assert clips_of(tiled_map(tmp_path).rename(tmp_path / name)) == [[0, 0, 3], [0, 0, 2]]


@pytest.mark.parametrize(
    ("name", "title"), [("a.json", '{"orientation"}'), ("a.tmx", "<map>"), ("a.tmj", "Plain")]
)
def test_a_text_map_is_one_whatever_it_is_called(tmp_path, name, title):
    (tmp_path / name).write_text(f"{title}\n1 1\ndefault.table\nBASE\n.\nOBJECT\n-\n")
    assert read_level(tmp_path / name).content.map.title == title
    assert tuxarena_here("check", tmp_path / name).returncode == 0


def test_so_is_a_map_of_another_game(tmp_path):
    (tmp_path / "a.json").write_bytes(read_level("skirmish").source.found.file.read_bytes())
    assert game_of(tmp_path / "a.json") == "tactics"
