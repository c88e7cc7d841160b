"""How quickly a server with a long history answers, while a room of players goes on."""

import asyncio
import json
import random
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from sqlalchemy import insert

from tests.host.harness import metric, until_players
from tests.host.storage.rounds import duel
from tests.running import TUXARENA, serving
from tuxarena.host.storage.database import schema
from tuxarena.host.storage.database.connection import Database
from tuxarena.host.storage.records import DAY_SECONDS

ROUNDS, PLAYERS, SEATS, DAYS = 100_000, 10_000, 8, 100
ROOMS = "main", "duel", "teams"
CLIENTS, REPEATS = 16, 21
TARGET_MS = 100
REQUESTS = (
    ("/standings", "application/json"),
    ("/standings?room=main", "application/json"),
    ("/standings?period=tonight", "application/json"),
    ("/standings", "text/html"),
    ("/rounds", "application/json"),
    ("/rounds?room=duel&page=500", "application/json"),
    ("/player?id=77", "text/html"),
)


def history():
    """The rows of each table. They go in at once, since one round at a time would take minutes."""
    rng, now = random.Random(1), time.time()
    players = [
        {
            "id": id,
            "name": f"player {id}",
            "bot": False,
            "claimed": True,
            "address": "",
            "seen": now,
        }
        for id in range(1, PLAYERS + 1)
    ]
    rounds, scores, totals = [], [], {}
    for id in range(1, ROUNDS + 1):
        room, seated = rng.choice(ROOMS), rng.sample(players, SEATS)
        ended = now - DAYS * DAY_SECONDS * (1 - id / ROUNDS)
        rounds.append(
            {"id": id, "token": str(id), "room": room, "private": False, "ended": ended}
            | {"game": "xtux", "map": "geode.map", "gametype": "deathmatch", "teams": []}
            | {"winner": seated[0]["name"], "seconds": 300, "first_step": 0}
        )
        for line, player in enumerate(seated):
            counts = {"kills": 20 - 2 * line, "deaths": 6 + 2 * line}
            scores.append(
                {"round": id, "line": line, "player": player["id"], "name": player["name"]}
                | {"bot": False, "score": counts["kills"], "won": line == 0, **counts}
            )
            for scope in ("", room):
                row = totals.setdefault((scope, player["id"]), {})
                for name, more in {"rounds": 1, "wins": line == 0, **counts}.items():
                    row[name] = row.get(name, 0) + more
    totals = [
        {"room": room, "private": False, "player": player, "mu": 25, "sigma": 3, **row}
        | {"rating": round(rng.gauss(16, 5), 2)}
        for (room, player), row in totals.items()
    ]
    return {"players": players, "rounds": rounds, "scores": scores, "totals": totals}


def fill(file):
    def write(tables):
        for name, rows in history().items():
            tables.players._db.execute(insert(schema.metadata.tables[name]), rows)

    with closing(Database(str(file))) as database:
        database.write(write)


def fetch(url, path, accept):
    """The milliseconds until all of the answer has come, compressed as a browser would ask."""
    headers = {"Accept": accept, "Accept-Encoding": "gzip"}
    began = time.perf_counter()
    with build_opener(ProxyHandler({})).open(Request(f"http{url[2:]}{path}", None, headers)) as got:
        got.read()
    return (time.perf_counter() - began) * 1000


async def measure(server, database):
    await until_players(server, CLIENTS)
    with build_opener(ProxyHandler({})).open(f"http{server.url[2:]}/standings") as answer:
        print(f"{ROUNDS:,} rounds of {SEATS}; /standings lists {len(json.load(answer)):,} players.")
    late_before = await metric(server, "late_ticks_total")
    for path, accept in REQUESTS:
        times = [fetch(server.url, path, accept) for _ in range(REPEATS)]
        median, kind = statistics.median(times), accept.partition("/")[2]
        print(f"{path} as {kind}: {median:.0f} ms at the median, {max(times):.0f} at most")
    times = []
    for _ in range(REPEATS):
        database.write(lambda tables: tables.rounds.add(duel("ann", "bob", ended=time.time())))
        times.append(fetch(server.url, *REQUESTS[0]))
    print(f"/standings just after a round: {statistics.median(times):.0f} ms at the median")
    late = await metric(server, "late_ticks_total") - late_before
    print(
        f"Target: {TARGET_MS} ms for /standings. Late ticks with {CLIENTS} playing: {late:.0f} (0)"
    )


def main():
    with TemporaryDirectory() as folder:
        file = Path(folder) / "server.sqlite"
        fill(file)
        with serving("--mode", "HOLYWAR", "--database", file, stderr=subprocess.DEVNULL) as server:
            load = [*TUXARENA, "loadtest", server.url, f"--clients={CLIENTS}", "--seconds=120"]
            with subprocess.Popen(
                load, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as crowd:
                try:
                    asyncio.run(measure(server, Database(str(file))))
                finally:
                    crowd.terminate()
