"""Finding, reading and packing files, whatever their game."""

import os
from unicodedata import normalize

import pytest

from tests.formats.xtux.samples import map_text, only, written
from tuxarena.formats import DataError, TuxarenaError, packs, read_level
from tuxarena.formats.files import (
    BUNDLED,
    MAX_FILE_BYTES,
    Data,
    OutsideDataError,
    read_bytes,
    read_text,
)
from tuxarena.formats.levels import default_map, unpack_level
from tuxarena.formats.playlist import Playlist, Wanted, hosted_by_default
from tuxarena.formats.xml import read_xml, root_tag
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs
from tuxarena.lockstep.game import MatchOptions


@pytest.mark.parametrize("name", ["../x", "..\\x", "/x", "C:x", "a/../../x", "a\0", "link"])
def test_no_name_leads_out_of_the_data(tmp_path, name):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/link").symlink_to(written(tmp_path, "", "x"))
    with pytest.raises(OutsideDataError):
        Data((tmp_path / "data",)).find(name)


def test_a_name_too_long_for_the_file_system_is_absent(tmp_path):
    assert Data((tmp_path,)).find("x" * 5000) is None


def test_an_oversized_file_is_refused(tmp_path):
    file = written(tmp_path, bytes(MAX_FILE_BYTES + 1))
    assert "16 MiB" in only(read_bytes(file).errors).message


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_byte_that_is_not_utf_8_is_reported_on_its_own_line(tmp_path, mark):
    assert only(read_text(written(tmp_path, mark + b"a\r\nb\n\xe9")).errors).line == 3


def test_the_users_data_comes_before_the_bundled(tmp_path):
    written(tmp_path, map_text(), "maps/courtyard.map")
    assert read_level("courtyard", data=tmp_path).content.map.title == "Title"


def test_a_bundled_map_keeps_its_table_and_a_users_map_takes_the_users(tmp_path):
    written(tmp_path, ". snow_wall.png ALLCLIP", "default.table")
    mine = read_level(written(tmp_path, map_text()))
    assert mine.content.clips[0] == bytes([3] * 4)
    bundled = read_level("courtyard", data=tmp_path)
    assert bundled.pack.sha256 == read_level("courtyard").pack.sha256


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_map", ["NFC", "NFD"])
def test_a_name_with_accents_and_spaces_is_found_here_and_in_the_pack(tmp_path, on_disk, in_map):
    name = "for\xeat noire.table"
    written(tmp_path, ". snow_wall.png ALLCLIP", normalize(on_disk, name))
    level = read_level(written(tmp_path, map_text(table=normalize(in_map, name)), "\u68ee 1.MAP"))
    copy = unpack_level(level.pack, "xtux", level.source.found.name, level.mode)
    assert (copy.map, copy.content.clips[0]) == ("\u68ee 1.MAP", bytes([3] * 4))


@pytest.mark.parametrize("name", [os.fsdecode(b"caf\xe9.map"), "a\\b.map"], ids=ascii)
def test_a_map_whose_name_no_pack_can_hold_is_refused(tmp_path, name):
    with pytest.raises(TuxarenaError, match="rename"):
        read_level(written(tmp_path, map_text(), name))


def test_a_link_to_itself_is_a_missing_file(tmp_path):
    (tmp_path / "a.table").symlink_to("a.table")
    with pytest.raises(DataError, match=r"no file 'a\.table'"):
        read_level(written(tmp_path, map_text(table="a.table")))


@pytest.mark.parametrize(
    ("cwd", "map", "named"),
    [
        (".", "d/maps/a.map", "d/entities"),
        ("d", "maps/a.map", "entities"),
        ("d/maps", "a.map", "../entities"),
    ],
)
def test_problems_name_files_from_where_the_user_is(tmp_path, monkeypatch, cwd, map, named):
    written(tmp_path, map_text(), "d/maps/a.map")
    written(tmp_path, "[", "d/entities")
    monkeypatch.chdir(tmp_path / cwd)
    with pytest.raises(DataError) as raised:
        read_level(map)
    assert only(raised.value.problems).file == named


def test_a_level_reads_the_same_from_its_pack_alone(tmp_path):
    (tmp_path / "data").mkdir()
    level = read_level(written(tmp_path, map_text()), "holywar", tmp_path / "data")
    copy = unpack_level(level.pack, "xtux", level.source.found.name, level.mode)
    assert (copy.content.map, copy.warnings) == (level.content.map, ())
    assert list(copy.content.images) == list(level.content.images) != []


