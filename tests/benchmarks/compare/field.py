"""The map that every server hosts: walls among open ground, as crowded at any size."""

import json
from pathlib import Path
from random import Random

from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.rules.xtux.geometry import VIEW_HEIGHT, VIEW_WIDTH, ground_top
from tuxarena.rules.xtux.movement import FRICTION

TILES_PER_CLIENT = 100 * 100 / 256
TICK_RATE = 30


def write_field(folder: Path, clients: int) -> Path:
    """Write it as an XTux map, and beside that as JSON with the figures of the default player."""
    side = round((clients * TILES_PER_CLIENT) ** 0.5)
    rows = ["".join(_tile(x, y, side) for x in range(side)) for y in range(side)]
    floor = [(x, y) for y in range(side) for x in range(side) if rows[y][x] == "."]
    spawns = [(x * TILE_PX, y * TILE_PX) for x, y in Random(1).sample(floor, clients)]
    lines = ["Field", f"{side} {side}", "default.table", "tuxarena", "BASE", *rows]
    lines += ["OBJECT", *["-" * side] * side, "ENTITY"]
    path = folder / f"field_{clients}.map"
    path.write_text("\n".join([*lines, *(f"SPAWN {x} {y} 0 0" for x, y in spawns), ""]))

    arena = load_level(locate(str(path)), "HOLYWAR").content
    player = next(iter(characters(arena.kinds).values()))
    facts = {
        "rows": rows,
        "spawns": spawns,
        "tickRate": TICK_RATE,
        "tile": TILE_PX,
        "view": {"width": VIEW_WIDTH, "height": VIEW_HEIGHT},
        "friction": FRICTION,
        "body": {
            "width": player.width,
            "height": player.height,
            "groundTop": ground_top(player.height),
            "speed": player.speed,
            "accel": player.accel,
        },
    }
    path.with_suffix(".json").write_text(json.dumps(facts))
    return path


def _tile(x: int, y: int, side: int) -> str:
    border = min(x, y) == 0 or max(x, y) == side - 1
    return "#" if border or (y % 6 == 3 and x % 8 in (3, 4, 5)) else "."
