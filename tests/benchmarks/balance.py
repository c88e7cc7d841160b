"""Whether the team arenas are fair, and whether bots play every game type to a result.

python -m tests.benchmarks.balance sides      # ctf between equal bots on each team arena
python -m tests.benchmarks.balance results    # each game type on each arena
"""

import os
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from tuxarena.bots.loading import entrants_of
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED
from tuxarena.games.xtux.players import spawn_points_of
from tuxarena.lockstep.game import MatchOptions, play_in_worker

TICK_RATE = 30
MOST_WINS = 0.6
LEAST_CAPTURES = 0.9
TAG = str(Path(__file__).parents[2] / "examples/tag.py")
SCORE_TO_WIN = {"deathmatch": 2, "teams": 2, "ctf": 1, "hill": 3, "survival": 1, TAG: 10}
"""The campaign has no score to win. How bots finish it is measured in strength.py."""


def arena_of(map):
    return MatchOptions(maps=(str(map),), mode="HOLYWAR").level_cache().first.content


def team_arenas():
    return [map for map in sorted(BUNDLED.glob("maps/*.map")) if "RED_BASE" in map.read_text()]


def arenas():
    """The bundled maps, and those of the corpus, that have two spawn points for a deathmatch."""
    maps = sorted(BUNDLED.glob("maps/*.map"))
    if corpus := os.environ.get("TUXARENA_CORPUS"):
        maps += sorted(Path(corpus).glob("xtux/data/maps/*.map"))
    return [map for map in maps if spawn_points_on(map) >= 2]


def spawn_points_on(map):
    try:
        return len(spawn_points_of(arena_of(map)))
    except TuxarenaError as error:
        print(f"{map.name} is left out: {error}")
        return 0


def play(args, gametype, map, score, seed):
    """There is no time limit, so a game is finished only if the bots decided it."""
    options = MatchOptions(
        maps=(str(map),), gametype=gametype, frag_limit=score, ticks=args.seconds * TICK_RATE
    )
    return play_in_worker(options, entrants_of([args.bot] * args.players), seed)


def sides(args, pool):
    """Prints a line for each arena, and returns whether all met the targets."""
    met, games = True, args.games or 200
    for map in args.arenas or team_arenas():
        game = partial(play, args, "ctf", map, args.captures)
        reports = list(pool.map(game, range(args.seed, args.seed + games)))
        wins = Counter(report.winner for report in reports)
        captures = sum(any(team.score for team in report.teams) for report in reports)
        seconds = median(report.ticks for report in reports) / TICK_RATE
        failures = sum(bool(report.failed) for report in reports)
        fair = max(wins["red"], wins["blue"]) / games <= MOST_WINS
        good = fair and captures / games >= LEAST_CAPTURES and not failures
        print(
            f"{map.name}: red wins {wins['red'] / games:.1%} and blue {wins['blue'] / games:.1%}"
            f" of {games} games; {captures / games:.1%} have a capture; median {seconds:.0f} s"
            + f"; a bot failed in {failures}" * bool(failures)
            + " MISSED" * (not good),
            flush=True,
        )
        met &= good
    print(f"Targets: neither side over {MOST_WINS:.0%}; a capture in {LEAST_CAPTURES:.0%}")
    return met


def results(args, pool):
    """Prints each game that had no result, and returns whether all had one."""
    maps = args.arenas or arenas()
    games = {
        (gametype, map, seed): pool.submit(play, args, gametype, map, score, seed)
        for map in maps
        for gametype, score in SCORE_TO_WIN.items()
        for seed in range(args.seed, args.seed + (args.games or 1))
    }
    finished = 0
    for (gametype, map, seed), game in games.items():
        if fault := fault_of(game):
            print(f"{Path(gametype).stem} on {map.name}, seed {seed}: {fault}", flush=True)
        finished += not fault
    print(f"{finished} of {len(games)} games had a result, on", *(map.stem for map in maps))
    return finished == len(games)


def fault_of(game):
    try:
        report = game.result()
    except TuxarenaError as error:
        return str(error)
    if report.failed:
        return "a bot failed"
    return None if report.finished else f"no result in {report.ticks // TICK_RATE} s"


def main(argv=None):
    modes = {"sides": sides, "results": results}
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", nargs="?", choices=modes, default="sides")
    parser.add_argument("--arenas", nargs="+", type=Path, metavar="MAP", help="names or paths")
    parser.add_argument("--games", type=int, help="on each arena: 200 for sides, 1 for results")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--players", type=int, default=4, help="in both teams together")
    parser.add_argument("--captures", type=int, default=1, help="that win a game of sides")
    parser.add_argument("--seconds", type=int, default=300, help="until a game is given up")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    args = parser.parse_args(argv)
    with ProcessPoolExecutor(args.jobs) as pool:
        return 0 if modes[args.mode](args, pool) else 1


if __name__ == "__main__":
    raise SystemExit(main())
