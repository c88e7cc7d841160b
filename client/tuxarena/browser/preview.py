"""A small picture of a map, for the list of rooms."""

from msgspec.structs import replace

from tuxarena.browser.digest import as_png
from tuxarena.formats.levels import unpack_level
from tuxarena.formats.packs import Pack
from tuxarena.frontends.interface import frontend_of
from tuxarena.scene.drawing import draw

SIZE = (480, 270)


def build_preview(pack: Pack, game: str, entry: str, mode: str) -> bytes:
    """The game's overview as a PNG file, cropped to fill it. Raises a TuxarenaError."""
    scene = frontend_of(game).overview(unpack_level(pack, game, entry, mode))
    return as_png(draw(replace(scene, camera=replace(scene.camera, crop=True)), SIZE))
