"""The CPU time of one 1280 x 720 frame of a fight, from the newest message to the last pixel."""

import os
import statistics
import time
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from tests.frontends.xtux.rig import FRAME_RATE, Rig
from tuxarena.formats.levels import load_level, locate
from tuxarena.window.display import Offscreen

SECONDS = 12
WAYS = ("up", "left", "down", "right")


def frame_times_ms(map):
    rig, window = Rig(load_level(locate(str(map)))), Offscreen((1280, 720))
    for frame in range(SECONDS * FRAME_RATE):
        rig.hold("fire", WAYS[frame // (2 * FRAME_RATE) % len(WAYS)])
        rig.serve()
        started = time.process_time()
        window.show(rig.draw())
        yield 1000 * (time.process_time() - started)


def chosen_map():
    """XTux's own bug.map if it is at hand, and what to call it."""
    if corpus := os.environ.get("TUXARENA_CORPUS"):
        return Path(corpus) / "xtux/data/maps/bug.map", "bug.map"
    return "the_forge.map", "the_forge.map (for bug.map, set TUXARENA_CORPUS)"


def summary(times_ms):
    times_ms = list(times_ms)
    slow = statistics.quantiles(times_ms, n=20)[-1]
    return f"{statistics.mean(times_ms):.2f} ms, 95% within {slow:.2f} ms"


def main() -> None:
    map, name = chosen_map()
    times = summary(frame_times_ms(map))
    print(f"window frame of {name}, 1280 x 720: {times} (target: under 4 ms)")
