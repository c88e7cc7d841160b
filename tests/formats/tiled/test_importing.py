"""What a Tiled map's walls and objects mean, and which maps are refused."""

import base64
import gzip
import json
import struct
import zlib

import pytest

from tests.formats.tiled.samples import (
    CORNER,
    FLOOR,
    GROUND,
    SHEET,
    WALL,
    clips_of,
    objects,
    properties,
    refusal_of,
    thing,
    tiled_map,
    tiles,
    warnings_of,
)
from tests.formats.xtux.samples import with_peak_memory
from tuxarena.formats import read_level
from tuxarena.formats.tiled.importing.layers import zstd
from tuxarena.formats.xtux.events import Lock, ShowMessage, Teleport, Trigger

COMPRESSIONS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
CLIPS = [[0, 0, 3], [0, 0, 2]]
BARE = [SHEET | {"tiles": []}]
VAST = thing(1, y=6400, width=6400, height=6400, gid=FLOOR)
XML = """\
<?xml version="1.0"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
  <image source="sheet.png"/>
  <tile id="1"><properties><property name="clip" value="ALLCLIP"/></properties></tile>
 </tileset>
 <layer name="Ground">
  <data><tile/><tile gid="1"/><tile gid="2"/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data>
 </layer>
 <objectgroup name="Things">
  <object id="7" class="spawn" x="8" y="8"><point/></object>
  <object id="8" class="TELEPORT" x="16" y="16"/>
 </objectgroup>
</map>
"""


def packed(content, compression):
    data = base64.b64encode(COMPRESSIONS[compression](content)).decode()
    return GROUND | {"data": data, "encoding": "base64", "compression": compression}


def arena_with(folder, *things):
    return read_level(tiled_map(folder, GROUND, objects(*things))).content


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_every_encoding_gives_the_same_map(tmp_path, compression):
    layer = packed(struct.pack("<6I", *GROUND["data"]), compression)
    assert clips_of(tiled_map(tmp_path, layer)) == CLIPS


def test_the_oldest_xml_loads_and_its_problems_have_lines(tmp_path):
    map = tiled_map(tmp_path).with_suffix(".TMX")
    map.write_text(XML)
    level = read_level(map)
    assert (level.content.clips, len(level.content.spawn_points)) == ((b"\0\0\3", b"\0\0\0"), 1)
    (problem,) = level.warnings
    assert (problem.file, problem.line) == (str(map), 13)
    assert problem.message.startswith("object 8: left out: a TELEPORT needs a property 'target'")


@pytest.mark.parametrize(
    ("layer", "clips"),
    [
        (tiles(0, CORNER, 0, 0, 0, 0, name="Collisions", visible=False), [[0, 3, 0], [0, 0, 0]]),
        (tiles(FLOOR, 0, 0, 0, 0, 0, properties=properties(clip="AICLIP")), [[1, 0, 0], [0, 0, 0]]),
        (objects(thing(1, x=17, y=15, width=30), name="collision"), [[0, 0, 0], [0, 3, 3]]),
        (objects(thing(1, x=2, width=2, height=32), name="Colliders"), [[3, 0, 0], [3, 0, 0]]),
        (objects(thing(1, x=32, values={"clip": "GROUNDCLIP"})), [[0, 0, 2], [0, 0, 0]]),
        (
            objects(thing(1, polygon=[{"x": 0}, {"x": 44}, {"y": 32}]), name="Collision"),
            [[3, 3, 0], [3, 0, 0]],
        ),
        (
            objects(thing(1, y=20, polyline=[{"x": 4}, {"x": 30}]), name="Collision"),
            [[0, 0, 0], [3, 3, 0]],
        ),
    ],
)
def test_walls_may_be_marked_apart_from_the_tiles(tmp_path, layer, clips):
    map = tiled_map(tmp_path, GROUND, layer, tilesets=BARE)
    assert (clips_of(map), warnings_of(map)) == (clips, [])


def test_a_hidden_layer_makes_no_unseen_walls(tmp_path):
    assert clips_of(tiled_map(tmp_path, GROUND, tiles(*[WALL] * 6, visible=False))) == CLIPS


def test_with_no_walls_all_is_walkable_and_a_warning_says_how_to_mark_them(tmp_path):
    map = tiled_map(tmp_path, tilesets=BARE)
    (warning,) = warnings_of(map)
    assert clips_of(map) == [[0, 0, 0], [0, 0, 0]]
    assert ("'clip'" in warning, "'Collision'" in warning) == (True, True)


