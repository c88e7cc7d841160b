"""From XTux to Tiled and back."""

import json
import re
import shutil
from dataclasses import astuple, replace
from functools import cache

import pytest

from tests.formats.tiled.samples import run_tiled
from tests.games.xtux.stage import RIGHT, Stage, write_map
from tests.games.xtux.test_corpus import MAPS
from tests.running import ROOT, tuxarena_here
from tuxarena.checks.xtux.facts import facts_of
from tuxarena.cli import conversion
from tuxarena.formats import read_level
from tuxarena.formats.tiled.exporting import palettes
from tuxarena.formats.tiled.pictures import png_of
from tuxarena.formats.xtux.maps import Mode
from tuxarena.formats.xtux.tiles import TILE_PX

BUNDLED_MAPS = sorted(path.stem for path in ROOT.glob("data/maps/*.map"))
TICKS = 30
DECODE = cache(conversion._decode)
PNG_FILES = {}
AWKWARD = """\
# Above the title.
Fish & <Chips>
6 4
default.table
Zoë

# About the objective.
OBJECTIVE
type ELIMINATE_CLASS
$nextmap lost.map
%success_msg Won, "really".

  # Indented.
#Two lines.
BASE
######
#....#
#....#
######

OBJECT
------
---C--
------
------

TOPLEVEL
---t--
------
------
------

EVENT
y--?-#
-aa-t-
-a--d-
a----<

EVENTMETA
# An L and an island.
$MESSAGE a y n y y <NOTICE> Two  spaces, é & <b>.
%DAMAGE a y y n n 5
TELEPORT t y y y n 40 -1 64 9
DOOR d n y y n KEY>2 <GATE_RED>
TRIGGER # y y y y KEY=1 <SWITCH_RED> d y -3 Click.
TRIGGER y y y y y ! n 1
MAP_TARGET < y y y y 0 2 2 There.
LOOKAT u y y y y 128 On no cell.
LOOKAT u y y y y 64 Replaces it.

TEXT
# Lettering.
10 20 wheat3 1   Indented  words
10 50 #FFAA00 7 Large

ENTITY
$SPAWN 65 67 64 3
# A creature.
%MITE 129 -5 255 0
NO_SUCH_THING 1 2 3 4
RED_BASE 64 64 0 0
# The end.
"""


def convert(source, target, *options):
    ran = tuxarena_here("convert", source, "-o", target, *options)
    assert ran.returncode == 0, ran.stderr
    return target


def through_tiled(source, folder, suffix, saved_suffix):
    """Exports a map, has Tiled save it in another folder, and gives what Tiled saved."""
    exported, saved = convert(source, folder / f"out/map{suffix}"), folder / f"map{saved_suffix}"
    run_tiled(
        "tiled", "--export-map", {".tmx": "tmx", ".tmj": "json"}[saved_suffix], exported, saved
    )
    return saved


def meaning(map):
    """All that a map's file says, but for the numbers of its lines."""
    setups = [
        (
            [replace(each, line=0) for each in (*s.events, *s.spawn_points, *s.placements)],
            astuple(s.objective)[:4],
        )
        for s in map.setups.values()
    ]
    grids = [grid.rows for grid in (map.base, map.objects, map.toplevel, map.symbols)]
    return map.title, map.author, map.table, grids, [astuple(t)[:5] for t in map.texts], setups


def comments(path):
    return set(re.findall(r"^# .*", path.read_text(encoding="utf-8"), re.MULTILINE))


def assert_survives(source, data, folder, suffix):
    """`data` is a copy of the source's data folder."""
    saved = through_tiled(source, folder, suffix, suffix)
    back = convert(saved, data / "maps" / source.name, "--data", data)
    assert comments(back) >= comments(source)
    before, after = ([Stage(map, mode, seed=1) for mode in Mode] for map in (source, back))
    old, new = ([each.level.content for each in stages] for stages in (before, after))
    assert meaning(new[0].map) == meaning(old[0].map)
    assert facts_of(new) == facts_of(old)
    assert list(map(outcome_of_play, after)) == list(map(outcome_of_play, before))


def outcome_of_play(stage):
    """While three players run and shoot, a fourth steps on every event that leaves them there."""
    walker = stage.join("walker")
    for number in range(3):
        stage.join(f"p{number}").hold(RIGHT, heading=64 * number, fire=True)
    stage.run(TICKS)
    for event in stage.level.content.events:
        if event.cells and event.type not in ("ENDLEVEL", "OBJECTIVE_COMPLETE"):
            walker.put(*(TILE_PX * each for each in event.cells[0]))
            walker.hold(RIGHT, ticks=1)
    return stage.match.game.checksum(), walker.notices


