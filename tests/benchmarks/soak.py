"""Ten minutes of clients who join, play, drop and resume, to see what a server fails to let go of.

`make soak ARGS="--minutes 2 --clients 20"` is a shorter one. Other flags go to `serve`.
"""

import argparse
import asyncio
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

import psutil
import uvloop
from msgspec.structs import replace

from tests.host.harness import metric, order
from tests.running import serving
from tuxarena.host.limits import Timings
from tuxarena.link import Address, LinkError, make_hello
from tuxarena.loadtest.pool import PlayerPool

CONFIG = """
record = "recordings"
record_limit_mib = 1024
bans = "bans.json"

[rooms.arena]
mode = "HOLYWAR"
maps = ["courtyard", "reactor", "crucible"]
time_limit = 20
capacity = 16
copies = 15

[rooms.campaign]
capacity = 256
save = "campaign.json"
bots = 1

[rooms.mice]
mode = "MICE"
time_limit = 30
capacity = 8
copies = 15

[rooms.tactics]
mode = "TACTICS"
turn_limit = 10
capacity = 256
"""
SHARES = {"arena": 70, "campaign": 8, "mice": 14, "tactics": 8}
CAMPAIGN = ("cold_storage", "crystal_deep", "the_forge", "overclock", "first_light")
TOUR = [("arena", "reactor"), ("arena", "crucible"), *(("campaign", map) for map in CAMPAIGN)]
"""A server keeps its last eight packs. An admin visits every map early, so they are no leak."""
TOUR_STOP_SECONDS = 10
TOKEN = "soak"
GAUGES = ("players", "spectators", "rooms", "connections", "tasks")
MEMORY_TOLERANCE = 0.10
SAMPLE_SECONDS = 2
SAMPLES_IN_A_READING = 7
SETTLE_SECONDS = round(Timings().grace_seconds + Timings().spare_room_seconds) + 60


async def come_and_go(pool, entrance, number, deeds, until):
    """One client's whole evening."""
    rng = Random(number)
    await asyncio.sleep(rng.uniform(0, 10))
    while monotonic() < until:
        [room] = rng.choices(list(SHARES), SHARES.values())
        hello = make_hello(f"soak{number}", spectate=rng.random() < 0.05)
        try:
            await visit(pool, entrance.of_room(room), hello, rng, deeds, until)
        except LinkError as refusal:
            deeds[f"refused ({refusal.code or 'unreachable'})"] += 1
            await asyncio.sleep(1)
        pool.players = [player for player in pool.players if not player.ended.done()]


async def visit(pool, address, hello, rng, deeds, until):
    player = await pool.seat(address, hello)
    deeds["joined"] += 1
    while True:
        await asyncio.sleep(min(rng.uniform(2, 20), max(0, until - monotonic())))
        if player.ended.done():
            deeds[f"lost ({player.ended.result()})"] += 1
            return
        endings = ["left", "left", "vanished"]
        deed = rng.choice(endings + ["resumed", "resumed", "took over"] * (monotonic() < until))
        if deed == "left":
            player.leave()
        elif deed != "took over":
            player.drop()
            await asyncio.sleep(rng.uniform(0, 2))
        if deed in endings:
            deeds[deed] += 1
            return
        welcome = player.welcome
        resuming = replace(hello, resume=welcome.resume)
        player = await pool.seat(address.of_room(welcome.room), resuming)
        deeds[deed if player.welcome == welcome else "resumed as another"] += 1


async def change_levels(server, deeds, until):
    for room, map in cycle(TOUR):
        if monotonic() + TOUR_STOP_SECONDS > until:
            return
        await asyncio.sleep(TOUR_STOP_SECONDS)
        answer = await order(server, "map", map, room=room, token=TOKEN, open_timeout=None)
        deeds["orders" if answer["type"] == "answer" else f"order ({answer['message']})"] += 1


async def holdings(server):
    process = psutil.Process(server.pid)
    gauges = {name: int(await metric(server, name)) for name in GAUGES}
    return gauges | {"file handles": process.num_fds(), "children": len(process.children())}


async def settled(server, wanted):
    """What the server holds, once that is what is wanted or it has had time enough."""
    for _ in range(SETTLE_SECONDS):
        if wanted(held := await holdings(server)):
            break
        await asyncio.sleep(1)
    return held


async def at_rest(server, entrance):
    """Open each declared room, since those stay open, and see what that alone takes."""
    async with PlayerPool() as pool:
        for room in SHARES:
            await pool.seat(entrance.of_room(room), make_hello("scout"))
    await settled(server, lambda held: held["players"] == 1)
    await asyncio.sleep(2)
    return await holdings(server)


async def watch_memory(server, began, seconds):
    """Resident MiB at each tenth of the run: a median, so that no level change decides it."""
    process, samples, readings = psutil.Process(server.pid), [], []
    while len(readings) < 10:
        await asyncio.sleep(SAMPLE_SECONDS)
        samples.append(process.memory_info().rss / 2**20)
        if monotonic() - began >= seconds * (len(readings) + 1) / 10:
            readings.append(median(samples[-SAMPLES_IN_A_READING:]))
            print(f"{(monotonic() - began) / 60:4.1f} min: {readings[-1]:.1f} MiB", flush=True)
    return readings


async def soak(server, clients, seconds, deeds):
    """Gives the ways in which the server fell short."""
    entrance = Address.parse(server.url)
    before, began = await at_rest(server, entrance), monotonic()
    async with PlayerPool() as pool:
        memory, *_ = await asyncio.gather(
            watch_memory(server, began, seconds),
            change_levels(server, deeds, began + seconds),
            *(come_and_go(pool, entrance, n, deeds, began + seconds) for n in range(clients)),
        )
    after = await settled(server, lambda held: all(held[name] <= before[name] for name in held))
    deeds["frames"] = pool.measurements.frames.total()
    for name in before:
        print(f"{name}: {before[name]} before, {after[name]} after")
    growth = memory[-1] / memory[1] - 1
    print(f"memory: {growth:+.1%} from minute {seconds / 300:g} to the end (target: within 10%)")
    faults = [f"{name} left over" for name in before if after[name] > before[name]]
    return faults + ["memory grew"] * (growth > MEMORY_TOLERANCE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--clients", type=int, default=100)
    asked, flags = parser.parse_known_args()
    deeds = Counter()
    with TemporaryDirectory() as folder:
        config, log = Path(folder, "server.toml"), Path(folder, "log")
        config.write_text(CONFIG)
        flags += ["--config", config]
        env = {"TUXARENA_ADMIN_TOKEN": TOKEN}
        with log.open("w") as stream, serving(*flags, env=env, stderr=stream) as server:
            faults = uvloop.run(soak(server, asked.clients, asked.minutes * 60, deeds))
        lines = log.read_text().splitlines()
    deeds["level changes"] = sum(" now on " in line for line in lines)
    print(", ".join(f"{deed}: {count:,}" for deed, count in sorted(deeds.items())))
    faults += [deed for deed in deeds if "(" in deed or deed == "resumed as another"]
    faults += [f"no {deed}" for deed in ("level changes", "resumed") if not deeds[deed]]
    faults += [line for line in lines if "error: " in line]
    faults += [f"exit status {server.returncode}"] * (server.returncode != 0)
    sys.exit("\n".join(["The soak failed:", *faults]) if faults else 0)


if __name__ == "__main__":
    main()
