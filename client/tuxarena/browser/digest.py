"""A digest: all that the page needs to draw a level, in one file that is used as it arrives.

It is the header's length in 4 bytes, high byte first; the header, which is gzipped JSON; and the
PNG files that the header lists, end to end.
"""

import gzip
from io import BytesIO

import msgspec
import pygame

from tuxarena.browser.interface import Contents, Picture
from tuxarena.catalog import part
from tuxarena.formats.levels import unpack_level
from tuxarena.formats.packs import Pack
from tuxarena.frontends.interface import frontend_of
from tuxarena.window.sounds import EFFECTS


def build_digest(pack: Pack, game: str, entry: str, mode: str) -> bytes:
    """Raises a TuxarenaError if the pack does not hold that level."""
    level = unpack_level(pack, game, entry, mode)
    contents: Contents = part("browser", game, "contents")(level)
    characters = frontend_of(game).characters(level)
    portraits = {f"portrait:{name}": face for name, face in characters.items() if face}
    needed = {**portraits, **contents.pictures}
    later = {name: each for name, each in contents.later_pictures.items() if name not in needed}
    files = {name: as_png(picture) for name, picture in {**needed, **later}.items()}
    header = {
        "data": contents.data,
        "characters": list(characters),
        "sounds": {
            name: [{**tone._asdict(), "wave": tone.wave.__name__} for tone in tones]
            for name, tones in EFFECTS.items()
        },
        "pictures": [(name, len(file)) for name, file in files.items()],
        "needed": len(needed),
    }
    packed = gzip.compress(msgspec.json.encode(header), mtime=0)
    return b"".join((len(packed).to_bytes(4), packed, *files.values()))


def as_png(picture: Picture) -> bytes:
    if isinstance(picture, bytes):
        return picture
    file = BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()
