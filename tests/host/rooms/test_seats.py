"""Joining, leaving, resuming and watching."""

import asyncio

import pytest

from tests.host.harness import Launcher, match_of, players, rooms, until_players
from tests.waiting import until


async def test_a_close_frame_with_any_code_leaves_at_once(host, join):
    server = await host()
    ann, bob = await join(server, "ann"), await join(server, "bob")
    await ann.notice("bob joined")
    await bob.socket.close(4321)
    await ann.notice("bob left")
    assert await players(server) == 1
    assert not [each for each in bob.all("notice") if "joined" in each["text"]]


async def test_a_resume_takes_over_from_a_socket_that_still_looks_open(host, join):
    server = await host(mode="HOLYWAR", timings={"grace_seconds": 0.1})
    old = await join(server)
    match_of(server).game.world.avatars[old.answer["you"]].frags = 3
    old.socket.transport.pause_reading()
    new = await join(server, "somebody else", resume=old.answer["resume"])
    assert new.answer == old.answer
    assert not new.answer["spectator"]
    await old.drop()
    start = await new.state()
    await new.state(lambda state: state["tick"] > start["tick"] + 15)
    await new.send("input", move=[1, 0])
    moved = await new.state(lambda state: state["me"]["x"] > start["me"]["x"])
    assert (moved["me"]["id"], moved["me"]["frags"]) == (old.answer["you"], 3)
    assert await players(server) == 1


async def test_the_connection_that_is_replaced_is_told_so(host, join):
    server = await host()
    old = await join(server)
    await join(server, resume=old.answer["resume"])
    assert await old.ending() == "replaced"


async def test_a_lost_connection_releases_its_keys(host, join):
    server = await host()
    ann = await join(server, "ann")
    eve = await join(server, "eve", spectate=True)
    await ann.send("input", move=[1, 0], fire=True)
    await eve.state(lambda state: state["me"]["vx"] > 0)
    await ann.drop()
    await eve.notice("ann lost the connection")
    held = match_of(server).roster[ann.answer["you"]].inputs.take()
    assert (held.move, held.fire) == ((0, 0), False)


async def test_a_held_seat_survives_a_level_change(host, join):
    server = await host(maps=("gateway",))
    ann, bob = await join(server, "ann"), await join(server, "bob")
    match_of(server).game.world.avatars[ann.answer["you"]].health = 37
    await ann.drop()
    await bob.send("input", move=[1, 0])
    await bob.next("level", where=lambda level: level["map"] == "garden.map")
    back = await join(server, resume=ann.answer["resume"])
    me = (await back.state())["me"]
    assert (me["id"], me["health"]) == (ann.answer["you"], 37)
    assert [level["map"] for level in back.all("level")] == ["garden.map"]


async def test_a_held_seat_counts_against_the_capacity(host, join, knock):
    server = await host(capacity=1)
    await (await join(server)).drop()
    assert (await knock(server, "bob")).answer["code"] == "room_full"


async def test_a_seat_is_freed_when_the_grace_period_ends(host, join, knock):
    server = await host(timings={"grace_seconds": 0.1})
    ann = await join(server)
    await ann.drop()
    await until_players(server, 0)
    assert await (await knock(server, resume=ann.answer["resume"])).ending() == "bad_resume"


async def test_names_are_made_unique(host, join):
    server = await host()
    names = [(await join(server, name)).answer["name"] for name in ("ann", "ANN", "server")]
    assert names == ["ann", "ANN 2", "server 2"]


async def test_spectators_take_no_seat_and_follow_whom_they_choose(host, join):
    server = await host(capacity=2)
    _, bob = await join(server, "ann"), await join(server, "bob")
    eve = await join(server, "eve", spectate=True)
    await eve.send("watch", player=bob.answer["you"])
    await eve.state(lambda state: state["me"]["id"] == bob.answer["you"])
    await eve.send("watch", at=[100, 100])
    await eve.state(lambda state: not state.get("me"))
    assert (await rooms(server))["main"].items() >= {"players": 2, "spectators": 1}.items()


async def test_spectators_are_limited(host, join, knock, monkeypatch):
    monkeypatch.setattr("tuxarena.host.rooms.seats.MAX_SPECTATORS", 1)
    server = await host()
    await join(server, spectate=True)
    assert (await knock(server, spectate=True)).answer["code"] == "room_full"


async def test_a_password_is_needed_to_play_or_watch_but_not_to_resume(host, join, knock):
    server = await host(password="swordfish")
    for fields in ({}, {"password": "tuna"}, {"spectate": True}):
        assert await (await knock(server, **fields)).ending() == "bad_password"
    ann = await join(server, password="swordfish")
    await join(server, resume=ann.answer["resume"])
    assert "swordfish" not in str(await rooms(server))


