"""Running a server as a process: its event loop, its bots and its first words."""

import asyncio
import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from threading import Thread
from time import monotonic, sleep

from tuxarena.cli.browser_client import InstalledBrowserClient
from tuxarena.cli.children import BOT_TOKEN_VARIABLE, Child, ServerStart, start_child, stop_child
from tuxarena.cli.event_loop import run_with_many_sockets
from tuxarena.cli.greeting import greeting
from tuxarena.cli.map_warnings import MapWarnings
from tuxarena.cli.output import say_json
from tuxarena.cli.signals import on_stop_signal
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import TOKEN_VARIABLE
from tuxarena.host.config.model import Config
from tuxarena.host.garbage import collect_garbage
from tuxarena.host.logs import RoomLog, log, logging_as
from tuxarena.host.server import Server

BOTS_STOP_SECONDS = 0.3
LONGEST_BOT_LINE = 2000
BOT_LINE_SECONDS = 0.0005
THREAD_TURN_SECONDS = 0.0002
"""The loop waits this long for a busy thread after each system call. Python's default is 5 ms."""
M_MMAP_THRESHOLD = -3
LARGE_BLOCK_BYTES = 512 * 2**10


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


def host(
    config: Config,
    read_config: Callable[[], Config] | None,
    exit_when_empty: bool,
    for_parent: bool,
) -> None:
    """Serve until told to stop. `for_parent` has it report its start to a program."""
    _give_large_blocks_back()
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    with logging_as(config.log_format), closing(BotProcesses()) as bots:
        try:
            token = os.environ.get(TOKEN_VARIABLE)
            server = Server(
                config,
                admin_token=token,
                bots=bots,
                browser=InstalledBrowserClient(starts_ahead=config.watch),
                exit_when_empty=exit_when_empty,
                read_config=read_config,
            )
            run_with_many_sockets(_serve(server, for_parent))
        except (TuxarenaError, OSError) as error:
            if for_parent:
                say_json(ServerStart(error=str(error)))
            if config.log_format == "text":
                raise
            log.error("%s", error)
            sys.exit(1)


async def _serve(server: Server, for_parent: bool) -> None:
    with on_stop_signal(server.stop, then_ignore=True), ExitStack() as stack:
        stack.callback(asyncio.create_task(collect_garbage(lambda: server.lobby.people > 0)).cancel)
        async with server:
            if for_parent:
                say_json(ServerStart(server.port, server.public_url if server.shared else None))
            else:
                # In one write, since whoever reads the first line may not wait for a second.
                sys.stdout.write(greeting(server, sys.stdout))
                sys.stdout.flush()
                maps = (map for spec in server.lobby.specs.values() for map in spec.playlist.maps)
                warnings = stack.enter_context(closing(MapWarnings(maps)))
                server.services.on_reload = warnings.check_again
            await server.until_stopped()


def _give_large_blocks_back() -> None:
    """Left to itself, glibc keeps the memory of freed packs, and a server swells."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)
