"""Guests who ask for what a browser does, at a fraction of its cost."""

import asyncio
import json
import re

from websockets.asyncio.client import connect

from tests.benchmarks.shaping import LOOPBACK

CONNECTIONS_PER_BROWSER = 6


async def fetch(reader, writer, path):
    """The status of a GET on a connection that stays open."""
    accepted = "text/html" if path == "/" else "*/*"
    headers = f"Host: {LOOPBACK}\r\nAccept: {accepted}\r\nAccept-Encoding: gzip\r\n"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(re.search(rb"content-length: (\d+)", head, re.IGNORECASE)[1]))
    return int(head.split()[1])


async def load_page(port, paths, stack):
    """Gives how many of the paths came. The connections last as long as the stack."""
    waiting, statuses = list(reversed(paths)), []

    async def work():
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        stack.callback(writer.close)
        while waiting:
            statuses.append(await fetch(reader, writer, waiting.pop()))

    await asyncio.gather(*(work() for _ in range(CONNECTIONS_PER_BROWSER)), return_exceptions=True)
    return statuses.count(200)


async def join(port, name, stack):
    """Gives whether a frame came. The seat is kept for as long as the stack."""
    socket = await stack.enter_async_context(
        connect(f"ws://{LOOPBACK}:{port}/", proxy=None, max_queue=None, close_timeout=0)
    )
    await socket.send(json.dumps({"type": "hello", "protocol": 1, "name": name}))
    async for text in socket:
        if (kind := json.loads(text)["type"]) in ("state", "error"):
            return kind == "state"
    return False
