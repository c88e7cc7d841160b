"""A server that runs for one player's game alone."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from subprocess import PIPE
from tempfile import TemporaryFile

from tuxarena.cli.children import start_child, stop_child
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.client import Launched

MOST_LINES_OF_ERROR = 6


@asynccontextmanager
async def private_server(options: Sequence[str]) -> AsyncIterator[Launched]:
    """Raises a TuxarenaError with the server's own words if it does not start."""
    with TemporaryFile() as log:
        child = start_child("serve", "--port", "0", "-e", *options, stdout=PIPE, stderr=log)
        try:
            assert child.stdout
            serving = (await asyncio.to_thread(child.stdout.readline)).decode(errors="replace")
            port = re.search(r"ws://\S+?:(\d+)", serving)
            if port is None:
                log.seek(0)
                lines = log.read().decode(errors="replace").splitlines()
                errors = [line for line in lines if "error: " in line.lower()] or lines[-1:]
                reason = "; ".join(errors[:MOST_LINES_OF_ERROR]).removeprefix("error: ")
                raise TuxarenaError(reason or "the game's server did not start")
            joining = (await asyncio.to_thread(child.stdout.readline)).decode(errors="replace")
            invitation = joining.strip() if joining.startswith("Others") else ""
            yield Launched(f"ws://127.0.0.1:{int(port[1])}", invitation)
        finally:
            await asyncio.to_thread(stop_child, child)
