"""What a tick costs with 30 mice, on the median map."""

import os
import statistics
import time
from pathlib import Path
from random import Random

from tests.running import ROOT
from tuxarena.formats.levels import load_level, locate
from tuxarena.matches.match import Match
from tuxarena.protocol.mice import Input

MICE = 30
COUNTDOWN_TICKS = 90
TICKS = 150


def milliseconds_a_tick(path):
    """Stepping and every player's frame, with a newcomer for each mouse that drops out."""
    match, rng = Match(load_level(locate(str(path)))), Random(1)
    players = [match.join(f"mouse {number}").id for number in range(MICE)]
    for _ in range(COUNTDOWN_TICKS):
        match.step()
    seconds, ticks = 0, 0
    while ticks < TICKS and match.game.race.playing:
        for player in rng.sample(players, 3):
            match.receive(player, Input(run=rng.choice((-1, 0, 1)), jump=rng.random() < 0.5))
        started = time.process_time()
        match.step()
        for player in players:
            match.frame(player)
        seconds, ticks = seconds + time.process_time() - started, ticks + 1
        for player in [each for each in players if each not in match.game.race.playing]:
            players.remove(player)
            match.leave(player)
            players.append(match.join("another").id)
    match.close()
    return 1000 * seconds / ticks


def main():
    corpus = os.environ.get("TUXARENA_CORPUS")
    folder, which = (Path(corpus), "corpus") if corpus else (ROOT / "data", "bundled")
    costs = [milliseconds_a_tick(path) for path in sorted((folder / "mice").glob("*.xml"))]
    print(
        f"{MICE} mice and their frames, median of {len(costs)} {which} maps: "
        f"{statistics.median(costs):.2f} ms a tick (target: under 1)"
    )
    print(f"the slowest of those maps: {max(costs):.2f} ms a tick")
