"""Small workloads that every release can run. Prints the CPU seconds of the one that is named.

Run it by its path, so that PYTHONPATH alone chooses the build.
"""

import gc
import os
import sys
from pathlib import Path
from random import Random
from time import process_time

from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.packs import Pack
from tuxarena.lockstep import play
from tuxarena.matches.match import Match
from tuxarena.protocol.xtux import Input

ARENA = "courtyard.map"


def lockstep():
    """Four `hard` bots play three minutes. A short match first pays for the imports."""
    play(["hard"] * 4, mode="HOLYWAR", ticks=30)
    gc.collect()
    started = process_time()
    play(["hard"] * 4, mode="HOLYWAR", ticks=5400, frag_limit=0)
    return process_time() - started


def training():
    """Eight agents take 2,000 random steps."""
    import numpy as np

    from tuxarena.training import ParallelGame

    game = ParallelGame(agents=8)
    game.reset(seed=0)
    choices = game.action_space("player_0").nvec
    actions = np.random.default_rng(0).integers(0, choices, (2000, 8, len(choices)))
    gc.collect()
    started = process_time()
    for step in actions:
        game.step(dict(zip(game.agents, step, strict=True)))
    return process_time() - started


def steps(map, mode, players, ticks, fire):
    """The game's steps alone, with players who turn twice a second."""
    level = load_level(locate(str(map)), mode, Pack(b""))
    match, rng = Match(level), Random(1)
    ids = [match.join(f"p{number}").id for number in range(players)]
    game, spent = match.game, 0.0
    for _ in range(ticks // 15):
        held = {
            id: Input(
                None, (rng.uniform(-1, 1), rng.uniform(-1, 1)), rng.randrange(256) * 1.0, fire
            )
            for id in ids
        }
        started = process_time()
        for _ in range(15):
            game.step(held)
            game.posts.clear()
        spent += process_time() - started
    return spent


def monsters():
    map = Path(os.environ["TUXARENA_CORPUS"], "xtux/data/maps/bug.map")
    return steps(map, "SAVETHEWORLD", players=32, ticks=450, fire=True)


def crowd():
    return steps(ARENA, "HOLYWAR", players=256, ticks=150, fire=False)


def room():
    return steps(ARENA, "HOLYWAR", players=4, ticks=6000, fire=False)


def fight():
    return steps(ARENA, "HOLYWAR", players=4, ticks=6000, fire=True)


if __name__ == "__main__":
    print(globals()[sys.argv[1]]())
