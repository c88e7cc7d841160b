"""Nodes that share a real Valkey or Redis."""

import asyncio
import signal
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import redis

from tests.host.harness import order, rooms
from tests.host.rooms.test_levels import walk_to_the_garden
from tests.running import serving
from tests.waiting import until
from tuxarena.errors import TuxarenaError

pytestmark = pytest.mark.slow

QUICK = {"renewal_seconds": 0.2, "entry_seconds": 3}


@pytest.fixture
def node(redis_server, maps):
    """Starts a server process that declares the rooms a, b, c and d."""
    config = maps / "node.toml"
    config.write_text('data = "."\n' + "".join(f'[rooms.{n}]\nmaps = "yard"\n' for n in "abcd"))
    with ExitStack() as stack:
        yield lambda: stack.enter_context(
            serving("--config", config, "--directory", redis_server.url)
        )


@pytest.fixture
def follow(knock):
    """Joins, going where a redirect points."""

    async def join_anywhere(server, room="", **fields):
        client = await knock(server, room=room, **fields)
        while client.answer["type"] == "redirect":
            url, _, room = client.answer["url"].rpartition("/")
            client = await knock(SimpleNamespace(url=url), room=room, **fields)
        assert client.answer["type"] == "welcome", client.answer
        return client

    return join_anywhere


async def owners(server):
    return {name: room["url"].rpartition("/")[0] for name, room in (await rooms(server)).items()}


async def until_owners(server, expected):
    async def as_expected():
        return await owners(server) == expected

    await until(as_expected)


async def test_a_killed_nodes_rooms_leave_the_list_and_open_on_the_live_one(node, join, knock):
    doomed = node()
    survivor = node()
    for room in "abc":
        await join(doomed, room=room)
    await join(survivor, room="d")
    everything = {"a": doomed.url, "b": doomed.url, "c": doomed.url, "d": survivor.url}
    assert await owners(doomed) == await owners(survivor) == everything
    assert (await knock(survivor, room="b")).answer["url"] == f"{doomed.url}/b"
    doomed.kill()
    await until_owners(survivor, {"d": survivor.url})
    await join(survivor, room="b")


async def test_a_node_that_is_stopped_leaves_nothing_in_the_directory(node, redis_server, join):
    server = node()
    await join(server, room="b")
    assert redis_server.keys()
    server.terminate()
    assert await asyncio.to_thread(server.wait, 30) == 0
    assert redis_server.keys() == []


async def test_games_outlast_a_directory_that_freezes_and_comes_back_empty(
    node, redis_server, join, knock
):
    first = node()
    second = node()
    ann = await join(first, room="a")
    await join(second, room="b")
    redis_server.process.send_signal(signal.SIGSTOP)
    assert (await knock(second, room="c")).answer["code"] == "unavailable"
    await join(first, "bob", "a")
    assert (await join(second, "cat")).answer["room"] == "b"
    assert await owners(first) == {"a": first.url}
    await ann.state()
    redis_server.kill()
    await redis_server.start()
    for server in (first, second):
        await until_owners(server, {"a": first.url, "b": second.url})
    await join(second, room="c")
    ticks = [state["tick"] for state in ann.all("state")]
    assert len(ticks) >= 0.95 * ticks[-1]


async def test_eight_who_ask_two_nodes_at_once_all_get_the_same_room(host, redis_server, follow):
    names = [f"room{number}" for number in range(50)]
    declared = {"main": {}} | {name: {"capacity": 16, "copies": 1} for name in names}
    nodes = [await host(declared, directory=redis_server.url) for _ in range(2)]
    for name in names:
        clients = await asyncio.gather(*(follow(nodes[n % 2], name) for n in range(8)))
        opened = [node.lobby.rooms[name] for node in nodes if name in node.lobby.rooms]
        assert [room.seating.players for room in opened] == [8]
        await asyncio.gather(*(client.leave() for client in clients))


