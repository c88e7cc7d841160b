"""Running the real command in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
TUXARENA = (sys.executable, "-m", "tuxarena.cli")


def tuxarena(*arguments, env=None, cwd=None, timeout=120):
    """Run a command to its end."""
    return subprocess.run(
        [*TUXARENA, *map(str, arguments)],
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=timeout,
    )


@contextmanager
def serving(*arguments, env=None, stderr=None):
    """Run `serve` on a free port. Gives the process, with its address as `url`."""
    with subprocess.Popen(
        [*TUXARENA, "serve", "--port", "0", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        env={**os.environ, **(env or {})},
    ) as process:
        try:
            address = re.search(r"wss?://[^\s/]+:\d+", process.stdout.readline())
            assert address, "the server did not start"
            process.url = address[0]
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
