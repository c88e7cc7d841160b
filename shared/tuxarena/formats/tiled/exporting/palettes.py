"""The tilesets of an export: every tile, entity type and event that the map could use."""

import os
from collections.abc import Callable, Iterable, Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from tuxarena.formats.files import Lookup
from tuxarena.formats.levels import Level, folder_of
from tuxarena.formats.tiled.exporting.nodes import properties
from tuxarena.formats.tiled.pictures import fingerprint, png_of
from tuxarena.formats.tiled.tmx import Json
from tuxarena.formats.tiled.vocabulary import ARGUMENTS, BOTH_MODES, Value, body_of, usual_flags
from tuxarena.formats.xtux.kinds import EntityClass, Kind, Pose
from tuxarena.formats.xtux.maps import MARKS, SPAWN, Arena
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.tiles import TILE_PX, Tile

Decode = Callable[[Traversable], Image.Image | None]
"""Reads an image as the game does, in RGBA. Pillow fails on most XPM files."""

FOLDER = "palette"
TILE = (TILE_PX, TILE_PX)
PICTURE_USES = {
    "DOOR": ("GATE", "DOOR"),
    "TRIGGER": ("SWITCH",),
    "TELEPORT": ("PORTAL", "TELEPORT"),
    "ENDLEVEL": ("WAY_OUT", "EXIT"),
    "MESSAGE": ("NOTICE", "SIGN"),
    "DAMAGE": ("FLAMES",),
}
"""The event that a picture starts out as, by a word in its name."""
BADGE_COLOURS = {"RED": "#c0392b", "BLUE": "#2e6fd8", SPAWN: "#2e9e5b"}
EVENT_COLOUR = "#8e44ad"


class Stamp(NamedTuple):
    gid: int
    size: tuple[int, int]


