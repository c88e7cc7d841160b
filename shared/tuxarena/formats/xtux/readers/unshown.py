"""The pictures that a level cannot show, and that its pack therefore leaves empty.

An empty file is never drawn, and costs a reader nothing. An absent one would be a warning.
"""

from collections.abc import Collection, Mapping
from importlib.resources.abc import Traversable
from itertools import chain

from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.readers import images


def unshown_files(
    arena: Arena, files: Mapping[str, Traversable], placed: Collection[str] = ()
) -> dict[str, Traversable]:
    """Those among a level's files. `placed` are the kinds that a game type may add."""
    kinds = {
        *placed,
        *characters(arena.kinds),
        *(each.kind for each in arena.placements if arena.mode.places(arena.kinds[each.kind])),
        *(event.picture for event in arena.events),
        # A player may bring any weapon from another level, or be given it.
        *(weapon.projectile for weapon in arena.weapons.values()),
    }
    mentions = chain(
        images.in_kinds({name: kind for name, kind in arena.kinds.items() if name in kinds}),
        images.in_weapons(arena.weapons),
        images.in_tiles([*arena.table.base.values(), *arena.table.objects.values()]),
    )
    # One file may go by several names.
    shown = {arena.images.get(mention.image) for mention in mentions}
    unshown = set(arena.images.values()) - shown
    return {name: file for name, file in files.items() if file in unshown}