@pytest.fixture(autouse=True)
def each_picture_made_once(monkeypatch):
    """The maps share their palettes, which take much of an export's time."""

    def known_png_of(image):
        if (key := (image.size, image.tobytes())) not in PNG_FILES:
            PNG_FILES[key] = png_of(image)
        return PNG_FILES[key]

    monkeypatch.setattr(conversion, "_decode", DECODE)
    monkeypatch.setattr(palettes, "png_of", known_png_of)


@pytest.fixture(scope="module")
def original_data(corpus, tmp_path_factory):
    copy = tmp_path_factory.mktemp("original") / "data"
    return shutil.copytree(corpus / "xtux/data", copy, ignore=shutil.ignore_patterns("maps"))


@pytest.mark.parametrize("name", BUNDLED_MAPS)
@pytest.mark.slow
def test_a_bundled_map_survives_tiled(name, tmp_path):
    assert_survives(ROOT / f"data/maps/{name}.map", tmp_path, tmp_path, ".tmj")


@pytest.mark.parametrize("name", MAPS)
def test_an_original_map_survives_tiled(name, corpus, original_data, tmp_path):
    assert_survives(corpus / f"xtux/data/maps/{name}.map", original_data, tmp_path, ".tmx")


@pytest.fixture
def awkward(tmp_path):
    (tmp_path / "awkward.map").write_text(AWKWARD, encoding="utf-8")
    return tmp_path / "awkward.map"


@pytest.mark.parametrize("suffixes", [(".tmx", ".tmj"), (".tmj", ".tmx")])
def test_every_kind_of_line_comes_back_as_it_was(awkward, tmp_path, suffixes):
    back = convert(through_tiled(awkward, tmp_path, *suffixes), tmp_path / "back.map")
    assert back.read_text(encoding="utf-8") == AWKWARD


@pytest.mark.parametrize("loss", [("KEY=1 ", ""), ("$MESSAGE", "%MESSAGE"), ("TELEPORT", "#")])
def test_the_comparisons_notice_a_lost_lock_filter_or_event(tmp_path, loss):
    events = ["TRIGGER s y y y y d n 1", "DOOR d n y y n KEY=1 ", "$MESSAGE m y y y y Hello."]
    rows = ["." * 9, ".s.d.m.t.", "." * 9]
    events += ["TELEPORT t y y y y 1 0 0 0"]
    map = write_map(tmp_path, rows, events=events, entities=["SPAWN 0 128 0 0"])
    before = Stage(map, Mode.SAVETHEWORLD)
    map.write_text(map.read_text().replace(*loss))
    after = Stage(map, Mode.SAVETHEWORLD)
    assert meaning(after.level.content.map) != meaning(before.level.content.map)
    assert outcome_of_play(after) != outcome_of_play(before)


def test_a_line_that_the_game_skips_comes_back_as_a_comment(awkward, tmp_path):
    awkward.write_text(AWKWARD + "MITE 1 2\n", encoding="utf-8")
    back = convert(convert(awkward, tmp_path / "a.tmx"), tmp_path / "back.map")
    assert back.read_text(encoding="utf-8").endswith("# The end.\n# MITE 1 2\n")


def test_an_export_has_names_links_sprites_and_palettes(awkward, tmp_path):
    map = json.loads(convert(awkward, tmp_path / "a.tmj").read_bytes())
    layers = {layer["name"]: layer for layer in map["layers"]}
    by_id = {each["id"]: each for each in layers["EVENT"]["objects"]}

    def target_of(name):
        (event,) = (each for each in by_id.values() if each["name"] == name)
        (target,) = (each for each in event["properties"] if each["name"] == "target")
        assert target["type"] == "object"
        return by_id[target["value"]]

    assert target_of("trigger #")["name"] == "door d"
    assert (target_of("teleport t")["x"], target_of("teleport t")["y"]) == (40.5 * 64, -32)
    assert all(each["gid"] for each in layers["ENTITY"]["objects"])
    arena, sets = read_level(awkward).content, {s["name"]: s["tiles"] for s in map["tilesets"]}
    assert len(sets["BASE"]) == len(arena.table.base)
    assert len(sets["OBJECT"]) == len(arena.table.objects)
    offered = {tile["type"] for tile in sets["ENTITY"]}
    offered |= {each["value"] for tile in sets["EVENT"] for each in tile["properties"]}
    assert offered >= arena.kinds.keys()
    assert all((tmp_path / tile["image"]).is_file() for each in sets.values() for tile in each)


@pytest.mark.parametrize(
    ("map", "out", "complaint"),
    [
        ("first_light", "a.map", "becomes a .tmx or .tmj"),
        ("skirmish", "a.tmx", "only XTux maps convert"),
    ],
)
def test_what_cannot_be_converted_is_refused(tmp_path, map, out, complaint):
    ran = tuxarena_here("convert", map, "-o", tmp_path / out)
    assert (ran.returncode != 0, complaint in ran.stderr) == (True, True)
    assert not list(tmp_path.iterdir())