async def test_copies_resumes_and_orders_find_their_node(host, redis_server, follow, join):
    declared = {"main": {"capacity": 1, "copies": 1}, "spare": {}}
    first = await host(declared, directory=redis_server.url, timings=QUICK)
    second = await host(declared, directory=redis_server.url, timings=QUICK, token="sesame")
    stranger = await host({"own": {}}, directory=redis_server.url, timings=QUICK)
    assert set(await rooms(second, "?all")) - set(await rooms(second)) == {"spare"}
    ann = await follow(stranger, "main")
    assert (await follow(second, "main", resume=ann.answer["resume"])).answer == ann.answer
    assert (await follow(second, "main")).answer["room"] == "main.2"
    assert f"{first.url}/main" in (await order(second, "pause", room="main"))["message"]


async def test_a_second_node_with_the_same_public_url_does_not_start(host, redis_server):
    choices = {"directory": redis_server.url, "public_url": "ws://127.0.0.1:1"}
    first = await host(**choices, timings={"renewal_seconds": 0.05})
    with pytest.raises(TuxarenaError, match="give each its own --public-url"):
        await host(**choices, timings={"renewal_seconds": 0.5})
    assert len(redis_server.keys()) == 2
    assert not first.lobby.rooms["main"].name_lost


async def test_a_node_that_crashed_can_start_again_at_once(host, redis_server, join):
    choices = {"directory": redis_server.url, "public_url": "ws://127.0.0.1:1"}
    await host(**choices, timings={"renewal_seconds": 99})
    await join(await host(**choices, timings=QUICK))


async def test_an_emptied_directory_does_not_hand_out_a_name_that_is_in_use(
    host, redis_server, knock
):
    timings = {"renewal_seconds": 1}
    first, second = [await host(directory=redis_server.url, timings=timings) for _ in range(2)]
    with closing(redis.Redis.from_url(redis_server.url)) as client:
        client.flushall()
    assert (await knock(second, room="main")).answer.get("url") == f"{first.url}/main"


async def test_a_room_whose_name_was_lost_plays_on_but_takes_nobody_new(
    host, redis_server, join, knock
):
    first = await host(directory=redis_server.url, timings={"renewal_seconds": 99})
    ann = await join(first)
    with closing(redis.Redis.from_url(redis_server.url)) as client:
        client.delete("tuxarena:room:main")
    second = await host(directory=redis_server.url)
    await first.lobby.renew()
    assert (await knock(first, room="main")).answer["url"] == f"{second.url}/main"
    await ann.state()
    await ann.leave()
    await until(lambda: not first.lobby.rooms)
    await until_owners(first, {"main": second.url})


@pytest.mark.parametrize(
    ("command", "url", "cause"),
    [
        ("CONFIG SET requirepass secret", "redis://:guess@{}", "refuses the user name or the pass"),
        ("CONFIG SET requirepass secret", "redis://{}", "or wants one"),
        ("ACL SETUSER default -eval", "redis://{}", "permissions"),
        ("PING", "redis://{}?ssl=true", "for TLS, use rediss://"),
        ("PING", "redis://{}/99", "out of range"),
    ],
)
async def test_a_directory_that_can_never_work_stops_the_start(
    host, redis_server, command, url, cause
):
    with closing(redis.Redis.from_url(redis_server.url)) as client:
        client.execute_command(*command.split())
    with pytest.raises(TuxarenaError, match=cause) as refusal:
        await host(directory=url.format(redis_server.url.removeprefix("redis://")))
    assert "guess" not in str(refusal.value)


async def test_a_node_that_takes_over_a_room_goes_on_from_the_others_save(
    host, redis_server, join, maps
):
    declared = {"main": {}, "quest": {"maps": ("gateway",), "save": str(maps / "campaign.json")}}
    first, second = [await host(declared, directory=redis_server.url) for _ in range(2)]
    await walk_to_the_garden(await join(first, room="quest"))
    first.lobby.rooms["quest"].close("room_closed", "")
    await until_owners(second, {"main": first.url})
    assert (await (await join(second, room="quest")).next("level"))["map"] == "garden.map"
