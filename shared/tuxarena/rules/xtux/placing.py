"""How a level starts: which ENTITY lines become entities, and which events are armed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tuxarena.formats.xtux.events import Event, Trigger
from tuxarena.formats.xtux.kinds import Ai, EntityClass, Kind
from tuxarena.formats.xtux.maps import Arena, Placement
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.rules.xtux.terrain import Terrain


class Placed(NamedTuple):
    created: tuple[Placement, ...]
    dropped: tuple[Placement, ...]
    """Those whose ground box is blocked. What the mode leaves out is in neither."""


class EventStart(NamedTuple):
    active: bool
    on: bool
    counter: int


def starting_events(events: Sequence[Event]) -> list[EventStart]:
    """The switches that start on have already worked the locks of their targets."""
    amounts: dict[str, list[int]] = defaultdict(list)
    for event in events:
        if isinstance(event.effect, Trigger) and event.effect.starts_on:
            amounts[event.effect.target].append(event.effect.amount)
    starts = []
    for event in events:
        active, lock, added = event.active, event.lock, amounts[event.symbol]
        counter = lock.key * active + sum(added) if lock else 0
        if lock and added:
            active = lock.opens_at(counter)
        on = isinstance(event.effect, Trigger) and event.effect.starts_on
        starts.append(EventStart(active, on, counter))
    return starts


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
        if arena.mode.places(kind):
            blocked = terrain.blocks(kind, each.x, each.y, starting_cliplevel(kind))
            (dropped if blocked else created).append(each)
    return Placed(tuple(created), tuple(dropped))
