"""Adding to a level and its pack what a game type places."""

from collections.abc import Collection
from dataclasses import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED, Lookup
from tuxarena.formats.levels import Level, unpack_level
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, bundled_blocks
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.unshown import unshown_files
from tuxarena.text import quoted, suggestion


def with_kinds(level: Level[Arena], names: Collection[str], any_other: bool) -> Level[Arena]:
    """Ready for a game type that places the named kinds, and perhaps any other that it finds."""
    arena = level.content
    placed = arena.kinds if any_other else {name.upper() for name in names}
    left_out = unshown_files(arena, level.files)
    if needed := left_out.keys() - unshown_files(arena, level.files, placed).keys():
        files = {name: left_out[name] for name in needed}
        level = replace(level, pack=level.pack.extended(files, {}))
    return with_bundled_kinds(level, names)


def with_bundled_kinds(level: Level[Arena], names: Collection[str]) -> Level[Arena]:
    """Those that it lacks go into the pack with their pictures, since a client looks there."""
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
