"""Small Tiled maps, and Tiled's own programs."""

import json
import os
import shutil
import subprocess

import pytest
from PIL import Image

from tuxarena.formats import DataError, read_level

RED, GREEN, BLUE, WHITE = (200, 0, 0), (0, 200, 0), (0, 0, 200), (255, 255, 255)
FLOOR, WALL, WATER, CORNER = 1, 2, 3, 4
"""The gids of `SHEET`. CORNER is clear, but for a white top left quarter."""


def run_tiled(program, *arguments):
    if shutil.which(program) is None:
        pytest.skip("Tiled is not installed")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([program, *arguments], env=environment, check=True, capture_output=True)


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


SHEET = {
    "firstgid": 1,
    "name": "sheet",
    "image": "sheet.png",
    "tilewidth": 16,
    "tileheight": 16,
    "tiles": [
        {"id": 1, "properties": properties(clip="ALLCLIP")},
        {"id": 2, "properties": properties(Clip="groundclip")},
    ],
}


def sheet():
    image = Image.new("RGBA", (64, 16))
    for at, colour in enumerate((GREEN, RED, BLUE)):
        image.paste(colour, (16 * at, 0, 16 * at + 16, 16))
    image.paste(WHITE, (48, 0, 56, 8))
    return image


def tiles(*gids, name="Ground", **more):
    size = {"width": 3, "height": 2, "opacity": 1, "visible": True}
    return {"type": "tilelayer", "name": name, "data": list(gids), **size, **more}


def thing(id, type="", x=0, y=0, width=16, height=16, values=None, **more):
    box = {"x": x, "y": y, "width": width, "height": height, "visible": True}
    return {"id": id, "type": type, **box, "properties": properties(**values or {}), **more}


def objects(*things, name="Things", **more):
    shown = {"opacity": 1, "visible": True}
    return {"type": "objectgroup", "name": name, "objects": list(things), **shown, **more}


GROUND = tiles(FLOOR, FLOOR, WALL, FLOOR, FLOOR, WATER)


def tiled_map(folder, *layers, **more):
    """A .tmj file of 3 x 2 cells."""
    folder.mkdir(parents=True, exist_ok=True)
    sheet().save(folder / "sheet.png")
    size = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    map = {"orientation": "orthogonal", **size, "tilesets": [SHEET], "layers": layers or [GROUND]}
    (folder / "small.tmj").write_text(json.dumps(map | more))
    return folder / "small.tmj"


def clips_of(map):
    return [list(row) for row in read_level(map).content.clips]


def warnings_of(map):
    return [problem.message for problem in read_level(map).warnings]


def refusal_of(map, data=None):
    with pytest.raises(DataError) as caught:
        read_level(map, data=data)
    (problem,) = caught.value.problems
    return problem
