"""A bot that never answers, and a command that can be interrupted as under a shell."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

from tests.running import TUXARENA

HANGING_BOT = """
import os, time
from tuxarena.bots import Bot

class Stuck(Bot):
    def act(self, view):
        os.write(2, b"stuck\\n")
        time.sleep(3600)
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def interruptible(*arguments):
    """In a process group of its own, none of which outlives the block."""
    with subprocess.Popen(
        [*TUXARENA, *map(str, arguments)],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
