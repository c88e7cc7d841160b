"""What a map holds, as `check --json` prints it."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.rules.xtux.placing import place
from tuxarena.rules.xtux.terrain import Terrain


def facts_of(arenas: Sequence[Arena]) -> dict[str, object]:
    """From the same map in each mode."""
    map, clips = arenas[0].map, arenas[0].clips
    return {
        "name": map.title,
        "author": map.author,
        "width": map.width,
        "height": map.height,
        "table": map.table,
        "clip_counts": {clip.name: sum(row.count(clip) for row in clips) for clip in Clip},
        "clip_sha256": hashlib.sha256("".join(Terrain(clips).digits()).encode()).hexdigest(),
        "modes": {arena.mode.value: _in_mode(arena) for arena in arenas},
    }


def _in_mode(arena: Arena) -> dict[str, object]:
    created, dropped = place(arena)
    return {
        "spawn_points": len(arena.spawn_points),
        "entities": dict(Counter(sorted(placement.kind for placement in created))),
        "dropped": [{"type": each.kind, "x": each.x, "y": each.y} for each in dropped],
        "events": dict(Counter(sorted(event.type for event in arena.events))),
    }
