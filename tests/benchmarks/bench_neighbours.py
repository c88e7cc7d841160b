"""What a quiet room gets while the heaviest legal rooms open, play and restart beside it."""

import asyncio
import os
import subprocess
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from secrets import token_hex
from tempfile import TemporaryDirectory
from time import monotonic

import msgpack
import msgspec
from websockets.asyncio.client import connect

from tests import heavy
from tests.running import TUXARENA, serving

ROOMS = {
    "xtux": (heavy.spray, heavy.wilderness, heavy.firing_squad),
    "mice": (heavy.rubble, heavy.slabs),
    "tactics": (heavy.treasury,),
}
PLAYERS = 8
PLAY_SECONDS = 4
"""Before the restart, and again after it. A mice round begins after 3."""
PATIENCE_SECONDS = 90
HELD = {
    "xtux": lambda rng: {"fire": True, "heading": rng.randrange(256), "move": [1, rng.random()]},
    "mice": lambda rng: {"run": rng.choice((-1, 1)), "jump": True},
}


class Heading(msgspec.Struct):
    type: str
    tick: int = 0


async def play(url, game, number, frames, arrived):
    """Notes when each frame came, and its tick."""
    rng, decode = Random(number), msgspec.msgpack.Decoder(Heading).decode
    async with connect(url, max_size=None, proxy=None, close_timeout=0, open_timeout=None) as link:
        await link.send(msgpack.packb({"type": "hello", "protocol": 1, "name": f"p{number}"}))
        async for data in link:
            if (message := decode(data)).type == "state":
                if game in HELD and len(frames) % 5 == 0:
                    await link.send(msgpack.packb({"type": "input", **HELD[game](rng)}))
                frames.append((monotonic(), message.tick))
                arrived.set()
    raise ConnectionError(f"{url} sent a player away")


async def crowd(url, game):
    """Opens a room, plays, restarts it and plays on. Gives its ticks a second."""
    seats = [([], asyncio.Event()) for _ in range(PLAYERS)]
    async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as group:
        players = [group.create_task(play(url, game, n, *seat)) for n, seat in enumerate(seats)]
        for _, arrived in seats:
            await arrived.wait()
        await asyncio.sleep(PLAY_SECONDS)
        order = await asyncio.create_subprocess_exec(
            *TUXARENA, "admin", url, "restart", stdout=subprocess.DEVNULL
        )
        assert await order.wait() == 0, f"{url} did not restart"
        await asyncio.sleep(PLAY_SECONDS)
        for player in players:
            player.cancel()
    frames, _ = seats[0]
    (began, first), (ended, last) = frames[0], frames[-1]
    return (last - first) / (ended - began) if ended > began else 0


def crowd_rooms(url, rooms):
    async def together():
        rates = await asyncio.gather(*(crowd(f"{url}/{name}", rooms[name]) for name in rooms))
        return dict(zip(rooms, rates, strict=True))

    return asyncio.run(together())


async def watch(url, rooms, pool):
    """When the quiet room's frames came, and the heavy rooms' ticks a second."""
    frames, arrived = [], asyncio.Event()
    async with asyncio.TaskGroup() as group:
        quiet = group.create_task(play(f"{url}/quiet", None, 0, frames, arrived))
        await arrived.wait()
        rates = await asyncio.to_thread(pool.apply, crowd_rooms, (url, rooms))
        quiet.cancel()
    return [*(at for at, _ in frames), monotonic()], rates


def build_maps(folder):
    maps = {}
    for build in (each for builders in ROOMS.values() for each in builders):
        home = folder / build.__name__
        home.mkdir()
        maps[home.name] = build(home)
    return maps


def write_config(path, maps):
    lines = ["bans = 'bans.json'", "[rooms.quiet]", "mode = 'HOLYWAR'"]
    for name, map in maps.items():
        lines += [f"[rooms.{name}]", f"maps = ['{map}']", "seed = 1"]
    path.write_text("\n".join(lines))


def main():
    os.environ["TUXARENA_ADMIN_TOKEN"] = token_hex(24)
    trials = {game: {each.__name__: game for each in ROOMS[game]} for game in ROOMS}
    trials["all three"] = {name: game for rooms in trials.values() for name, game in rooms.items()}
    with TemporaryDirectory() as folder, get_context("spawn").Pool(1) as pool:
        config, maps = Path(folder, "server.toml"), build_maps(Path(folder))
        for title, rooms in trials.items():
            write_config(config, {name: maps[name] for name in rooms})
            with serving("--config", config, stderr=subprocess.DEVNULL) as server:
                times, rates = asyncio.run(watch(server.url, rooms, pool))
            rate = (len(times) - 2) / (times[-1] - times[0])
            gap = max(later - earlier for earlier, later in pairwise(times))
            print(
                f"quiet room beside {title}: {rate:.1f} frames a second (target: 27 or more), "
                f"longest gap {1000 * gap:.0f} ms (target: 150 at most)"
            )
            each = ", ".join(f"{name} {ticks:.1f}" for name, ticks in rates.items())
            print(f"  ticks a second, with {PLAYERS} players each: {each}", flush=True)
