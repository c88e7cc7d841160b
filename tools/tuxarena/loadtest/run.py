"""A load test from start to end."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import mean
from time import monotonic, process_time

from msgspec import Struct

from tuxarena.link import Address, LinkError, make_hello
from tuxarena.loadtest.measurements import Percentiles
from tuxarena.loadtest.pool import PlayerPool

JOINS_AT_ONCE = 8
SETTLE_SECONDS = 0.5
PROGRESS_SECONDS = 0.25

Progress = Callable[[float], None]


class LoadReport(Struct, frozen=True, kw_only=True):
    """docs/server.md explains each field. Rates are for one client."""

    clients: int
    joined: int
    refused: dict[str, int]
    lost: dict[str, int]
    games: dict[str, int]
    rooms: int
    seconds: float
    tick_rate: int
    frames_per_second: float
    worst_frames_per_second: float
    gap_ms: Percentiles | None
    ack_ms: Percentiles | None
    received_bytes_per_second: int
    sent_bytes_per_second: int
    own_cpu: float


async def join_all(
    pool: PlayerPool, address: Address, clients: int, password: str | None, progress: Progress
) -> Counter[str]:
    """Seat the players, and count the refusals by code. Raises TuxarenaError if nobody gets in."""
    refused: Counter[str] = Counter()
    hellos = (make_hello(f"load{number + 1}", password=password) for number in range(clients))
    pool.pressing = False  # Under the full load, the last would take long to get in.
    await pool.seat(address, next(hellos))

    async def join_the_rest() -> None:
        for hello in hellos:
            try:
                await pool.seat(address, hello)
            except LinkError as error:
                refused[error.code or "unreachable"] += 1
                if error.code is None:  # Each further try could take as long to fail.
                    refused["unreachable"] += sum(1 for _ in hellos)
            progress(len(pool.players) + refused.total())

    await asyncio.gather(*(join_the_rest() for _ in range(JOINS_AT_ONCE)))
    pool.pressing = True
    return refused


async def measure(
    pool: PlayerPool, refused: Counter[str], seconds: float, progress: Progress
) -> LoadReport:
    """Watch the players for that long, or until none is left."""
    await asyncio.sleep(SETTLE_SECONDS)
    players, measurements = pool.players, pool.start_measuring()
    began, cpu_before = monotonic(), process_time()
    for pause in _pauses_until(began + seconds):
        await asyncio.sleep(pause)
        progress(monotonic() - began)
        if pool.lost.total() == len(players):
            break
    for player in players:
        player.count_waiting()
    elapsed = monotonic() - began
    rates = [measurements.frames[player] / elapsed for player in players]
    return LoadReport(
        clients=len(players) + refused.total(),
        joined=len(players),
        refused=refused,
        lost=pool.lost,
        games=Counter(player.welcome.game for player in players),
        rooms=len({player.welcome.room for player in players}),
        seconds=round(elapsed, 2),
        tick_rate=players[0].welcome.tick_rate,
        frames_per_second=round(mean(rates), 1),
        worst_frames_per_second=round(min(rates), 1),
        gap_ms=measurements.gaps.percentiles(),
        ack_ms=measurements.delays.percentiles(),
        received_bytes_per_second=round(measurements.bytes_received / elapsed / len(players)),
        sent_bytes_per_second=round(measurements.bytes_sent / elapsed / len(players)),
        own_cpu=round((process_time() - cpu_before) / elapsed, 2),
    )


def _pauses_until(deadline: float) -> Iterator[float]:
    while (left := deadline - monotonic()) > 0:
        yield min(left, PROGRESS_SECONDS)
