"""A server that runs for one player's game alone."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from subprocess import PIPE
from tempfile import TemporaryFile
from typing import IO

import msgspec

from tuxarena.app.session.sources import PrivateServer
from tuxarena.cli.admin_client import send_order
from tuxarena.cli.children import Child, ServerStart, last_line, start_child, stop_child
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import TOKEN_VARIABLE, Order
from tuxarena.host.web.links import page_link
from tuxarena.link import Address

MOST_LINES_OF_ERROR = 6


@asynccontextmanager
async def private_server(
    options: Sequence[str], exit_when_empty: bool = True
) -> AsyncIterator[PrivateServer]:
    """Raises a TuxarenaError with the server's own words if it does not start."""
    command = "serve", "--port", "0", *["-e"] * exit_when_empty, *options
    token = secrets.token_urlsafe()
    sender = ThreadPoolExecutor(max_workers=1)  # So that orders arrive in order.
    with TemporaryFile() as log:
        child = start_child(*command, env={TOKEN_VARIABLE: token}, stdout=PIPE, stderr=log)
        try:
            start = await asyncio.to_thread(_started, child, log)
            url = f"ws://127.0.0.1:{start.port}"

            def set_paused(paused: bool) -> None:
                order = Order(token, ("pause" if paused else "unpause",))
                sender.submit(send_order, order, Address.parse(url))

            yield PrivateServer(url, _invitation(start.public_url), set_paused)
        finally:
            sender.shutdown(wait=False, cancel_futures=True)
            await asyncio.to_thread(stop_child, child)


def _invitation(url: str | None) -> str:
    return f"Others can open {page_link(url)} or join with: tuxarena play {url}" if url else ""


def _started(child: Child, log: IO[bytes]) -> ServerStart:
    """Wait for the server's report. Raises a TuxarenaError."""
    assert child.stdout
    if line := child.stdout.readline():
        start = msgspec.json.decode(line, type=ServerStart)
        if start.error is None:
            return start
        raise TuxarenaError("; ".join(start.error.splitlines()[:MOST_LINES_OF_ERROR]))
    # It got no further than its flags, or crashed. Either way, its last line says why.
    raise TuxarenaError(f"the game's server did not start: {last_line(log)}".removesuffix(": "))
