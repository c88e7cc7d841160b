"""Runs every server under every load, in interleaved repeats, and prints tables in Markdown."""

import argparse
import platform
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.compare import report, servers
from tests.benchmarks.compare.chart import chart
from tests.benchmarks.compare.loads import LOADS
from tests.benchmarks.compare.trial import CORES, measure


def main():
    parser = argparse.ArgumentParser(prog="make compare ARGS=...", description=__doc__)
    parser.add_argument("--loads", nargs="+", choices=LOADS, default=LOADS)
    parser.add_argument("--seconds", type=float, default=8, help="measured in each trial")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    options = parser.parse_args()
    if len(CORES) < 2:
        sys.exit("The server and the load need a core each.")

    servers.prepare()
    trials = defaultdict(list)
    with TemporaryDirectory() as folder:
        for repeat in range(options.repeats):
            for load in map(LOADS.get, options.loads):
                for name, command, wire in servers.line_up(load, Path(folder), trials):
                    figures = measure(command, wire, load, options.seconds)
                    trials[name, load].append(figures)
                    print(f"{repeat + 1}. {report.row(name, load, [figures])}", file=sys.stderr)

    print(f"Python {platform.python_version()}, {servers.versions()}\n")
    print(report.figures(trials), report.ratios(trials), sep="\n\n")
    if options.chart:
        options.chart.write_text(chart(trials))


main()
