"""A whole export: the Tiled file, and the pictures of its palettes."""

import json
from pathlib import Path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import read_text
from tuxarena.formats.levels import Level
from tuxarena.formats.tiled.exporting.nodes import properties
from tuxarena.formats.tiled.exporting.objects import ColourOf, Objects
from tuxarena.formats.tiled.exporting.outline import Outline, outline_of
from tuxarena.formats.tiled.exporting.palettes import Decode, Palettes, Stamp
from tuxarena.formats.tiled.tmx import Json, to_xml
from tuxarena.formats.tiled.vocabulary import MODE_PREFIXES, comment_property, objective_property
from tuxarena.formats.xtux.maps import Arena, Grid, Map
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.text import quoted

FORMAT_VERSION = "1.8"


def export(level: Level[Arena], out: Path, decode: Decode, colour_of: ColourOf) -> dict[str, bytes]:
    """The files to write, by their names from the folder of `out`. The map itself is last."""
    outline = outline_of(level.content.map, read_text(level.source.found.file).require())
    palettes = Palettes(level, (each.value.kind for each in outline.placements), out, decode)
    document = _document(level.content, outline, palettes, colour_of)
    if out.suffix.lower() != ".tmx":
        return palettes.files | {
            out.name: json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
            + b"\n"
        }
    try:
        return palettes.files | {out.name: to_xml(document)}
    except ValueError:
        raise TuxarenaError(
            f"{quoted(level.map)} holds a control character, which a .tmx file cannot; remove it"
        ) from None


def _document(arena: Arena, outline: Outline, palettes: Palettes, colour_of: ColourOf) -> Json:
    map, objects = arena.map, Objects(arena, palettes, colour_of)
    layers = {
        "BASE": _tile_layer(map, map.base, palettes.base),
        "OBJECT": _tile_layer(map, map.objects, palettes.objects),
        "TEXT": _object_layer([objects.text(each) for each in outline.texts], "#a0a0a4"),
        "EVENT": _object_layer(list(objects.events(outline.events)), "#c060ff"),
        "ENTITY": _object_layer([objects.entity(each) for each in outline.placements], "#30c070"),
        "TOPLEVEL": _tile_layer(map, map.toplevel, palettes.objects),
    }
    return {
        "type": "map",
        "version": FORMAT_VERSION,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": map.width,
        "height": map.height,
        "tilewidth": TILE_PX,
        "tileheight": TILE_PX,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": int(next(objects.ids)),
        "properties": properties(_settings(map, outline)),
        "tilesets": palettes.tilesets,
        "layers": [
            {"id": id, "name": name, "x": 0, "y": 0, "visible": True, "opacity": 1, **layer}
            for id, (name, layer) in enumerate(layers.items(), 1)
        ],
    }


def _settings(map: Map, outline: Outline) -> dict[str, str]:
    header = {"title": map.title, "author": map.author, "table": map.table}
    objective = {
        objective_property(MODE_PREFIXES[mode], key): value
        for (mode, key), value in outline.objective.items()
    }
    comments = {
        comment_property(section): "\n".join(lines)
        for section, lines in outline.comments.items()
        if lines
    }
    return header | objective | comments


def _tile_layer(map: Map, grid: Grid, stamps: dict[str, Stamp]) -> Json:
    gids = [stamps[key].gid if key in stamps else 0 for row in grid.rows for key in row]
    return {"type": "tilelayer", "width": map.width, "height": map.height, "data": gids}


def _object_layer(objects: list[Json], colour: str) -> Json:
    return {"type": "objectgroup", "color": colour, "draworder": "topdown", "objects": objects}
