"""How well the built-in xtux bots play. It takes minutes.

python -m tests.benchmarks.strength               # all of it
python -m tests.benchmarks.strength hard Sniper   # `expert` against those two, on every arena
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from time import process_time

from tests.benchmarks.sparring import styles
from tuxarena.bots.xtux import BUILT_IN
from tuxarena.lockstep import play

CAMPAIGNS = 10
LADDER_DUELS = 40
ARENAS = (
    *("courtyard", "reactor", "geode", "crucible", "archipelago"),
    *("twin_forts", "airlock", "slag_works", "undermountain", "thin_ice"),
)
DUEL_SECONDS = 120
"""As in a tournament: to 10 frags, or the most by then. A draw is no win."""
FIRST_SEED = 1001
"""`expert` is tuned on seeds below this, so that these stay a fair test."""
STYLES = (styles.Rusher, styles.Sniper, styles.Camper, styles.Hog, styles.AllRounder)
OPPONENTS = {
    "hard": "hard",
    "fighter": str(Path(__file__).parents[2] / "examples/fighter.py"),
    **{style.__name__: style for style in STYLES},
}
TARGETS = {"hard": 0.9, "fighter": 0.9}


def campaign(name, seed):
    return play([name], seed=seed)


def duel(bot, other, seed, seat, **options):
    """Whether the first bot won from that seat, its frags, and the other's."""
    report = play([other, bot] if seat else [bot, other], mode="HOLYWAR", seed=seed, **options)
    assert not report.failed
    return report.won_by(seat), report.score_of(seat).score, report.score_of(1 - seat).score


def tally(duels):
    wins, frags, against = map(sum, zip(*duels, strict=True))
    return f"{wins} of {len(duels)} games, {frags} frags to {against}"


def campaigns(pool, arguments):
    for name in ("hard", "expert"):
        reports = pool.map(partial(campaign, name), range(1, CAMPAIGNS + 1))
        ticks = [report.ticks for report in reports if report.finished]
        print(f"{name} finishes the campaign: {len(ticks)} of {CAMPAIGNS} (target: 8 or more)")
        print(f"  in {min(ticks, default=0):,} to {max(ticks, default=0):,} ticks", flush=True)


def ladder(pool, arguments):
    for weaker, stronger in pairwise(BUILT_IN):
        games = [pool.submit(duel, stronger, weaker, 1 + n, n % 2) for n in range(LADDER_DUELS)]
        wins = tally([game.result() for game in games])
        print(f"{stronger} beats {weaker}: {wins} (target: 28 games or more)", flush=True)


def spar(name, pool, arguments):
    """Each seed is played on each arena from both seats."""
    seeds = range(FIRST_SEED, FIRST_SEED + arguments.seeds)
    on = partial(pool.submit, duel, "expert", OPPONENTS[name], time_limit=DUEL_SECONDS)
    games = {
        (arena, seed, seat): on(seed, seat, map=f"{arena}.map")
        for seed, arena, seat in product(seeds, ARENAS, (0, 1))
    }
    duels = {key: game.result() for key, game in games.items()}
    target = f" (target: {TARGETS[name]:.0%} of games or more)" if name in TARGETS else ""
    print(f"expert beats {name}: {tally(list(duels.values()))}{target}", flush=True)
    for (arena, seed, seat), (won, frags, against) in duels.items():
        if not won:
            print(f"  not on {arena}, seed {seed}, seat {seat}: {frags} to {against}", flush=True)


def cost(pool, arguments):
    """The CPU time of `act`, in a duel against `hard` on each arena."""
    for name in ("hard", "expert"):
        steps = []
        ticks = sum(
            play([timed(name, steps), "hard"], map=f"{arena}.map", mode="HOLYWAR", ticks=900).ticks
            for arena in ARENAS
        )
        slow = sorted(steps)[len(steps) * 99 // 100]
        print(f"{name} thinks for {sum(steps) / ticks * 1000:.2f} ms a tick")
        print(f"  and 99% of its steps take under {slow * 1000:.1f} ms", flush=True)


def timed(name, steps):
    class Timed(BUILT_IN[name]):
        def act(self, view):
            start = process_time()
            orders = super().act(view)
            steps.append(process_time() - start)
            return orders

    return Timed


def main():
    parts = {"campaign": campaigns, "ladder": ladder, "cost": cost}
    parts |= {name: partial(spar, name) for name in OPPONENTS}
    parser = ArgumentParser()
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(parts)}")
    parser.add_argument("--seeds", type=int, default=2, help="For each arena and opponent")
    parser.add_argument("--jobs", type=int, help="Processes; one for each core by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part called {min(unknown)}; choose from {', '.join(parts)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in arguments.parts or parts:
            parts[name](pool, arguments)


if __name__ == "__main__":
    main()
