"""A map's layers with their groups undone, and the tile numbers in them."""

import base64
import sys
import zlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tuxarena.formats.tiled.importing import schema
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.importing.tiles import Tile
from tuxarena.text import counted, quoted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Tint = tuple[float, ...]
"""What red, green, blue and alpha are multiplied by."""
NO_TINT: Tint = (1, 1, 1, 1)
GID_BYTES = 4
ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


@dataclass(slots=True)
class Layer:
    """A layer, with all that it inherits from its groups."""

    own: schema.Layer
    place: Place
    names: tuple[str, ...] = ()
    """Those of its groups, and its own."""
    visible: bool = True
    tint: Tint = NO_TINT
    offset: tuple[float, float] = (0, 0)
    clip: str = ""
    gids: Sequence[int] = ()
    """Row after row."""
    tiles: dict[int, Tile] = field(default_factory=dict)
    """By gid, those in use."""
    objects: list[MapObject] = field(default_factory=list)

    def is_called(self, name: str) -> bool:
        return any(each.strip().upper() == name for each in self.names)


def ungrouped(layers: list[schema.Layer], file: Path) -> Iterator[Layer]:
    """From the bottom up, and as yet without tiles or objects."""
    top = Layer(schema.Layer(type="group", layers=layers), Place(file))
    waiting = [top]
    while waiting:
        layer = waiting.pop()
        if layer.own.type == "group":
            waiting += (_within(layer, each) for each in reversed(layer.own.layers))
        else:
            yield layer


def _within(group: Layer, own: schema.Layer) -> Layer:
    red, green, blue, alpha = (channel / 255 for channel in schema.rgba(own.tintcolor))
    tint = (red, green, blue, alpha * own.opacity)
    return Layer(
        own,
        Place(group.place.file, own.line, f"layer {quoted(own.name)}"),
        names=(*group.names, own.name),
        visible=group.visible and own.visible,
        tint=tuple(outer * inner for outer, inner in zip(group.tint, tint, strict=True)),
        offset=(group.offset[0] + own.offsetx, group.offset[1] + own.offsety),
        clip=own.values.get("clip") or group.clip,
    )


def read_gids(layer: Layer, cells: int) -> Sequence[int]:
    """A tile layer's data, of which no more is unpacked than the map has room for."""
    try:
        gids = _decoded(layer.own, cells + 1)
    except (ValueError, OverflowError, zlib.error, zstd.ZstdError):
        raise layer.place.error("its tile data is damaged; go back to an earlier copy") from None
    if len(gids) != cells:
        found = "more cells" if len(gids) > cells else counted(len(gids), "cell")
        raise layer.place.error(f"it has {found}, but the map's size makes {cells:,}")
    return gids


def _decoded(layer: schema.Layer, most: int) -> "array[int]":
    if not isinstance(layer.data, str):
        return array("I", layer.data)
    if layer.encoding == "csv":
        return array("I", map(int, layer.data.split(",", most)[:most]))
    content = base64.b64decode(layer.data)
    if layer.compression == "zstd":
        content = zstd.ZstdDecompressor().decompress(content, most * GID_BYTES)
    elif layer.compression:
        content = zlib.decompressobj(ZLIB_OR_GZIP).decompress(content, most * GID_BYTES)
    gids = array("I", content)
    if sys.byteorder == "big":
        gids.byteswap()
    return gids
