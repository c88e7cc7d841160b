"""The parts of Tiled's formats that matter here, under Tiled's own names."""

from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Size = Annotated[int, Meta(ge=1, lt=2**31)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
"""A tile's number in the whole map, with its flips in the highest bits. 0 is no tile."""
Colour = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?\Z")]
"""RRGGBB or AARRGGBB."""


class Point(Struct, frozen=True):
    x: Number = 0
    y: Number = 0


class Property(Struct):
    name: str
    value: Any = ""


class Node(Struct, kw_only=True, dict=True):
    name: str = ""
    properties: list[Property] = []
    line: Size = 1
    """Known in XML only."""

    @cached_property
    def values(self) -> dict[str, str]:
        """Its properties as text, by their names in lower case."""
        return {each.name.strip().lower(): str(each.value) for each in self.properties}


class Typed(Node, kw_only=True):
    type: str = ""
    class_: str = field(name="class", default="")
    """What Tiled 1.9 calls the type."""


class Frame(Struct):
    tileid: Count


class Tile(Typed, kw_only=True):
    id: Count
    image: str = ""
    transparentcolor: Colour = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    """With `x`, `y` and `width`, the part of its own image that it shows, if not all."""
    animation: list[Frame] = []


class Tileset(Node, kw_only=True):
    firstgid: Size = 1
    source: str = ""
    """The file that holds all the rest, unless the map does."""
    image: str = ""
    """A sheet. Without one, each tile has an image."""
    transparentcolor: Colour = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tileoffset: Point = Point()
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: list[Tile] = []

    @cached_property
    def by_id(self) -> dict[int, Tile]:
        return {tile.id: tile for tile in self.tiles}


class Text(Struct):
    text: str = ""
    color: Colour = "#000000"
    pixelsize: Number = 16


class Object(Typed, kw_only=True):
    id: Count = 0
    template: str = ""
    gid: Gid = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    visible: bool = True
    ellipse: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: Text | None = None


class Template(Struct):
    object: dict[str, Any]
    tileset: Tileset | None = None


class Layer(Node, kw_only=True):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    visible: bool = True
    opacity: Annotated[float, Meta(ge=0, le=1)] = 1
    tintcolor: Colour = ""
    offsetx: Number = 0
    offsety: Number = 0
    layers: list["Layer"] = []
    data: str | list[Gid] = ""
    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    objects: list[dict[str, Any]] = []
    """Each is an Object. Only the keys that it has override its template's."""
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False


class Map(Node, kw_only=True):
    orientation: str
    width: Count
    height: Count
    tilewidth: Size
    tileheight: Size
    infinite: bool = False
    renderorder: str = "right-down"
    backgroundcolor: Colour = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def rgba(colour: str) -> tuple[int, int, int, int]:
    alpha, red, green, blue = bytes.fromhex(colour.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha
