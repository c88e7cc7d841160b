"""Runs the recipe in examples/ppo on each scenario and seed, and gives the curves and the table.

python -m tests.benchmarks.learning [--scenarios Aim Fetch Duel] [--seeds 0 1 2] [--stop]

It needs stable-baselines3 and matplotlib, and a machine that is doing nothing else.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from tests.running import ROOT
from tuxarena.lockstep import play
from tuxarena.training.scenarios import SINGLE, TEAM

sys.path.append(str(ROOT / "examples" / "ppo"))
import train as recipe

MINUTES = {"Aim": 3, "Fetch": 3, "Duel": 20}
SHARE_OF_THE_WAY = 0.8
FINAL_SEEDS = range(2_000_000, 2_000_100)
"""Neither training nor the decision to stop has seen these."""


class Baselines(NamedTuple):
    random: float
    scripted: float
    target: float


class Run(NamedTuple):
    seed: int
    curve: np.ndarray
    """Rows of seconds, steps, score and standard error."""
    final_scores: list[int]


def score_of_bot(scenario, bot, seed):
    terms = (SINGLE | TEAM)[scenario]
    report = play(
        [bot] * terms.get("agents", 1) + terms.get("opponents", []),
        gametype=terms["gametype"],
        ticks=terms["max_ticks"],
        frag_limit=terms.get("frag_limit", 0),
        seed=seed,
    )
    return int(report.won_by(0)) if "opponents" in terms else report.score_of(0).score


def baselines_of(scenario, pool):
    random, scripted = (
        np.mean(list(pool.map(partial(score_of_bot, scenario, bot), FINAL_SEEDS)))
        for bot in ("random", "hard")
    )
    print(f"{scenario}: random scores {random:.2f}, and hard {scripted:.2f}", flush=True)
    target = 0.5 if scenario == "Duel" else random + SHARE_OF_THE_WAY * (scripted - random)
    return Baselines(random, scripted, target)


def run(scenario, seed, target, args, pool):
    """In a new process, as a user would, so that starting up is timed too."""
    out = args.out / f"{scenario}-{seed}"
    flags = {"out": out, "seed": seed, "cores": args.cores, "minutes": MINUTES[scenario]}
    flags |= {"target": target} if args.stop else {}
    command = [sys.executable, recipe.__file__, scenario]
    print(f"\n{scenario}, seed {seed}", flush=True)
    subprocess.run(command + [f"--{name}={value}" for name, value in flags.items()], check=True)
    scores = pool.map(partial(recipe.play, scenario, out / "policy.npz"), FINAL_SEEDS)
    return Run(seed, np.loadtxt(out / "curve.csv", delimiter=",", skiprows=1), list(scores))


def row_of(scenario, target, run):
    seconds, steps, *_ = run.curve[-1]
    mean, error = recipe.mean_and_error(run.final_scores)
    met = recipe.is_above(target, run.final_scores, errors=2) and seconds <= MINUTES[scenario] * 60
    cells = scenario, run.seed, f"{seconds:.0f} s", f"{steps:,.0f}", f"{mean:.2f} ± {error:.2f}"
    return [
        *map(str, cells),
        f"{target:.2f} in {MINUTES[scenario]} min",
        "Yes" if met else "**No**",
    ]


def plot(results, file):
    figure = Figure((3.6 * len(results), 3.2), layout="constrained")
    panels = figure.subplots(1, len(results), squeeze=False)[0]
    for axes, (scenario, (baselines, runs)) in zip(panels, results.items(), strict=True):
        for each in runs:
            seconds, _, scores, errors = each.curve.T
            axes.plot(seconds, scores, marker=".", label=f"seed {each.seed}")
            axes.fill_between(seconds, scores - errors, scores + errors, alpha=0.2)
        for name, score in zip(("random", "hard", "target"), baselines, strict=True):
            axes.axhline(
                score, color="grey", linewidth=1, linestyle="--" * (name == "target") or ":"
            )
            axes.text(0.01, score, name, va="bottom", transform=axes.get_yaxis_transform())
        unit = "share of duels won" if scenario == "Duel" else "score"
        axes.set(title=scenario, xlabel="seconds of wall time", ylabel=unit, xlim=0)
        axes.margins(y=0.1)
    panels[0].legend(loc="lower right")
    figure.savefig(file)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenarios", nargs="+", choices=MINUTES, default=list(MINUTES))
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--stop", action="store_true", help="once safely above the target")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "learning")
    parser.add_argument("--picture", type=Path, default=ROOT / "docs" / "images" / "learning.png")
    parser.add_argument("--baselines", action="store_true", help="only score the built-in bots")
    args = parser.parse_args()

    results = {}
    with ProcessPoolExecutor(args.cores) as pool:
        if args.baselines:
            for scenario in SINGLE | TEAM:
                baselines_of(scenario, pool)
            return
        for scenario in args.scenarios:
            baselines = baselines_of(scenario, pool)
            runs = [run(scenario, seed, baselines.target, args, pool) for seed in args.seeds]
            results[scenario] = baselines, runs
    plot(results, args.picture)
    rows = [row_of(name, b.target, each) for name, (b, runs) in results.items() for each in runs]
    head = ["Scenario", "Seed", "Time", "Steps", "Score", "Target", "Met"]
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    table = "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])
    (args.out / "table.md").write_text(table + "\n", encoding="utf-8")
    print(f"\n{table}")
    sys.exit(any(row[-1] != "Yes" for row in rows))


if __name__ == "__main__":
    main()