def test_a_mistyped_clip_is_reported_at_a_cell(tmp_path):
    tileset = SHEET | {"tiles": [{"id": 1, "properties": properties(clip="ALCLIP")}]}
    (warning,) = warnings_of(tiled_map(tmp_path, tilesets=[tileset]))
    assert warning.startswith("layer 'Ground', cell 2, 0: ")
    assert warning.endswith("did you mean 'ALLCLIP'?")


def test_an_entity_is_centred_on_its_object_at_any_tile_size(tmp_path):
    arena = arena_with(tmp_path, thing(1, "mite", x=16, values={"direction": 64, "mode": "$"}))
    (mite,), kind = arena.placements, arena.kinds["MITE"]
    assert (mite.x + kind.width / 2, mite.y + kind.height / 2, mite.heading) == (96, 32, 64)
    assert arena.map.setups["HOLYWAR"].placements == ()


def test_a_template_gives_what_its_object_does_not_override(tmp_path):
    template = thing(0, "MESSAGE", width=32, values={"text": "Hello.", "repeat": False})
    (tmp_path / "sign.tj").write_text(json.dumps({"object": template}))
    own = {"id": 1, "template": "sign.tj", "y": 16, "properties": properties(text="Bye.")}
    (event,) = arena_with(tmp_path, own).events
    assert (event.effect, event.repeat) == (ShowMessage("Bye."), False)
    assert event.cells == ((0, 1), (1, 1))


def test_events_need_no_symbols_and_point_at_objects(tmp_path):
    door, switch, teleport = arena_with(
        tmp_path,
        thing(1, "DOOR", values={"lock": 2}),
        thing(2, "TRIGGER", x=16, values={"target": 1, "amount": 2}),
        thing(3, "TELEPORT", y=16, values={"target": 4}),
        thing(4, x=24, y=24, width=0, height=0),
        thing(5, "AREA", x=32, values={"event": 1}),
    ).events
    assert (door.lock, door.active, door.cells) == (Lock(2), False, ((0, 0), (2, 0)))
    assert (switch.effect, teleport.effect) == (Trigger(door.symbol, amount=2), Teleport((1, 1)))


def test_a_copy_of_an_event_is_an_event_of_its_own(tmp_path):
    original = thing(1, "MESSAGE", values={"symbol": "m", "text": "One"})
    copy = thing(2, "MESSAGE", x=16, values={"symbol": "m", "text": "Two\nENTITY"})
    two, one = arena_with(tmp_path, copy, original).events
    assert (one.symbol, one.cells, two.cells) == ("m", ((0, 0),), ((1, 0),))
    assert two.effect.text == "Two ENTITY"


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        (thing(2, "DOOR", width=32), "object 2: it takes cells from object 1"),
        (thing(2, "DOOR"), "object 2: this replaces the event 'a' of object 1"),
        (thing(2, "DAMAGE", y=16, values={"amount": "a lot"}), "object 2: left out: the amount"),
        (thing(2, "DOOR", y=16, values={"active": "maybe"}), "object 2: left out: 'active' must"),
        (thing(2, "SPAWN", name="Start", values={"mode": "HOLY"}), "object 2 ('Start'): it is in"),
        (thing(2, "AREA"), "object 2: left out: point its 'event' at an event"),
    ],
)
def test_a_faulty_object_is_named(tmp_path, second, warning):
    (found,) = warnings_of(tiled_map(tmp_path, GROUND, objects(thing(1, "DOOR"), second)))
    assert found.startswith(warning)


def test_unknown_objects_share_one_warning(tmp_path):
    things = thing(4, "SPWAN"), thing(5, "chest"), thing(6), thing(7, gid=FLOOR)
    assert warnings_of(tiled_map(tmp_path, GROUND, objects(*things))) == [
        "left out 3 objects of no known type: object 4 ('SPWAN'), 5 ('chest'), 6 (no type); "
        "did you mean 'SPAWN'?"
    ]


def test_a_text_object_becomes_lettering(tmp_path):
    text = {"text": "One\nTwo", "color": "#ff102030", "pixelsize": 6}
    one, two = arena_with(tmp_path, thing(1, x=4, y=8, text=text)).map.texts
    assert (one.x, one.y, one.colour, one.font, one.words) == (16, 32, "#102030", 3, "One")
    assert (two.words, two.y > one.y) == ("Two", True)


