"""How large the bundled levels' packs are, and how long one takes to build."""

import statistics
import sys
import time

from tuxarena.formats import read_level
from tuxarena.formats.files import Data
from tuxarena.formats.xtux.maps import Mode
from tuxarena.matches.choosing import choose_game

MOST_MB = 1.5
AIM_MB = 0.5
REPEATS = 15


def megabytes(level):
    return len(level.pack.zipped) / 1e6


def cpu_ms(playlist):
    """The level is let go of at once, so that each repeat has to zip it anew."""
    started = time.process_time()
    playlist.first()
    return (time.process_time() - started) * 1000


def main() -> None:
    sizes = []
    for gametype in ("deathmatch", "ctf", "survival"):
        playlist, _ = choose_game(["courtyard"], None, None, gametype, {})
        ms = statistics.median(cpu_ms(playlist) for _ in range(REPEATS))
        sizes.append(megabytes(playlist.first()))
        aim = f"; aim: {AIM_MB}" if gametype == "deathmatch" else ""
        print(
            f"courtyard in {gametype}: {sizes[-1]:.3f} MB (target: at most {MOST_MB}{aim}), "
            f"read and packed in {ms:.0f} ms CPU"
        )
    for mode in Mode:
        each = [megabytes(read_level(name, mode)) for name in Data().names("maps")]
        print(f"the {len(each)} bundled maps in {mode}: {min(each):.2f} to {max(each):.2f} MB")
        sizes += each
    if max(sizes) > MOST_MB:
        sys.exit(f"a pack is over {MOST_MB} MB")
