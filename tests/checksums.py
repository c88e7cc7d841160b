"""Prints the checksum of random play on every XTux map at hand, for comparing two builds."""

import os
from pathlib import Path

from tests.games.xtux.test_corpus import play_at_random
from tests.running import ROOT
from tuxarena.formats.xtux.maps import Mode

TICKS = 600

if __name__ == "__main__":
    maps = sorted(ROOT.glob("data/maps/*.map"))
    if corpus := os.environ.get("TUXARENA_CORPUS"):
        maps += sorted(Path(corpus).glob("xtux/data/maps/*.map"))
    for path in maps:
        for mode in Mode:
            print(path.name, mode, play_at_random(path, mode, TICKS))
