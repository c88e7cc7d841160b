"""A slow network, as a proxy on loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress
from time import monotonic

LOOPBACK = "127.0.0.1"
PIECE_BYTES = 8 * 2**10


class Direction:
    """One way along a link. All connections take turns on it."""

    def __init__(self, bits_a_second, delay_seconds):
        self._bits_a_second = bits_a_second
        self._delay_seconds = delay_seconds
        self._free_at = 0

    async def carry(self, reader, writer):
        on_the_way = asyncio.Queue()
        await asyncio.gather(self._send(reader, on_the_way), self._deliver(on_the_way, writer))

    async def _send(self, reader, on_the_way):
        with suppress(ConnectionError):
            while piece := await reader.read(PIECE_BYTES):
                start = max(self._free_at, monotonic())
                self._free_at = start + 8 * len(piece) / self._bits_a_second
                on_the_way.put_nowait((self._free_at + self._delay_seconds, piece))
                await asyncio.sleep(start - monotonic())
        on_the_way.put_nowait(None)

    async def _deliver(self, on_the_way, writer):
        while arrival := await on_the_way.get():
            await asyncio.sleep(arrival[0] - monotonic())
            if not writer.is_closing():
                writer.write(arrival[1])
        writer.close()


@asynccontextmanager
async def slow_link(port, bits_a_second, round_trip_seconds):
    """Gives a port that leads to another. A new connection costs a round trip, as in TCP."""
    up, down = (Direction(bits_a_second, round_trip_seconds / 2) for _ in range(2))
    connections = set()

    async def relay(near_reader, near_writer):
        writers = [near_writer]
        try:
            await asyncio.sleep(round_trip_seconds)
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
            writers.append(far_writer)
            await asyncio.gather(
                up.carry(near_reader, far_writer), down.carry(far_reader, near_writer)
            )
        finally:
            for writer in writers:
                writer.close()

    def accept(reader, writer):
        connections.add(asyncio.create_task(relay(reader, writer)))

    server = await asyncio.start_server(accept, LOOPBACK, 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)
