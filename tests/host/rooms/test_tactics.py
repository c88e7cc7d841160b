"""Tactics through `tuxarena serve` and real sockets."""

import msgspec

from tests.host.harness import Client
from tests.running import serving
from tests.waiting import until
from tuxarena.formats.levels import load_level, locate
from tuxarena.protocol.tactics import TacticsLevel, TacticsState
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.turns import after
from tuxarena.rules.tactics.wire import position_of


async def arrive(url, name, **fields):
    client = await Client.open(url)
    await client.send("hello", protocol=1, name=name, **fields)
    client.answer = await client.next("welcome")
    return client


async def position_after(client, played):
    """What a client is shown once so many commands have been played."""
    await until(lambda: any(state["played"] == played for state in client.all("state")))
    level = msgspec.convert(client.all("level")[-1], TacticsLevel)
    return position_of(level, msgspec.convert(client.all("state")[-1], TacticsState))


async def test_two_clients_play_a_whole_match_with_a_reconnect_on_the_way():
    expected, played = opening(load_level(locate("bridges")).content), 0
    with serving("--map", "bridges") as server:
        clients = [await arrive(server.url, name) for name in ("Ann", "Bob")]
        await clients[1].send("end_turn")
        assert (await clients[1].next("error"))["message"] == "it is Ann's turn"
        first_connection = clients[1]
        while not expected.over:
            if (expected.round, expected.turn) == (2, 1):
                await clients[1].drop()
                clients[1] = await arrive(server.url, "Bob", resume=clients[1].answer["resume"])
            mover = clients[expected.turn]
            assert await position_after(mover, played) == expected
            commands = computer_turn(expected)
            for command in commands:
                await mover.send(**msgspec.to_builtins(command))
            expected, played = after(expected, commands), played + len(commands)
        results = [await client.next("result") for client in clients]
        for client in clients:
            await client.leave()
    assert clients[1] is not first_connection
    assert clients[1].answer["you"] == first_connection.answer["you"]
    assert results[0] == results[1]
    assert results[0]["winner"] == ("Ann", "Bob")[expected.winner]
    assert [news["number"] for news in clients[0].all("played")] == list(range(1, played + 1))
