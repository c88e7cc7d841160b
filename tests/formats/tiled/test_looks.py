"""A map that was not made for us looks as it does in Tiled."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
from lxml import etree
from PIL import Image, ImageChops, ImageStat

from tests.formats.tiled.samples import (
    BLUE,
    CORNER,
    FLOOR,
    GREEN,
    GROUND,
    RED,
    SHEET,
    WALL,
    WATER,
    WHITE,
    objects,
    refusal_of,
    run_tiled,
    sheet,
    thing,
    tiled_map,
    tiles,
)
from tests.running import tuxarena_here
from tuxarena.formats import read_level

pytestmark = pytest.mark.slow

EXAMPLES = Path("/usr/share/doc/tiled/examples")
ORTHOGONAL = [
    "desert.tmx",
    "orthogonal-outside.tmx",
    "perspective_walls.tmx",
    "rpg/island.tmx",
    "sewer_automap/sewers.tmx",
    "sewers.tmx",
    "sticker-knight/map/sandbox.tmx",
    "sticker-knight/map/sandbox2.tmx",
]
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """Tiled's own maps, of which Debian compresses some."""
    if not EXAMPLES.is_dir():
        pytest.skip("Tiled's examples are not installed")
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("tiled") / "examples")
    for file in folder.rglob("*.gz"):
        file.with_suffix("").write_bytes(gzip.decompress(file.read_bytes()))
    return folder


def rendered(map, folder, *options):
    ran = tuxarena_here("render", map, "-o", folder / "ours.png", *options)
    assert ran.returncode == 0, ran.stderr
    return Image.open(folder / "ours.png").convert("RGB")


def only_tiles(map):
    """For `tmxrasterizer`, which outlines shapes as the editor does and cannot read templates."""
    plain = map.with_suffix(".plain.tmx")
    if "template=" in map.read_text():
        run_tiled("tiled", "--detach-templates", "--export-map", "tmx", map, plain)
    tree = etree.parse(plain if plain.exists() else map)
    for shape in tree.xpath("//object[not(@gid)]"):
        shape.getparent().remove(shape)
    tree.write(plain)
    return plain


def difference_from_tiled(map, reference, folder, px, *options):
    """At `px` a cell: the mean over the map and in its worst cell, from 0 to 255."""
    ours = rendered(map, folder, "--scale", px / 64, *options)
    run_tiled("tmxrasterizer", "--no-smoothing", reference, folder / "theirs.png")
    theirs = Image.open(folder / "theirs.png").convert("RGBA")
    colour = next(iter(re.findall(r'backgroundcolor="(#\w+)"', map.read_text())), "black")
    theirs = Image.alpha_composite(Image.new("RGBA", theirs.size, colour), theirs).convert("RGB")
    difference = ImageChops.difference(ours, theirs.resize(ours.size, Image.Resampling.BOX))
    worst = max(high for _, high in difference.reduce(px).getextrema())
    return max(ImageStat.Stat(difference).mean), worst


@pytest.mark.parametrize("name", ORTHOGONAL)
def test_tileds_own_map_is_drawn_as_tiled_draws_it(examples, tmp_path, name):
    map = examples / name
    mean, worst = difference_from_tiled(map, only_tiles(map), tmp_path, 8, "--data", examples)
    assert (mean < 2, worst < 24) == (True, True), (mean, worst)


def test_flips_groups_tints_and_tile_objects_are_drawn_as_tiled_draws_them(tmp_path):
    flips = (0, ACROSS, DOWN, DIAGONAL, DIAGONAL | ACROSS, DIAGONAL | ACROSS | DOWN)
    faint = tiles(WALL, 0, 0, 0, WATER, 0, opacity=0.5, tintcolor="#ff8080")
    group = {"type": "group", "name": "Group", "visible": True, "opacity": 0.5, "layers": [faint]}
    lopsided = {"firstgid": 9, "name": "half", "image": "sheet.png", "tilewidth": 32}
    map = tiled_map(
        tmp_path,
        GROUND,
        tiles(0, 0, 0, 10 | DIAGONAL, 10 | DOWN, 0),
        tiles(*(CORNER | flip for flip in flips)),
        group,
        tiles(*[WALL] * 6, visible=False),
        objects(
            thing(1, x=20, y=2, width=24, height=8, gid=WATER, rotation=90),
            thing(2, x=4, y=30, width=32, height=16, gid=CORNER | ACROSS),
            thing(3, x=0, y=16, gid=WALL, visible=False),
        ),
        tilesets=[SHEET, lopsided | {"tileheight": 16, "tileoffset": {"x": 4, "y": -2}}],
    )
    assert difference_from_tiled(map, map, tmp_path, 16)[1] <= 2


@pytest.mark.parametrize("format", ["png", "jpg", "gif", "bmp"])
def test_a_sheet_may_have_margins_and_be_in_another_file(tmp_path, format):
    spaced = Image.new("RGB", (3 + 2 * 18, 3 + 2 * 18), WHITE)
    for at, colour in enumerate((GREEN, RED, BLUE)):
        x, y = 3 + at % 2 * 18, 3 + at // 2 * 18
        spaced.paste(colour, (x, y, x + 16, y + 16))
    (tmp_path / "sets").mkdir()
    spaced.save(tmp_path / f"sets/spaced.{format}", quality=100, subsampling=0)
    tileset = SHEET | {"image": f"spaced.{format}", "margin": 3, "spacing": 2}
    (tmp_path / "sets/spaced.tsj").write_text(json.dumps(tileset))
    map = tiled_map(tmp_path / "maps", tilesets=[{"firstgid": 1, "source": "../sets/spaced.tsj"}])
    picture = rendered(map, tmp_path)
    seen = [part for at in ((0, 0), (191, 0), (128, 127)) for part in picture.getpixel(at)]
    assert seen == pytest.approx([*GREEN, *RED, *BLUE], abs=3)


def test_a_transparent_colour_shows_what_is_below(tmp_path):
    layers = tiles(*[FLOOR] * 6), tiles(WALL, WATER, 0, 0, 0, 0)
    map = tiled_map(tmp_path, *layers, tilesets=[SHEET | {"transparentcolor": "#c80000"}])
    picture = rendered(map, tmp_path)
    assert (picture.getpixel((32, 32)), picture.getpixel((96, 32))) == (GREEN, BLUE)


def test_an_image_layer_repeats_over_the_background(tmp_path):
    layer = {"type": "imagelayer", "image": "dot.png", "offsety": 16, "repeatx": True}
    map = tiled_map(tmp_path, layer, backgroundcolor="#0000c8")
    sheet().crop((48, 0, 64, 16)).save(tmp_path / "dot.png")
    picture = rendered(map, tmp_path)
    assert [picture.getpixel(at) for at in ((130, 2), (130, 66), (170, 66))] == [BLUE, WHITE, BLUE]


def test_layers_from_toplevel_up_are_above_the_players(tmp_path):
    above = tiles(WALL, 0, 0, 0, 0, 0, name="Toplevel"), tiles(0, CORNER, 0, 0, 0, 0)
    arena = read_level(tiled_map(tmp_path, GROUND, *above)).content
    assert [len(row.strip()) for row in arena.map.toplevel.rows] == [2, 0]
    assert arena.clips[0][0] == 0


def test_more_tiles_than_a_pack_holds_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("tuxarena.formats.tiled.importing.flattening.MAX_PACK_FILES", 2)
    problem = refusal_of(tiled_map(tmp_path))
    assert (Path(problem.file).name, "a level's pack" in problem.message) == ("small.tmj", True)
