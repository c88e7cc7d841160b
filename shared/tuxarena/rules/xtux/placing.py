"""Which of a map's ENTITY lines become entities."""

from typing import NamedTuple

from tuxarena.formats.xtux.kinds import Ai, EntityClass, Kind
from tuxarena.formats.xtux.maps import Arena, Mode, Placement
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.rules.xtux.terrain import Terrain

_CAMPAIGN_ONLY = (EntityClass.GOODIE, EntityClass.BADDIE)


class Placed(NamedTuple):
    created: tuple[Placement, ...]
    dropped: tuple[Placement, ...]
    """Those whose ground box is blocked. What the mode leaves out is in neither."""


def starting_cliplevel(kind: Kind) -> Clip:
    """The clip level of an entity that no player runs, when it is created and on patrol."""
    if kind.class_ is EntityClass.PROJECTILE:
        return kind.cliplevel
    keeps_to_its_beat = kind.class_ is EntityClass.BADDIE or kind.ai is not Ai.NONE
    return Clip.AICLIP if keeps_to_its_beat else kind.cliplevel


def place(arena: Arena) -> Placed:
    terrain = Terrain(arena.clips)
    created: list[Placement] = []
    dropped: list[Placement] = []
    for each in arena.placements:
        kind = arena.kinds[each.kind]
        if arena.mode is Mode.SAVETHEWORLD or kind.class_ not in _CAMPAIGN_ONLY:
            blocked = terrain.blocks(kind, each.x, each.y, starting_cliplevel(kind))
            (dropped if blocked else created).append(each)
    return Placed(tuple(created), tuple(dropped))
