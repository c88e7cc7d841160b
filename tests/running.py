"""Running the real command, mostly in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from tuxarena.cli.main import main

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


def tuxarena_here(*arguments, cwd="."):
    """As `tuxarena`, without the second that a new process takes. A traceback is raised."""
    command, out, err, status = ["tuxarena", *map(str, arguments)], StringIO(), StringIO(), 0
    with patch("sys.argv", command), chdir(cwd), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    return subprocess.CompletedProcess(command, status, out.getvalue(), err.getvalue())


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
            process.first_line = process.stdout.readline()
            address = re.search(r"wss?://[^\s/]+:\d+", process.first_line)
            assert address, "the server did not start"
            process.url = address[0]
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
