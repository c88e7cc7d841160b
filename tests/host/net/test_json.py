"""Clients that speak JSON."""

import json

import msgpack
import pytest

from tests.host.harness import pack, players
from tests.waiting import until
from tuxarena.host.net import transcoding
from tuxarena.host.net.transcoding import to_json

JSON = {"options": {"text": True}}
GOING_AWAY = 1001
BAD_MESSAGES = [
    "",
    "[]",
    '{"type": "chat", "text": "a"} {}',
    '{"type": "hello", "protocol": 1, "name": "again"}',
    '{"type": "chat", "text": "\\ud800"}',
    '{"type": "chat", "text": "\\u001b[2J"}',
    '{"type": "input", "heading": NaN}',
    '{"type": "input", "heading": 1e999}',
    '{"type": "input", "seq": 18446744073709551616}',
    '{"type": "input", "seq": ' + "9" * 4000 + "}",
    '{"type": "ping", "id": "one"}',
    json.dumps({"type": "input", "unknown": [0] * 65}),
    '{"type": "input", "unknown": ' + "[" * 2000 + "]" * 2000 + "}",
    pack("chat", text="in msgpack"),
]


async def test_json_and_msgpack_clients_get_the_same_messages(host, join):
    server = await host()
    ann, bob = await join(server, **JSON), await join(server, "bob")
    assert await ann.next("level") == await bob.next("level")
    await ann.send("chat", text="é" * 200)
    await ann.socket.send(['{"type": "chat", ', '"text": "in pieces"}'])
    for text in ("é" * 200, "in pieces"):
        assert (
            await ann.next("chat")
            == await bob.next("chat")
            == {"type": "chat", "name": "ann", "text": text}
        )
    await ann.send("input", seq=1, heading=64)
    await ann.state(lambda state: state["ack"] == 1)


async def test_each_bad_message_is_refused_and_the_game_goes_on(host, join):
    ann = await join(await host(), **JSON)
    for message in BAD_MESSAGES:
        await ann.socket.send(message)
        assert (await ann.next("error"))["code"] == "bad_message", message
    await ann.socket.send(b'{"type": "chat", "text": "\xff"}', text=True)
    assert (await ann.next("error"))["code"] == "bad_message"
    await ann.state()


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ("hello", "bad_message"),
        ('{"type": "hello", "protocol": 2, "name": "ann"}', "bad_protocol"),
        ('{"type": "hello", "protocol": 1, "name": "ann"}', "bad_password"),
    ],
)
async def test_a_refusal_before_a_seat_is_in_json(host, connect, hello, code):
    client = await connect(await host(password="secret"), text=True)
    await client.socket.send(hello)
    assert await client.ending() == code


async def test_the_limits_on_size_and_rate_hold(host, join):
    server = await host()
    ann, bob = await join(server, **JSON), await join(server, "bob", **JSON)
    await ann.socket.send(" " * 4097)
    assert await ann.closed() == 1009
    for _ in range(3000):
        await bob.send("input")
    assert await bob.ending() == "too_fast"


@pytest.mark.parametrize(
    ("text", "code", "held"), [(True, GOING_AWAY, 1), (True, 1000, 0), (False, GOING_AWAY, 0)]
)
async def test_only_a_page_that_goes_away_keeps_its_seat(host, join, knock, text, code, held):
    server = await host()
    ann = await join(server, options={"text": text})
    await ann.socket.close(code)
    await until(lambda: not server.streams)
    assert await players(server) == held
    back = await knock(server, resume=ann.answer["resume"], **JSON)
    assert back.answer["type"] == ("welcome" if held else "error")


async def test_a_phone_that_sleeps_with_its_socket_open_keeps_its_seat(host, join):
    server = await host(timings={"ping_seconds": 0.05, "silence_seconds": 0.3})
    ann = await join(server, **JSON)
    ann.socket.transport.pause_reading()
    await until(lambda: not server.streams)
    back = await join(server, resume=ann.answer["resume"], **JSON)
    assert back.answer["you"] == ann.answer["you"]


@pytest.mark.parametrize("text", [True, False])
async def test_a_ping_is_answered_with_no_tick(host, join, text):
    server = await host(tick_rate=1)
    ann = await join(server, options={"text": text})
    ticks = server.lobby.rooms["main"].ticks
    for id in (0, -7, 1234.5, 2**53, 9):
        await ann.send("ping", id=id)
        assert await ann.next("pong") == {"type": "pong", "id": id}
    assert server.lobby.rooms["main"].ticks - ticks < 4


async def test_a_message_for_a_whole_room_is_transcoded_once(host, join, monkeypatch):
    server, decoded, decode = await host(), [], transcoding.msgspec.msgpack.decode
    guests = [await join(server, f"guest {number}", **JSON) for number in range(3)]
    monkeypatch.setattr("msgspec.msgpack.decode", lambda data: decoded.append(data) or decode(data))
    await guests[0].send("chat", text="to all of you")
    for guest in guests:
        await guest.next("chat")
    assert sum(b"to all of you" in data for data in decoded) == 1


def test_what_json_has_no_way_to_say_is_still_sent():
    message = msgpack.packb({"bytes": b"\xff", 7: float("nan")})
    assert json.loads(to_json(message)) == {"bytes": "/w==", "7": None}
