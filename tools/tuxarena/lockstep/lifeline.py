"""Processes that play for another end with it, whatever their bots are busy with."""

import os
import signal
from multiprocessing.connection import Connection, wait
from threading import Thread


def hang_on(lifeline: Connection | int) -> None:
    """End this process once the other end of a pipe closes. Ctrl-C is left to whoever holds it."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, name="lifeline", daemon=True).start()
