"""How many times as fast as release 0.1 the simulation is, compiled and plain.

Run `make compiled` first. Each ratio is the median over repeats that take turns, in CPU time.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
RELEASE_COMMIT = "30df937"
SOURCES = ("shared", "server", "client", "tools")
WORKLOADS = ("lockstep", "training", "monsters", "crowd", "room", "fight")
TARGETS = {
    ("compiled", "lockstep"): 1.5,
    ("compiled", "training"): 1.5,
    **{("plain", workload): 1 for workload in WORKLOADS},
}
AIMS = {("compiled", "lockstep"): 5, ("compiled", "training"): 5}


def check_out(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE_COMMIT], cwd=ROOT)
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)


def compile_release(folder):
    print("Compiling release 0.1. This takes a few minutes, the first time only.", flush=True)
    # The build is isolated, or its type check would find today's modules in this environment.
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target=build/compiled", "."],
        cwd=folder,
        env=os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "true"},
        check=True,
    )


def is_compiled(folder):
    return any(folder.glob("build/compiled/tuxarena/hot__mypyc*"))


def cpu_seconds(folder, build, workload):
    parts = ["build/compiled"] if build == "compiled" else SOURCES
    path = os.pathsep.join(str(folder / part) for part in parts)
    command = [sys.executable, Path(__file__).with_name("workloads.py"), workload]
    # NumPy's idle threads would spin, and count as the workload's time.
    variables = {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    return float(subprocess.check_output(command, env=os.environ | variables))


def compare(release, build, workload, repeats):
    """Prints one line, and tells whether it met its target."""
    pairs = [
        (cpu_seconds(release, build, workload), cpu_seconds(ROOT, build, workload))
        for _ in range(repeats)
    ]
    before, now = map(median, zip(*pairs, strict=True))
    ratio = median(then / today for then, today in pairs)
    target, aim = TARGETS.get((build, workload), 0), AIMS.get((build, workload))
    figures = f"{build:9}{workload:9}{before:6.2f} s to {now:5.2f} s: {ratio:4.2f} times as fast"
    goal = f" (target: {target}{f', aim: {aim}' if aim else ''})" if target else ""
    print(figures, goal, "" if ratio >= target else " MISSED", sep="", flush=True)
    return ratio >= target


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--release",
        type=Path,
        default=ROOT / "build" / "release-0.1",
        help="a checkout of 0.1, which is made if the folder does not exist",
    )
    parser.add_argument("--repeats", type=int, default=5)
    builds = ("compiled", "plain")
    parser.add_argument("--builds", nargs="+", choices=builds, default=builds)
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=WORKLOADS)
    asked = parser.parse_args()
    release, workloads = asked.release.resolve(), list(asked.workloads)
    if asked.repeats < 1:
        parser.error("--repeats must be 1 or more")
    if "compiled" in asked.builds and not is_compiled(ROOT):
        parser.error("there is no compiled build; run make compiled")
    if not release.exists():
        check_out(release)
    # Or else today's code would be imported in its place, and compared with itself.
    if not all((release / source / "tuxarena").is_dir() for source in SOURCES):
        parser.error(f"{release} is not a checkout of tuxarena")
    if "compiled" in asked.builds and not is_compiled(release):
        compile_release(release)
    if "monsters" in workloads and not os.environ.get("TUXARENA_CORPUS"):
        print("monsters is left out: it needs bug.map, in the folder that TUXARENA_CORPUS names.")
        workloads.remove("monsters")
    met = [compare(release, b, each, asked.repeats) for b in asked.builds for each in workloads]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
