"""Ending a bot's process with its parent, whatever the bot is busy with."""

import os
import signal
from multiprocessing.connection import Connection, wait
from threading import Thread


def exit_on_close(parent_pipe: Connection | int) -> None:
    """End this process once the other end of a pipe closes. Ctrl-C is left to whoever holds it."""

    def watch() -> None:
        wait([parent_pipe])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, name="parent", daemon=True).start()
