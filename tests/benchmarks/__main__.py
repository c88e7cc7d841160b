"""Runs every benchmark, or those whose names are given, each in a process of its own."""

import subprocess
import sys
from pathlib import Path


def main():
    failed = False
    for file in sorted(Path(__file__).parent.glob("bench_*.py")):
        topic = file.stem.removeprefix("bench_").removeprefix("a_")
        if topic in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n== {topic}", flush=True)
            run = f"from tests.benchmarks.{file.stem} import main; main()"
            failed |= subprocess.run([sys.executable, "-c", run]).returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