@pytest.mark.parametrize("title", ["# 1", "Base", "3 2", "", "Two\nlines"])
def test_no_title_or_author_upsets_the_header(tmp_path, title):
    map = tiled_map(tmp_path, properties=properties(title=title, author=title))
    assert (clips_of(map), warnings_of(map)) == (CLIPS, [])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"orientation": "isometric"}, "the map is 'isometric'"),
        ({"infinite": True}, "the map is infinite"),
        ({"width": 1025}, "from 1 to 1,024"),
        ({"width": 1024, "height": 1024, "layers": [GROUND] * 17}, "17 layers are over the limit"),
        ({"width": 400, "height": 400, "layers": [objects(VAST)]}, "use fewer or smaller ones"),
        ({"tilewidth": 0}, "tilewidth"),
        ({"layers": [tiles(1, 1)]}, "layer 'Ground': it has 2 cells"),
        ({"layers": [GROUND | {"data": "1,x"}]}, "layer 'Ground': its tile data is damaged"),
        ({"layers": [objects(thing(1, x="nan"))]}, "layer 'Things': "),
        ({"layers": [tiles(0, 0, 0, 0, 99, 0)]}, "layer 'Ground', cell 1, 1: "),
        ({"tilesets": [SHEET | {"firstgid": 2}]}, "layer 'Ground', cell 0, 0: no tileset has"),
        ({"tilesets": [SHEET | {"image": "lost.png"}]}, "there is no file 'lost.png'"),
        ({"tilesets": [SHEET | {"image": "small.tmj"}]}, "cannot read the image"),
        ({"properties": properties(table="lost.table")}, "name its folder in --data"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(tmp_path, change, complaint):
    map = tiled_map(tmp_path, **change)
    problem = refusal_of(map)
    assert (problem.file, complaint in problem.message) == (str(map), True), problem


@pytest.mark.parametrize("content", ["", "[1]", '{"layers": [', "[" * 5000])
def test_broken_json_is_refused(tmp_path, content):
    (tmp_path / "broken.tmj").write_text(content)
    assert "as Tiled saves it" in refusal_of(tmp_path / "broken.tmj").message


def test_malformed_json_is_refused_with_its_line(tmp_path):
    (tmp_path / "broken.tmj").write_bytes('{\r\n"name": "地図地図",\r\n"width" 3\r\n}\r\n'.encode())
    assert refusal_of(tmp_path / "broken.tmj").line == 3


@pytest.mark.parametrize("name", ["../sheet.png", "link.png", "{}/sheet.png"])
def test_a_file_outside_the_data_folder_is_refused_with_the_remedy(tmp_path, name):
    tiled_map(tmp_path)
    map = tiled_map(tmp_path / "inner", tilesets=[SHEET | {"image": name.format(tmp_path)}])
    (tmp_path / "inner/link.png").symlink_to(tmp_path / "sheet.png")
    message = refusal_of(map).message
    assert ("outside the data folder" in message, "--data" in message) == (True, True)
    assert read_level(map, data=tmp_path).content.width == 3


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_no_more_of_a_layer_is_unpacked_than_the_map_holds(tmp_path, monkeypatch, compression):
    monkeypatch.setattr("tuxarena.formats.snapshots.MAX_FILE_BYTES", 2**16)
    map = tiled_map(tmp_path, packed(bytes(2**23), compression))
    problem, peak = with_peak_memory(lambda: refusal_of(map))
    assert ("it has more cells" in problem.message, peak < 2**20) == (True, True)


@pytest.mark.parametrize("name", ["Non-colliding", "NoCollision", "Decor (no collision)"])
def test_a_layer_named_for_having_no_collisions_makes_no_walls(tmp_path, name):
    group = {"type": "group", "name": "Collision", "layers": [tiles(*[FLOOR] * 6, name=name)]}
    assert clips_of(tiled_map(tmp_path, GROUND, group)) == [[0, 0, 3], [0, 0, 2]]


def test_a_misspelt_property_is_reported_and_another_programs_is_not(tmp_path):
    door = thing(1, "DOOR", values={"lokc": "KEY=1", "sound": "creak.ogg"})
    spawn = thing(2, "SPAWN", values={"Dierction": 64, "team": 1})
    assert warnings_of(tiled_map(tmp_path, GROUND, objects(door, spawn))) == [
        "object 1: its property 'lokc' does nothing; did you mean 'lock'?",
        "object 2: its property 'dierction' does nothing; did you mean 'direction'?",
    ]


def test_a_sheet_whose_name_differs_in_case_is_used_or_named(tmp_path):
    map = tiled_map(tmp_path, tilesets=[SHEET | {"image": "Sheet.PNG"}])
    ignores_case = (tmp_path / "Sheet.PNG").exists()
    assert clips_of(map) if ignores_case else "called 'sheet.png'" in refusal_of(map).message


def test_a_path_from_a_windows_machine_is_refused_with_the_remedy(tmp_path):
    map = tiled_map(tmp_path, tilesets=[SHEET | {"image": "C:/Tiles/sheet.png"}])
    assert "--data" in refusal_of(map).message
