"""How well the built-in xtux bots play. It takes minutes: python -m tests.benchmarks.strength"""

from itertools import pairwise

from tuxarena.bots.loading import BotSpec
from tuxarena.bots.xtux import BUILT_IN
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.series import all_together, play_series, standings

CAMPAIGNS = 10
DUELS = 40


def series(options, names, games):
    bots = [BotSpec.parse(name) for name in names]
    fixtures = all_together(len(bots), games, seed=1)
    reports = play_series(options, bots, fixtures, lambda done: None)
    return reports, {each.name: each for each in standings(bots, fixtures, reports)}


def main():
    *_, best = BUILT_IN
    reports, _ = series(MatchOptions(), [best], CAMPAIGNS)
    ticks = [report.ticks for report in reports if report.finished]
    print(f"{best} finishes the campaign: {len(ticks)} of {CAMPAIGNS} seeds (target: 8 or more)")
    print(f"  in {min(ticks, default=0):,} to {max(ticks, default=0):,} ticks", flush=True)
    for weaker, stronger in pairwise(BUILT_IN):
        _, table = series(MatchOptions(mode="HOLYWAR"), [stronger, weaker], DUELS)
        frags = f"{table[stronger].score} frags to {table[weaker].score}"
        wins = f"{table[stronger].wins} of {DUELS} games, {frags}"
        print(f"{stronger} beats {weaker}: {wins} (target: 28 games or more)", flush=True)


if __name__ == "__main__":
    main()
