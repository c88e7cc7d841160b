"""The options `starts` and `loadout` of `reset`, checked against a level."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from tuxarena.formats.xtux.maps import HEADINGS, Arena
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.games.interface import Start
from tuxarena.gametypes.entities import LARGEST, one_of


def start_on(arena: Arena, place: Any, loadout: Any) -> Start:
    """Either may be None, which leaves it to the game type. Raises ValueError."""
    weapons = None if loadout is None else _weapons(arena, loadout)
    if place is None:
        return Start(weapons=weapons)
    numbers = np.asarray(place)
    if numbers.shape not in ((2,), (3,)) or numbers.dtype.kind not in "iuf":
        raise ValueError(f"a start is (x, y) or (x, y, heading), not {place!r}")
    x, y, *heading = map(float, numbers)
    if not (0 <= x < arena.width * TILE_PX and 0 <= y < arena.height * TILE_PX):
        size = f"{arena.width * TILE_PX} x {arena.height * TILE_PX} px"
        raise ValueError(f"the start {place!r} is off the map, which is {size}")
    if arena.clips[int(y // TILE_PX)][int(x // TILE_PX)] >= Clip.GROUNDCLIP:
        raise ValueError(f"nobody can stand at the start {place!r}; it is in px, not tiles")
    if heading and not 0 <= heading[0] <= HEADINGS:
        raise ValueError(f"a heading is from 0 to {HEADINGS}, not {heading[0]:g}")
    return Start((x, y), heading[0] if heading else None, weapons)


def _weapons(arena: Arena, loadout: Any) -> dict[str, int | None]:
    names = list(loadout) if isinstance(loadout, Mapping | list | tuple) else [None]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"a loadout is a list of weapons or a dict of rounds, not {loadout!r}")
    given = loadout if isinstance(loadout, Mapping) else dict.fromkeys(loadout)
    return {one_of(name, arena.weapons, "weapon"): _rounds(given[name]) for name in given}


def _rounds(given: Any) -> int | None:
    if given is not None and not (isinstance(given, Integral) and 0 <= int(given) <= LARGEST):
        raise ValueError(f"rounds are a whole number from 0 to {LARGEST:,}, not {given!r}")
    return None if given is None else int(given)
