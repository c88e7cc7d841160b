"""The load test, against real servers."""

import asyncio
import json
from collections import Counter

import pytest

from tests.host.harness import match_of, metric, until_players
from tests.running import tuxarena
from tests.waiting import until
from tuxarena.link import Address, LinkError
from tuxarena.loadtest.measurements import Durations, Percentiles
from tuxarena.loadtest.pool import PlayerPool
from tuxarena.loadtest.run import join_all, measure


def unwatched(_done):
    pass


@pytest.fixture
def seat(cleanup):
    async def seat_a_crowd(server, clients, password=None):
        pool = await cleanup.enter_async_context(PlayerPool())
        await join_all(pool, Address.parse(server.url), clients, password, unwatched)
        return pool

    return seat_a_crowd


def loadtest(server, *flags):
    return asyncio.to_thread(tuxarena, "loadtest", server.url, "--seconds", 0.5, *flags)


def test_percentiles_are_values_that_were_seen():
    durations = Durations()
    assert durations.percentiles() is None
    for ms in (*range(199, 0, -1), 5000):
        durations.add(ms / 1000)
    assert durations.percentiles() == Percentiles(median=100, p99=198, max=5000)


async def test_its_players_move_and_fire(host, seat):
    server = await host(password="open")
    [player] = (await seat(server, 1, "open")).players
    inputs = match_of(server).roster[player.welcome.you].inputs
    await until(lambda: inputs.ack)
    held = inputs.take()
    assert (held.fire, held.move == (0, 0)) == (True, False)
    await until(lambda: inputs.take().move != held.move)


async def test_it_counts_the_frames_and_bytes_that_the_server_sends(host, seat, monkeypatch):
    server = await host()
    room, traffic = server.lobby.rooms["main"], server.services.traffic
    tick = room.tick
    monkeypatch.setattr(room, "tick", lambda: None)
    pool = await seat(server, 1)
    tick()
    await until(lambda: pool.measurements.frames)
    measurements, sent_before = pool.start_measuring(), traffic.bytes_sent
    for _ in range(5):
        tick()
    await until(lambda: measurements.frames.total() == 5)
    assert measurements.bytes_received == traffic.bytes_sent - sent_before


async def test_the_command_reports_in_json_and_leaves_no_seat_behind(host):
    server = await host(capacity=2, copies=1, tick_rate=20)
    run = await loadtest(server, "--clients", 5, "--json")
    report = json.loads(run.stdout)
    counts = [report[key] for key in ("clients", "joined", "rooms", "refused", "lost", "games")]
    assert counts == [5, 4, 2, {"room_full": 1}, {}, {"xtux": 4}]
    assert report["tick_rate"] == 20
    assert 0 < report["ack_ms"]["median"] <= report["ack_ms"]["p99"] <= report["ack_ms"]["max"]
    assert run.returncode == 1
    assert "1 client refused (room_full: raise the room's capacity" in run.stderr
    await until_players(server, 0)
    assert await metric(server, "disconnects_total", reason="left") == 4


async def test_in_tactics_it_says_that_its_players_only_read(host):
    run = await loadtest(await host(maps=(), mode="TACTICS"), "--clients", 2)
    assert run.returncode == 0
    assert "2 of 2 clients played" in run.stdout
    assert "The 2 in tactics only read" in run.stdout
    assert "Input to ack" not in run.stdout


async def test_in_mice_its_input_is_understood(host, seat):
    server = await host(maps=(), mode="MICE")
    [player] = (await seat(server, 1)).players
    inputs = match_of(server).roster[player.welcome.you].inputs
    await until(lambda: inputs.ack and inputs.take().run)


async def test_a_server_that_has_hung_shows_in_the_gaps_and_the_delays(host, seat, monkeypatch):
    server = await host()
    pool = await seat(server, 2)
    monkeypatch.setattr(server.lobby.rooms["main"], "tick", lambda: None)
    await until(lambda: pool.measurements.bytes_sent)
    report = await measure(pool, Counter(), 0.3, unwatched)
    assert report.frames_per_second == 0
    assert min(report.gap_ms.median, report.ack_ms.max) >= 300


async def test_it_ends_when_its_last_player_is_lost_and_says_why(host, seat):
    server = await host()
    pool = await seat(server, 2)
    await until(lambda: len(pool.measurements.frames) == 2)
    pool.players[0].drop()
    server.lobby.close_rooms()
    report = await asyncio.wait_for(measure(pool, Counter(), 3600, unwatched), 30)
    assert report.lost == {"dropped": 1, "shutdown": 1}


async def test_if_nobody_gets_in_the_servers_reason_is_the_error(host, seat):
    with pytest.raises(LinkError, match="needs a password"):
        await seat(await host(password="open"), 3)
