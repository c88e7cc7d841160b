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


def main() -> None:
    maps = ["the_forge.map"]
    if corpus := os.environ.get("TUXARENA_CORPUS"):
        maps.append(Path(corpus) / "xtux/data/maps/bug.map")
    else:
        print("window frame of bug.map: not measured, since TUXARENA_CORPUS is not set")
    for map in maps:
        times = list(frame_times_ms(map))
        mean, slow = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"window frame of {Path(map).name}, 1280 x 720: {mean:.2f} ms, "
            f"95% within {slow:.2f} ms (target: under 4 ms)"
        )
