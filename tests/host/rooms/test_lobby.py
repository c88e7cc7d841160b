"""Opening, choosing and closing rooms, and keeping one room's fault from the others."""

import asyncio

import pytest

from tests.host.harness import get, match_of, players, rooms, until_players
from tests.waiting import until


async def test_a_room_is_joined_by_name_and_a_wrong_name_gets_a_hint(host, join, knock):
    server = await host({"main": {}, "duel": {"mode": "HOLYWAR", "maps": ("garden",)}})
    assert (await rooms(server))["duel"]["map"] == "garden.map"
    assert (await (await join(server, room="duel")).next("level"))["mode"] == "HOLYWAR"
    refusal = (await knock(server, room="dual")).answer
    assert refusal["code"] == "no_such_room"
    assert "did you mean 'duel'" in refusal["message"]


async def test_rooms_of_every_game_share_a_server(host, join):
    modes = {"xtux": "HOLYWAR", "tactics": "TACTICS", "mice": "MICE"}
    server = await host({game: {"maps": (), "mode": mode} for game, mode in modes.items()})
    for game in modes:
        client = await join(server, room=game)
        assert client.answer["game"] == game
        await client.next("state")


async def test_the_root_picks_a_room_with_a_free_seat_and_no_password(host, join, knock):
    server = await host(
        {"club": {"password": "x"}, "a": {"capacity": 1, "copies": 1}, "b": {"capacity": 1}}
    )
    assert [(await join(server)).answer["room"] for _ in range(3)] == ["a", "a.2", "b"]
    assert await (await knock(server)).ending() == "room_full"


async def test_a_copy_opens_when_the_room_is_full_and_closes_when_spare(host, join, knock):
    server = await host(capacity=1, copies=1, timings={"spare_room_seconds": 0.05})
    first, second = await join(server, room="main"), await join(server, room="main")
    assert second.answer["room"] == "main.2"
    assert (await knock(server, room="main")).answer["code"] == "room_full"
    assert (await knock(server, room="main.3")).answer["code"] == "no_such_room"
    await first.leave()
    await second.leave()
    await until(lambda: list(server.lobby.rooms) == ["main"])


async def test_eight_who_ask_at_once_for_an_unopened_room_all_get_the_same_one(host, join):
    names = [f"room{number}" for number in range(50)]
    server = await host({"main": {}} | {name: {"capacity": 16, "copies": 1} for name in names})
    for name in names:
        assert name not in server.lobby.rooms
        clients = await asyncio.gather(*(join(server, room=name) for _ in range(8)))
        assert {client.answer["room"] for client in clients} == {name}
        assert await players(server, name) == 8
        await asyncio.gather(*(client.leave() for client in clients))


async def test_an_empty_room_takes_no_ticks(host, join):
    server = await host({"main": {}, "busy": {}})
    ann, bob = await join(server, room="main"), await join(server, room="busy")
    await ann.state()
    await ann.leave()
    await until_players(server, 0)
    tick = match_of(server).tick
    for _ in range(5):
        await bob.state()
    assert match_of(server).tick == tick


async def test_a_warm_up_ends_with_enough_players_and_returns_for_the_next_visitors(host, join):
    server = await host(min_players=2)
    ann = await join(server, "ann")
    await ann.notice("waiting for 1 more player")
    bob = await join(server, "bob")
    await ann.notice("warm-up is over")
    await ann.leave()
    await bob.leave()
    await until(lambda: not server.lobby.rooms)
    await (await join(server)).notice("waiting for 1 more player")


@pytest.mark.parametrize("method", ["step", "sight", "command", "join", "leave"])
async def test_an_exception_in_the_rules_restarts_that_room_alone(host, join, caplog, method):
    server = await host({"main": {}, "other": {}})
    bystander, ann = await join(server, room="other"), await join(server, "ann", "main")
    bob = await join(server, "bob", "main")
    await bystander.state()

    def explode(*_):
        raise ZeroDivisionError

    setattr(match_of(server).game, method, explode)
    if method == "command":
        await bob.send("weapon", name="next")
    elif method == "leave":
        await bob.leave()
    elif method == "join":
        with pytest.raises(AssertionError, match="room_failed"):
            await join(server, "cat", "main")
    assert await ann.ending() == "room_failed"
    await (await join(server, "ann", "main")).state()
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [
        ZeroDivisionError
    ]
    await bystander.state()
    ticks = [state["tick"] for state in bystander.all("state")]
    assert ticks == list(range(1, len(ticks) + 1))
    assert (await get(server, "/healthz"))[0] == 200
