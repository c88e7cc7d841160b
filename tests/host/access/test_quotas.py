"""Caps and proxies."""

import asyncio
from ipaddress import ip_address

import pytest

from tests.host.harness import address_of, get, order
from tests.waiting import until
from tuxarena.host.access.addresses import parse_address
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.access.rate_limits import TokenBucket, TokenBuckets
from tuxarena.host.config.model import Config


def via_proxy(number):
    return {"additional_headers": {"X-Forwarded-For": f"192.0.2.{number}"}}


async def test_behind_a_trusted_proxy_each_client_counts_alone(host, join):
    server = await host(connections_per_address=4, trusted_proxies=("127.0.0.1",), token="sesame")
    clients = [await join(server, options=via_proxy(number)) for number in range(10)]
    guesses = [await order(server, "status", token=f"no{n}", **via_proxy(0)) for n in range(20)]
    assert [guess["code"] for guess in guesses] == ["bad_token"] * 5 + ["locked_out"] * 15
    assert (await order(server, "status", **via_proxy(0)))["code"] == "locked_out"
    assert (await order(server, "status", **via_proxy(1)))["type"] == "answer"
    for client in clients:
        await client.state()


async def test_a_forwarded_address_from_anybody_else_is_ignored(host, knock):
    server = await host(connections_per_address=4)
    answers = [(await knock(server, options=via_proxy(number))).answer for number in range(10)]
    assert [each.get("code") for each in answers] == [None] * 4 + ["too_many_connections"] * 6


@pytest.mark.parametrize(
    ("peer", "header", "client"),
    [
        ("10.0.0.1", "6.6.6.6, 192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.7, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.9", "10.0.0.1", "192.0.2.9"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_not_a_proxy(peer, header, client):
    quotas = Quotas(Config(trusted_proxies=("10.0.0.0/24",)))
    assert str(quotas.client_address(parse_address(peer), header)) == client


@pytest.mark.parametrize(
    ("pattern", "admitted"), [("192.0.2.1", 64), ("2001:db8::{}", 64), ("127.0.0.1", 70)]
)
def test_an_address_gets_64_connections_unless_it_is_loopback(pattern, admitted):
    quotas = Quotas(Config())
    refusals = [quotas.admit_client(n, ip_address(pattern.format(n))) for n in range(70)]
    assert refusals.count(None) == admitted


async def test_held_seats_count_against_their_address_in_every_room(host, join, knock):
    server = await host(
        {"a": {}, "b": {}}, connections_per_address=2, trusted_proxies=("127.0.0.1",)
    )
    player = await join(server, room="a", options=via_proxy(1))
    spectator = await join(server, room="b", options=via_proxy(1), spectate=True)
    stranger = await join(server, room="b", options=via_proxy(2))
    for client in (player, spectator, stranger):
        await client.drop()
    await until(lambda: not server.streams)
    for fields in ({}, {"resume": stranger.answer["resume"]}):
        refused = await knock(server, options=via_proxy(1), **fields)
        assert await refused.ending() == "too_many_connections"
    await (await join(server, options=via_proxy(1), resume=player.answer["resume"])).leave()
    await join(server, options=via_proxy(1))


async def test_an_address_cannot_flood_a_room_by_coming_and_going(host, join, knock, monkeypatch):
    monkeypatch.setattr("tuxarena.host.access.quotas.ARRIVALS_PER_MINUTE", 4)
    monkeypatch.setattr("tuxarena.host.access.rate_limits.monotonic", lambda: 0)
    server = await host(connections_per_address=2, trusted_proxies=("127.0.0.1",))
    for _ in range(3):
        await (await join(server, options=via_proxy(1))).leave()
    token = (await join(server, options=via_proxy(1))).answer["resume"]
    for fields in ({}, {"resume": token}):
        refused = await knock(server, options=via_proxy(1), **fields)
        assert await refused.ending() == "too_many_connections"
    await join(server, options=via_proxy(2))


async def test_a_full_server_still_answers_its_admin_its_health_check_and_a_resume(
    host, join, knock
):
    server = await host(max_connections=1, token="sesame")
    ann = await join(server)
    assert await (await knock(server)).ending() == "server_full"
    assert (await get(server, "/healthz"))[0] == 200
    assert (await order(server, "status"))["type"] == "answer"
    await (await join(server, resume=ann.answer["resume"])).leave()
    await join(server)


async def test_sockets_that_say_nothing_are_capped_too(host):
    server = await host(connections_per_address=1, timings={"hello_seconds": 99})
    streams = [await asyncio.open_connection(*address_of(server)) for _ in range(25)]
    await until(lambda: sum(reader.at_eof() for reader, _ in streams) == 25 - 23)
    for _, writer in streams:
        writer.close()
    await until(lambda: not server.streams)


async def test_pack_downloads_are_capped(host):
    server = await host(downloads_per_minute=2)
    path = f"/packs/{server.lobby.default_spec.level.pack.sha256}"
    assert [(await get(server, path))[0] for _ in range(3)] == [200, 200, 429]


def test_an_allowance_comes_back_with_time_up_to_its_burst(monkeypatch):
    now = 0
    monkeypatch.setattr("tuxarena.host.access.rate_limits.monotonic", lambda: now)
    allowance = TokenBucket(burst=3, per_minute=6)
    needs_reopening = []
    for now in (0, 10, 1000):  # noqa: B007
        needs_reopening.append(sum(allowance.spend() for _ in range(9)))
    assert needs_reopening == [3, 1, 3]


def test_only_so_many_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr("tuxarena.host.access.rate_limits.MAX_REMEMBERED_ADDRESSES", 2)
    allowances = TokenBuckets(burst=1, per_minute=0)
    assert [allowances[address].spend() for address in "abacab"] == [1, 1, 0, 1, 0, 1]
