"""A server's bots, which run in child processes."""

import os
from threading import Thread
from time import monotonic, sleep

from tuxarena.cli.children import BOT_TOKEN_VARIABLE, Child, start_child, stop_child
from tuxarena.host.logs import RoomLog

BOTS_STOP_SECONDS = 0.3
LONGEST_BOT_LINE = 2000
BOT_LINE_SECONDS = 0.0005


class BotProcesses:
    """Supplies a server with bots, by running `tuxarena bot`."""

    def __init__(self) -> None:
        self._children: list[Child] = []

    def check(self, spec: str, game: str) -> None:
        from tuxarena.bots.loading import BotSpec

        bot = BotSpec.parse(spec)
        if bot.command:
            bot.find_program()
        elif bot.file is None:
            bot.load(game)
        else:
            # Somebody's own code is never run inside the server.
            bot.file.stat()

    def send(self, url: str, token: str, count: int, spec: str | None, log: RoomLog) -> None:
        arguments = ["bot", url, f"--count={count}", *([f"--bot={spec}"] if spec else [])]
        output, intake = os.pipe()
        Thread(target=_pass_to_log, args=(output, log), name="bots", daemon=True).start()
        try:
            child = start_child(*arguments, env={BOT_TOKEN_VARIABLE: token}, stderr=intake)
        finally:
            os.close(intake)
        self._children.append(child)

    def tidy(self) -> None:
        for child in [child for child in self._children if child.poll() is not None]:
            stop_child(child)
            self._children.remove(child)

    def close(self) -> None:
        deadline = monotonic() + BOTS_STOP_SECONDS
        for child in self._children:
            stop_child(child, max(0, deadline - monotonic()))


def _pass_to_log(pipe: int, log: RoomLog) -> None:
    """What bots print keeps to the log's format, and to a pace that costs the rooms little."""
    with open(pipe, encoding="utf-8", errors="replace") as output:
        while line := output.readline(LONGEST_BOT_LINE):
            log.info("bot: %s", line.rstrip())
            sleep(BOT_LINE_SECONDS)
