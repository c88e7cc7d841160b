"""A server that runs for one player's game alone."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from subprocess import PIPE
from tempfile import TemporaryFile
from typing import IO

from tuxarena.app.session.sources import PrivateServer
from tuxarena.cli.admin_client import send_order
from tuxarena.cli.children import Child, start_child, stop_child
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import TOKEN_VARIABLE, Order
from tuxarena.link import Address

MOST_LINES_OF_ERROR = 6


@asynccontextmanager
async def private_server(options: Sequence[str]) -> AsyncIterator[PrivateServer]:
    """Raises a TuxarenaError with the server's own words if it does not start."""
    command, token = ("serve", "--port", "0", "-e", *options), secrets.token_urlsafe()
    courier = ThreadPoolExecutor(max_workers=1)  # So that orders arrive in order.
    with TemporaryFile() as log:
        child = start_child(*command, env={TOKEN_VARIABLE: token}, stdout=PIPE, stderr=log)
        try:
            port = re.search(r"ws://\S+?:(\d+)", await _next_line(child))
            if port is None:
                raise TuxarenaError(_errors_in(log) or "the game's server did not start")
            url, joining = f"ws://127.0.0.1:{int(port[1])}", await _next_line(child)

            def set_paused(paused: bool) -> None:
                order = Order(token, ("pause" if paused else "unpause",))
                courier.submit(send_order, order, Address.parse(url))

            yield PrivateServer(url, joining if joining.startswith("Others") else "", set_paused)
        finally:
            courier.shutdown(wait=False, cancel_futures=True)
            await asyncio.to_thread(stop_child, child)


async def _next_line(child: Child) -> str:
    assert child.stdout
    return (await asyncio.to_thread(child.stdout.readline)).decode(errors="replace").strip()


def _errors_in(log: IO[bytes]) -> str:
    log.seek(0)
    lines = log.read().decode(errors="replace").splitlines()
    errors = [line for line in lines if "error: " in line.lower()] or lines[-1:]
    return "; ".join(errors[:MOST_LINES_OF_ERROR]).removeprefix("error: ")
