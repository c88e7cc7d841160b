"""What players get while one client never reads, one floods and one sends garbage.

For a longer look at memory: python -m tests.benchmarks.bench_hostile SECONDS
"""

import asyncio
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from multiprocessing import Process
from random import Random
from threading import Thread
from time import sleep
from types import SimpleNamespace

import psutil
import uvloop

from tests.host.harness import deaf_client, frame, metric, pack
from tests.running import serving
from tuxarena.link import Address
from tuxarena.loadtest.pool import PlayerPool
from tuxarena.loadtest.run import join_all, measure

PLAYERS = 16
WARM_UP_SECONDS = 2
SECONDS = 11
"""Long enough for the one that never reads to be dropped."""
COMEBACK_SECONDS = 0.5
"""The pace at which the guards let an address other than loopback connect."""
INPUT = frame(pack("input", move=[1, 0], fire=True))
ENDINGS = ("too_slow", "too_fast", "too_big", "bad_frame")


def never_read(socket, _rng):
    while True:
        socket.sendall(INPUT)
        sleep(1 / 30)


def flood(socket, _rng):
    while True:
        socket.sendall(INPUT * 1000)


def send_garbage(socket, rng):
    """Noise in sound frames, just under the limit on messages, and then noise in none."""
    for _ in range(50):
        socket.sendall(b"".join(frame(rng.randbytes(rng.randrange(4096))) for _ in range(10)))
        socket.recv(2**16)
        sleep(0.04)
    while True:
        socket.sendall(rng.randbytes(4096))


def pester(url):
    """Each comes back whenever it is thrown out."""

    def persist(misbehave):
        rng = Random(1)
        while True:
            with suppress(OSError), deaf_client(SimpleNamespace(url=url), "pest") as socket:
                misbehave(socket, rng)
            sleep(COMEBACK_SECONDS)

    threads = [Thread(target=persist, args=[each]) for each in (never_read, flood, send_garbage)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


async def play(server, seconds):
    process, memory = psutil.Process(server.pid), []

    def sample(_):
        memory.append(process.memory_info().rss / 2**20)

    async with PlayerPool() as pool:
        await join_all(pool, Address.parse(server.url), PLAYERS, None, lambda _: None)
        await asyncio.sleep(WARM_UP_SECONDS)
        cpu_before = sum(process.cpu_times()[:2])
        report = await measure(pool, Counter(), seconds, sample)
        share = (sum(process.cpu_times()[:2]) - cpu_before) / report.seconds
        ended = {why: await metric(server, "disconnects_total", reason=why) for why in ENDINGS}
    print(
        f"{report.joined - sum(report.lost.values())} of {PLAYERS} players stayed, and the worst "
        f"served got {report.worst_frames_per_second} frames a second (target: 28 or more)"
    )
    print(f"input to ack: {report.ack_ms.p99} ms at the 99th percentile; {share:.0%} of a core")
    print(f"memory: {memory[0]:.1f} MiB, then {memory[-1]:.1f}, and at most {max(memory):.1f}")
    print("thrown out: " + ", ".join(f"{why} {count:.0f}" for why, count in ended.items()))


def main(seconds=SECONDS):
    with serving("--mode", "HOLYWAR", "--seed", 1, stderr=subprocess.DEVNULL) as server:
        pests = Process(target=pester, args=[server.url], daemon=True)
        pests.start()
        try:
            uvloop.run(play(server, seconds))
        finally:
            pests.kill()


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
