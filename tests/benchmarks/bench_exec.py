"""How fast two programs that do next to nothing play a duel in JSON lines."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tuxarena.lockstep import play

TEN_MINUTES = 18_000
TRIVIAL = """
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (JSON.parse(line).type === "act") console.log('[{"type": "input", "move": [1, 0]}]');
});
"""


def main():
    with TemporaryDirectory() as folder:
        Path(folder, "bot.cjs").write_text(TRIVIAL)
        bots = [f"exec:node '{folder}/bot.cjs'"] * 2
        began, used = time.perf_counter(), sum(os.times()[:4])
        report = play(bots, mode="HOLYWAR", ticks=TEN_MINUTES, frag_limit=0)
        wall, cpu = time.perf_counter() - began, sum(os.times()[:4]) - used
    assert (report.ticks, report.failed) == (TEN_MINUTES, ())
    seconds = report.ticks / 30
    print(f"two trivial Node.js bots: {seconds / wall:.0f} times real time (target: 50 or more)")
    print(f"  by the CPU time of all the processes together: {seconds / cpu:.0f} times")
