"""Running a server as a process: its event loop, its signals and its first words."""

import asyncio
import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing

from tuxarena.cli.bot_processes import BotProcesses
from tuxarena.cli.browser_client import InstalledBrowserClient
from tuxarena.cli.children import ServerStart
from tuxarena.cli.event_loop import run_with_many_sockets
from tuxarena.cli.greeting import greeting
from tuxarena.cli.map_warnings import MapWarnings
from tuxarena.cli.output import say_json
from tuxarena.cli.signals import on_stop_signal
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import TOKEN_VARIABLE
from tuxarena.host.config.model import Config
from tuxarena.host.garbage import collect_garbage
from tuxarena.host.logs import log, logging_as
from tuxarena.host.server import Server

THREAD_TURN_SECONDS = 0.0002
"""The loop waits this long for a busy thread after each system call. Python's default is 5 ms."""
M_MMAP_THRESHOLD = -3
LARGE_BLOCK_BYTES = 512 * 2**10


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