def test_a_packs_hash_depends_on_content_and_not_on_order(tmp_path):
    a, b = written(tmp_path, "1", "a"), written(tmp_path, "2", "b")
    orders = ({"a": a, "b": b}, {"b": b, "a": a}, {"a": b, "b": a})
    first, reordered, swapped = (packs.make_pack(files).sha256 for files in orders)
    assert first == reordered != swapped


def test_equal_files_share_a_pack_until_one_of_them_changes(tmp_path):
    files = {"a.png": written(tmp_path, "1", "a.png")}
    first = packs.make_pack(files)
    assert packs.make_pack(files) is first
    written(tmp_path, "2", "a.png")
    assert packs.make_pack(files).open().find("a.png").file.read_bytes() == b"2"


def test_a_damaged_or_oversized_pack_is_refused(tmp_path, monkeypatch):
    pack = packs.make_pack({"a": written(tmp_path, "a" * 100)})
    with pytest.raises(TuxarenaError, match="damaged"):
        packs.Pack(pack.zipped[:-30]).open()
    monkeypatch.setattr(packs, "MAX_PACK_BYTES", 99)
    with pytest.raises(TuxarenaError, match="limit"):
        pack.open()


def test_unknown_maps_and_modes_are_named():
    with pytest.raises(TuxarenaError, match=r"did you mean 'courtyard\.map'"):
        read_level("courtyrd.map")
    with pytest.raises(TuxarenaError, match=r"called 'watership\.map'$"):
        read_level("watership.map")
    with pytest.raises(TuxarenaError, match="SAVETHEWORLD, HOLYWAR"):
        default_map("chess")


def test_a_long_path_keeps_its_file_name_in_a_message(tmp_path):
    with pytest.raises(TuxarenaError, match=r"no map file '.{30}\.\.\.x+/mine\.map'$"):
        read_level(tmp_path / ("x" * 100) / "mine.map")


def test_a_folder_is_a_playlist_in_order_of_name(tmp_path):
    for name in ("b.map", "a.map", "notes.txt", "._a.map"):
        written(tmp_path, map_text(), name)
    playlist = Playlist([str(tmp_path)], None)
    assert playlist.rotation == ("a.map", "b.map")
    assert playlist.load(Wanted("b", "HOLYWAR"), playlist.first()).map == "b.map"
    with pytest.raises(TuxarenaError, match="cannot share a room"):
        Playlist([str(tmp_path), default_map("MICE")], None)


def test_the_bundled_mice_maps_take_turns_on_a_server_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bundled = sorted(file.name for file in BUNDLED.glob("mice/*.xml"))
    spec = make_specs(Config(rooms={"main": RoomConfig(mode="MICE")}), Timings())["main"]
    assert (spec.level.map, sorted(spec.playlist.rotation)) == ("first_steps.xml", bundled)
    assert list(Playlist(["mice"], None).rotation) == bundled
    assert MatchOptions(mode="MICE").level_cache().playlist.rotation == ()
    assert hosted_by_default("TACTICS") == ["skirmish.xml"]
    assert hosted_by_default(None) == ["first_light.map"]


def test_a_name_is_a_map_before_it_is_a_folder_in_the_data(tmp_path):
    for name in ("mice/b.xml", "mice/a.xml"):
        written(tmp_path, "<C/>", name)
    assert Playlist(["mice"], None, tmp_path).rotation == ("a.xml", "b.xml")
    written(tmp_path, map_text(), "maps/mice.map")
    assert Playlist(["mice"], None, tmp_path).first().map == "mice.map"
    with pytest.raises(TuxarenaError, match="there is no map"):
        Playlist(["../mice"], None, tmp_path / "maps")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("<C>\n<Z></C>", 2, "malformed"),
        ('<!DOCTYPE C [<!ENTITY a "b">]><C>&a;</C>', 1, "DOCTYPE"),
        (b"<C>\ncaf\xe9</C>", 2, "the encoding that it declares"),
        (f"<!--{' ' * 2**17}--><C>", 1, "malformed"),
    ],
    ids=["unclosed", "doctype", "latin-1", "long comment"],
)
def test_bad_xml_is_recognised_and_refused(tmp_path, text, line, words):
    file = written(tmp_path, text)
    error = only(read_xml(file).errors)
    assert (root_tag(file), error.line, words in error.message) == ("C", line, True)
