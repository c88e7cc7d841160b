"""A terminal's frames in a running fight: their CPU time, and the bytes that thrift leaves."""

import os
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from tests.benchmarks.bench_window import WAYS, chosen_map, summary
from tests.frontends.xtux.rig import FRAME_RATE, Rig
from tuxarena.formats.levels import load_level, locate
from tuxarena.scene import Screen
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import COLOURS_256, TRUE_COLOUR

SECONDS = 10


def frames(map, size, composer, frame_rate):
    """The milliseconds and the bytes of each."""
    rig, shown = Rig(load_level(locate(str(map)))), None
    rig.screen = Screen(size[0], 2 * size[1], coarse=True)
    for frame in range(SECONDS * FRAME_RATE):
        rig.hold("fire", WAYS[frame // FRAME_RATE % len(WAYS)], scheme="latching")
        rig.serve()
        started = time.process_time()
        scene = rig.draw()
        if frame % (FRAME_RATE // frame_rate) == 0:
            grid, _ = composer.compose(scene, size)
            written, shown = grid.changes_since(shown).encode(), grid
            yield 1000 * (time.process_time() - started), len(written)


def main() -> None:
    map, name = chosen_map()
    times = summary(ms for ms, _ in frames(map, (120, 40), FrameComposer(TRUE_COLOUR), 30))
    print(f"terminal frame of {name}, 120 x 40 in true colour: {times} (target: under 8 ms)")
    thrifty = frames(map, (80, 24), FrameComposer(COLOURS_256, thrifty=True), 15)
    print(
        f"thrifty terminal on {name}, 80 x 24 at 15 frames a second: "
        f"{sum(size for _, size in thrifty) / SECONDS / 1000:.0f} kB/s (target: under 100 kB/s)"
    )
