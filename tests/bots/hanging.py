"""A bot that never answers, and a command that can be interrupted as under a shell."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from tests.running import TUXARENA

HANGING_BOT = """
import os, time
from tuxarena.bots import Bot

class Stuck(Bot):
    def act(self, view):
        os.write(2, b"stuck\\n")
        time.sleep(3600)
"""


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
