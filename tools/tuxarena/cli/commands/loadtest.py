"""tuxarena loadtest"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import progress_bar, say, say_json, warn
from tuxarena.errors import TuxarenaError
from tuxarena.text import counted

if TYPE_CHECKING:
    from tuxarena.loadtest.run import LoadReport

MAX_CLIENTS = 10_000
MAX_SECONDS = 86_400
BUSY_CPU = 0.8
REMEDIES = {
    "room_full": "raise the room's capacity or copies",
    "too_many_connections": "raise the server's connections_per_address",
    "server_full": "raise the server's max_connections",
}


def loadtest(
    url: options.Url,
    clients: Annotated[
        int, typer.Option(min=1, max=MAX_CLIENTS, metavar="N", help="How many players to simulate.")
    ] = 16,
    seconds: Annotated[
        float,
        typer.Option(
            callback=options.between(0.1, MAX_SECONDS),
            metavar="S",
            help="How long to measure, once all have joined.",
        ),
    ] = 10,
    password: options.Password = None,
    as_json: options.AsJson = False,
) -> None:
    """Fill a server of yours with simulated players, and report how well it kept up.

    In xtux they move and fire, and in mice they run and jump. In tactics, which has no input to
    hold, they only take seats and read. The status is 1 if any was refused or lost.
    """
    from tuxarena.cli.event_loop import run_with_many_sockets
    from tuxarena.cli.signals import unless_stopped

    report = run_with_many_sockets(unless_stopped(_run(url, clients, seconds, password)))
    if report is None:
        raise KeyboardInterrupt
    if as_json:
        say_json(report)
    else:
        for line in _in_words(report):
            say(line)
    if report.own_cpu > BUSY_CPU:
        warn("warning: the test itself was short of CPU; share the clients among several runs")
    failures = [*_failures("refused", report.refused), *_failures("lost", report.lost)]
    if failures:
        raise TuxarenaError("; ".join(failures))


async def _run(url: str, clients: int, seconds: float, password: str | None) -> "LoadReport":
    from tuxarena.link import Address
    from tuxarena.loadtest.pool import PlayerPool
    from tuxarena.loadtest.run import join_all, measure

    address = Address.parse(url)
    async with PlayerPool() as pool:
        with progress_bar("Joining", clients) as progress:
            refused = await join_all(pool, address, clients, password, progress)
        with progress_bar("Playing", seconds) as progress:
            return await measure(pool, refused, seconds, progress)


def _in_words(report: "LoadReport") -> Iterator[str]:
    from tuxarena.loadtest.inputs import RANDOM_INPUTS

    yield (
        f"{report.joined:,} of {counted(report.clients, 'client')} played "
        f"for {report.seconds:.1f} s, in {counted(report.rooms, 'room')}."
    )
    for game, count in report.games.items():
        if game not in RANDOM_INPUTS:
            yield f"The {count:,} in {game} only read, and got a frame only if something changed."
    yield (
        f"Frames        {report.frames_per_second} a second, of {report.tick_rate}; "
        f"{report.worst_frames_per_second} for the slowest client"
    )
    for label, ms in (("Gaps", report.gap_ms), ("Input to ack", report.ack_ms)):
        if ms:
            yield f"{label:14}median {ms.median} ms, 99th percentile {ms.p99} ms, most {ms.max} ms"
    yield (
        f"Each client   {report.received_bytes_per_second / 1000:.1f} kB/s in, "
        f"{report.sent_bytes_per_second / 1000:.1f} kB/s out"
    )
    yield f"This test     {report.own_cpu:.0%} of a core"


def _failures(fate: str, by_code: Mapping[str, int]) -> Iterator[str]:
    for code, count in by_code.items():
        remedy = f": {REMEDIES[code]}" if code in REMEDIES else ""
        yield f"{counted(count, 'client')} {fate} ({code}{remedy})"