class Palettes:
    def __init__(
        self, level: Level[Arena], placed: Iterable[str], out: Path, decode: Decode
    ) -> None:
        """`placed` are the types on the map, which get a tile even if the data lacks them."""
        self._arena = arena = level.content
        self._lookup = Lookup(level.source.data)
        self._out = out
        self._decode = decode
        self.tilesets: list[Json] = []
        self.files: dict[str, bytes] = {}
        """Pictures for Tiled to show, by their names from the map's folder."""
        self._next_gid = 1
        self.base = self._tiles("BASE", arena.table.base)
        self.objects = self._tiles("OBJECT", arena.table.objects)
        pictures = {name: k for name, k in arena.kinds.items() if k.class_ is EntityClass.VIRTUAL}
        placeable = (name for name in arena.kinds if name not in pictures)
        self._open("ENTITY")
        types = dict.fromkeys((SPAWN, *placeable, *MARKS, *placed))
        self.entities = {type: self._entity(type) for type in types}
        self._open("EVENT")
        self.pictures = {name: self._picture(kind) for name, kind in pictures.items()}
        self.events = {type: self._event(type, _badge(type)) for type in ARGUMENTS}

    def _tiles(self, label: str, tiles: Mapping[str, Tile]) -> dict[str, Stamp]:
        self._open(label)
        return {key: self._tile(key, tile) for key, tile in tiles.items()}

    def _tile(self, key: str, tile: Tile) -> Stamp:
        values = {"key": key, "clip": tile.clip.name}
        found = self._lookup.find(tile.image, images.FOLDERS)
        image = self._decode(found.file) if found else None
        if found is None or image is None:
            return self._add("missing", _badge(key), values)
        name, side = Path(found.name).stem, min(image.size)
        square = image.crop((0, 0, side, side)).resize(TILE, Image.Resampling.NEAREST)
        return self._add(name, square, values, own=found.file if image.size == TILE else None)

    def _entity(self, type: str) -> Stamp:
        width, height = body_of(type, self._arena.kinds)
        kind = self._arena.kinds.get(type)
        image = kind and self._sprite(kind, (Pose.ALIVE,))
        values: dict[str, Value] = {"direction": 0, "speed": 0, "mode": BOTH_MODES}
        values |= {"body_width": width, "body_height": height}
        return self._add(type.lower(), image or _badge(type), values, type)

    def _picture(self, kind: Kind) -> Stamp:
        uses = (use for use, words in PICTURE_USES.items() if any(w in kind.name for w in words))
        type = next(uses, "NONE")
        at_rest = (
            (Pose.DEAD, Pose.ALIVE) if type in ("DOOR", "TRIGGER") else (Pose.ALIVE, Pose.DEAD)
        )
        image = self._sprite(kind, at_rest) or _badge(kind.name)
        return self._event(type, ImageOps.pad(image, TILE), kind.name)

    def _event(self, type: str, image: Image.Image, picture: str = "") -> Stamp:
        lock = "KEY=1" if type == "DOOR" else ""
        values = {**usual_flags(type), **ARGUMENTS[type], "lock": lock, "picture": picture}
        return self._add((picture or type).lower(), image, values | {"mode": BOTH_MODES}, type)

    def _sprite(self, kind: Kind, poses: Iterable[Pose]) -> Image.Image | None:
        """The first cell that faces the viewer, in the first of the poses that has a sheet."""
        for animation in filter(None, map(kind.animations.get, poses)):
            file = self._arena.images.get(animation.image or "")
            if file and (sheet := self._decode(file)):
                width = animation.cell_width or sheet.width // max(animation.columns, 1)
                height = animation.cell_height or sheet.height // animation.directions
                left, top = animation.steps[0] * width, animation.directions // 2 * height
                left, top = left * (0 <= left < sheet.width), top * (top < sheet.height)
                return sheet.crop((left, top, left + max(width, 1), top + max(height, 1)))
        return None

    def _open(self, name: str) -> None:
        sizes = {"tilewidth": TILE_PX, "tileheight": TILE_PX, "tilecount": 0, "columns": 0}
        self.tilesets.append({"firstgid": self._next_gid, "name": name, **sizes, "tiles": []})

    def _add(
        self,
        name: str,
        image: Image.Image,
        values: Mapping[str, Value],
        type: str = "",
        own: Traversable | None = None,
    ) -> Stamp:
        """A tile of the latest tileset. Where it can, Tiled shows the author's `own` file."""
        tileset = self.tilesets[-1]
        tile: Json = {"id": tileset["tilecount"], **({"type": type} if type else {})}
        tile |= {
            "properties": properties(values),
            "image": self._link(own) or self._copy(name, image),
        }
        tileset["tiles"].append(tile | {"imagewidth": image.width, "imageheight": image.height})
        tileset["tilecount"] += 1
        self._next_gid += 1
        return Stamp(self._next_gid - 1, image.size)

    def _link(self, file: Traversable | None) -> str | None:
        if not (isinstance(file, Path) and file.suffix.lower() == ".png"):
            return None
        if not file.resolve().is_relative_to(folder_of(self._out).resolve()):
            return None
        return Path(os.path.relpath(file.resolve(), self._out.parent.resolve())).as_posix()

    def _copy(self, name: str, image: Image.Image) -> str:
        harmless = "".join(letter if letter.isalnum() else "_" for letter in name[:40])
        file = f"{FOLDER}/{harmless}-{fingerprint(image.tobytes())}.png"
        self.files[file] = png_of(image)
        return file


def _badge(name: str) -> Image.Image:
    """For what has no picture of its own."""
    words = name[:40].split("_")
    badge = Image.new("RGBA", TILE)
    pen = ImageDraw.Draw(badge)
    colour = BADGE_COLOURS.get(words[0], EVENT_COLOUR)
    pen.rounded_rectangle((2, 2, TILE_PX - 3, TILE_PX - 3), 10, f"{colour}b0", "white", 2)
    px = min(14, 80 // max(*map(len, words), 1))
    centre = TILE_PX / 2, TILE_PX / 2
    pen.multiline_text(centre, "\n".join(words), "white", anchor="mm", align="center", font_size=px)
    return badge
