"""Adding bundled kinds to a level whose own `entities` file lacks them."""

from collections.abc import Collection
from dataclasses import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, Lookup
from tuxarena.formats.levels import Level, unpack_level
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, bundled_blocks
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.text import quoted, suggestion


def with_bundled_kinds(level: Level[Arena], names: Collection[str]) -> Level[Arena]:
    """They go into the pack, with their pictures, since that is where a client looks for a kind."""
    missing = [name.upper() for name in names if name.upper() not in level.content.kinds]
    if not missing:
        return level
    file = BUNDLED / KINDS_FILE
    kinds = read_kinds(file).require()
    for name in missing:
        if name not in kinds:
            hint = suggestion(name, kinds)
            raise TuxarenaError(f"there is no bundled entity type {quoted(name)}{hint}")
    text = "".join(
        f"\n[{name}]\n" + "".join(f"{line.text}\n" for line in block.settings.meaningful())
        for name, block in bundled_blocks(KINDS_FILE).items()
        if name in missing
    )
    lookup = Lookup(level.source.data)
    images.find_images(lookup, file, images.in_kinds({name: kinds[name] for name in missing}))
    pack = level.pack.extended(lookup.used, {KINDS_FILE: text.encode()})
    merged = unpack_level(pack, level.game, level.source.found.name, level.mode)
    return replace(level, content=merged.content, pack=pack)