async def test_a_password_matches_however_its_accents_and_spaces_are_encoded(host, join, knock):
    server = await host(password="cafe\u0301\u00a0noir")
    await join(server, password="caf\u00e9 noir")
    assert (await knock(server, password="cafe noir")).answer["code"] == "bad_password"


async def test_guessing_a_password_locks_the_guesser_out(host, knock, monkeypatch):
    monkeypatch.setattr("tuxarena.host.handshake.PASSWORD_TRIES", 2)
    server = await host(password="swordfish")
    guesses = ("a", "b", "swordfish")
    codes = [(await knock(server, password=guess)).answer["code"] for guess in guesses]
    assert codes == ["bad_password", "bad_password", "locked_out"]


async def test_a_server_told_to_exit_when_empty_waits_for_its_last_person(host, join):
    server = await host(exits=True)
    stopped = asyncio.create_task(server.until_stopped())
    ann, bob = await join(server, "ann"), await join(server, "bob")
    await ann.leave()
    for _ in range(5):
        await bob.state()
    assert not stopped.done()
    await bob.leave()
    await until(stopped.done)


@pytest.fixture
def with_bots(host, join):
    async def start(bots, **choices):
        launcher = Launcher()
        server = await host(launcher=launcher, bots=bots, **choices)
        await until(lambda: launcher.counts)
        bot_pool = [
            await join(launcher, "bot", launcher.room, bot_token=launcher.token)
            for _ in range(bots)
        ]
        return server, launcher, bot_pool

    return start


async def test_a_bot_gives_its_seat_to_a_person_and_is_sent_for_again(with_bots, join):
    server, launcher, bot_pool = await with_bots(2, capacity=2)
    ann = await join(server)
    assert await bot_pool[1].ending() == "dismissed"
    assert (await rooms(server))["main"].items() >= {"players": 2, "bots": 1}.items()
    await ann.leave()
    await until(lambda: launcher.counts == [2, 1])


async def test_bots_keep_no_room_awake_and_no_server_running(with_bots, join):
    server, _, bot_pool = await with_bots(1, exits=True)
    await bot_pool[0].next("level")
    assert match_of(server).tick == 0
    ann = await join(server)
    await bot_pool[0].state(lambda state: state["tick"] > 0)
    await ann.leave()
    await asyncio.wait_for(server.until_stopped(), 30)


async def test_the_bots_port_is_for_the_bots_that_were_sent_for(with_bots, knock):
    _, launcher, _ = await with_bots(1, password="swordfish", connections_per_address=1)
    for token in (None, "guess", launcher.token):
        assert await (await knock(launcher, room="main", bot_token=token)).ending() == "dismissed"


async def test_a_bot_that_fails_is_not_sent_for_again_at_once(with_bots, join):
    server, launcher, bot_pool = await with_bots(1)
    ann = await join(server)
    await bot_pool[0].drop()
    await ann.notice("bot left")
    for _ in range(5):
        await ann.state()
    assert launcher.counts == [1]


async def test_bots_that_never_come_are_sent_for_again(host, caplog):
    launcher = Launcher()
    await host(launcher=launcher, bots=3, timings={"bot_start_seconds": 0.05})
    await until(lambda: launcher.counts[:2] == [3, 3])
    assert "still short of 3 bots" in caplog.text


async def test_twins_get_a_number_and_reserved_names_are_changed(host, join):
    server = await host()
    given = {
        "Ann": "Ann",
        "\u0410nn": "\u0410nn 2",
        "a\u200bnn": "a\u200bnn 3",
        "Eve (bot)": "Eve bot",
        "Flo \uff08B\u041eT\uff09 2": "Flo B\u041eT 2",
        "id:1": "id 1",
        "#7": "7",
        "ID:2": "ID 2",
        "\u200b": "player",
        "\u0455erver": "\u0455erver 2",
        "(bottle) id:1": "(bottle) id:1",
    }
    assert {name: (await join(server, name)).answer["name"] for name in given} == given


async def test_a_bot_whose_nickname_is_taken_gets_another(host, join):
    launcher = Launcher()
    await host(launcher=launcher, bots=2)
    await until(lambda: launcher.counts)
    bots = [await join(launcher, "Floe (bot)", "main", bot_token=launcher.token) for _ in range(2)]
    assert [bot.answer["name"] for bot in bots] == ["Floe (bot)", "Auk (bot)"]
