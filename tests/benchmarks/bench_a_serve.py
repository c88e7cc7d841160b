"""What a server costs with a full room on a crowded map, and how soon it listens."""

import asyncio
import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from statistics import median
from time import monotonic

import msgpack
import psutil
from websockets.asyncio.client import connect

from tests.running import serving
from tuxarena.protocol.codec import type_of

CLIENTS = 32
TICK_RATE = 30
WARM_UP_SECONDS = 1.5
SECONDS = 6
STARTS = 3


async def play(url: str, number: int, frames: Counter[int]) -> None:
    """Answer every frame with an input: always firing, and turning twice a second."""
    rng = random.Random(number)
    async with connect(url, max_size=None, proxy=None, close_timeout=0) as socket:
        await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "name": f"p{number}"}))
        held = {"type": "input", "fire": True}
        async for data in socket:
            if type_of(data) != "state":
                continue
            if frames[number] % (TICK_RATE // 2) == 0:
                held["move"] = [rng.uniform(-1, 1), rng.uniform(-1, 1)]
                held["heading"] = rng.randrange(256)
            frames[number] += 1
            await socket.send(msgpack.packb({**held, "seq": frames[number]}))


async def load(url: str, server: psutil.Process) -> tuple[float, float]:
    """The server's share of a core, and the frames a second that the worst-served client got."""
    frames: Counter[int] = Counter()
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(url, number, frames)) for number in range(CLIENTS)]
        await asyncio.sleep(WARM_UP_SECONDS)
        began, cpu_before, frames_before = monotonic(), sum(server.cpu_times()[:2]), frames.copy()
        await asyncio.sleep(SECONDS)
        seconds, cpu = monotonic() - began, sum(server.cpu_times()[:2]) - cpu_before
        fewest = min(frames[number] - frames_before[number] for number in range(CLIENTS))
        for player in players:
            player.cancel()
    return cpu / seconds, fewest / seconds


def start(flags: list[str]) -> tuple[float, float]:
    """Seconds until the server listens: by the clock, and of CPU."""
    began = monotonic()
    with serving(*flags, stderr=subprocess.DEVNULL) as server:
        return monotonic() - began, sum(psutil.Process(server.pid).cpu_times()[:2])


def main() -> None:
    flags, map = [], "the bundled first level (set TUXARENA_CORPUS for bug.map)"
    if corpus := os.environ.get("TUXARENA_CORPUS"):
        map = "bug.map"
        flags = ["--data", str(Path(corpus) / "xtux" / "data"), "--map", map]
    with serving(*flags, "--seed", 1, stderr=subprocess.DEVNULL) as server:
        share, rate = asyncio.run(load(server.url, psutil.Process(server.pid)))
    print(
        f"serve, {map} in SAVETHEWORLD, {CLIENTS} clients moving and firing: "
        f"{share:.1%} of a core (target: under 25%), {rate:.1f} frames a second or more each"
    )
    clock, cpu = (median(each) for each in zip(*(start(flags) for _ in range(STARTS)), strict=True))
    print(f"serve, until listening: {clock:.2f} s, with {cpu:.2f} s of CPU (target: under 1 s)")
