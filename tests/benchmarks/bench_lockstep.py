"""How fast bots play in lockstep, and how large their recording is."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tuxarena.lockstep import play
from tuxarena.matches.recording.blocks import BlockKind, blocks_of

BEST = ""
TEN_MINUTES = 18_000


def main():
    started = time.process_time()
    report = play([BEST] * 4, mode="HOLYWAR", ticks=5400, frag_limit=0)
    speed = report.ticks / 30 / (time.process_time() - started)
    print(f"four best bots in an arena: {speed:.0f} times real time (target: 50 or more)")

    with TemporaryDirectory() as folder:
        file = Path(folder, "match.tuxrec")
        play([BEST] * 8, mode="HOLYWAR", ticks=TEN_MINUTES, frag_limit=0, record=file)
        content = file.read_bytes()
    packs = sum(block.size for block in blocks_of(content) if block.kind == BlockKind.PACK)
    size = (len(content) - packs) / 1e6
    print(f"ten minutes of 8 players, packs aside: {size:.2f} MB (target: under 5)")
