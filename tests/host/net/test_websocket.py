"""What the server does with bytes, good and bad."""

import asyncio
import random
import time
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tests.host.harness import (
    HANDSHAKE,
    deaf_client,
    exchange,
    frame,
    match_of,
    metric,
    pack,
    players,
    until_players,
)
from tests.waiting import until
from tuxarena.host.limits import MAX_UNSENT_BYTES
from tuxarena.host.net.framing import frame_end, framed, whole_message
from tuxarena.host.rooms.specs import RoomSpec

LENGTHS = st.sampled_from([0, 1, 125, 126, 127, 65535, 65536]) | st.integers(0, 300)


@given(st.lists(LENGTHS, max_size=4))
def test_outgoing_frames_are_those_that_websockets_would_make(lengths):
    messages = [b"x" * length for length in lengths]
    expected = b"".join(Frame(Opcode.BINARY, each).serialize(mask=False) for each in messages)
    assert framed(messages) == expected


@given(LENGTHS, st.integers(0, 20))
def test_the_end_of_an_incoming_frame_is_found_only_once_it_has_come(length, cut):
    message = random.Random(length).randbytes(length)
    data = b"ab" + frame(message)
    assert frame_end(data + b"more", 2) == len(data)
    assert whole_message(data, 2, len(data)) == (message if length < 2000 else None)
    part = data[: min(2 + cut, len(data) - 1)]
    assert frame_end(part, 2) > len(part)


async def test_a_client_is_welcomed_sent_the_level_and_moves(host, join):
    ann = await join(await host(), "Zoë")
    assert (ann.answer["name"], ann.answer["room"], ann.answer["game"]) == ("Zoë", "main", "xtux")
    start = (await ann.state())["me"]["x"]
    assert [message["type"] for message in ann.messages[:2]] == ["welcome", "level"]
    await ann.send("input", move=[1, 0], seq=7)
    assert (await ann.state(lambda state: state["me"]["x"] > start))["ack"] == 7


async def test_messages_may_come_byte_by_byte_in_fragments_and_hard_on_the_hello(host, connect):
    ann = await connect(await host())
    long = pack("chat", text="é" * 200)
    stream = b"".join(
        (
            frame(pack("hello", protocol=1, name="ann")),
            frame(pack("chat", text="first")),
            frame(long[:9], fin=False),
            frame(b"", Opcode.PING),
            frame(long[9:], Opcode.CONT),
            frame(long),
        )
    )
    ann.socket.transport.write(stream[:70])
    for at in range(70, len(stream)):
        ann.socket.transport.write(stream[at : at + 1])
        await asyncio.sleep(0)
    assert [(await ann.next("chat"))["text"] for _ in range(3)] == ["first", "é" * 200, "é" * 200]


async def test_a_bad_message_is_refused_and_its_sender_plays_on(host, join):
    server = await host()
    ann, bob = await join(server, "ann"), await join(server, "bob")
    bad = [
        b"",
        b"\xc1",
        "text",
        msgpack.packb([1]),
        pack("dance"),
        pack("hello", protocol=1, name="again"),
        pack("input", heading=float("nan")),
        pack("input", move=[2, 0]),
        pack("input", move="left"),
        b"\x83" + pack("input")[1:] + pack("chat", text="in an input's clothes")[1:],
        pack("chat", text="\x1b[2J"),
        pack("chat", text="x" * 201),
        b"\x91" * 4000,
    ]
    for message in bad:
        await ann.socket.send(message)
        assert (await ann.next("error"))["code"] == "bad_message"
    await ann.send("chat", text="still here")
    assert (await bob.next("chat"))["text"] == "still here"
    assert not bob.all("error")


async def test_inputs_keep_their_order_among_themselves_and_with_other_messages(host, join):
    ann = await join(await host())
    type_last = msgpack.packb({"seq": 2, "type": "input"})
    sent = pack("input", seq=1), type_last, pack("input", move="left"), pack("ping", id=7)
    ann.socket.transport.write(b"".join(map(frame, sent)))
    assert (await ann.next("error", "pong"))["type"] == "error"
    await ann.state(lambda state: state["ack"] == 2)
    acks = [state["ack"] for state in ann.all("state")]
    assert acks == sorted(acks)


@pytest.mark.parametrize(
    ("first", "code"),
    [
        (pack("hello", protocol=2, name="ann"), "bad_protocol"),
        (pack("hello", protocol=1, name="a\u202eb"), "bad_message"),
        (pack("hello", protocol=1, name="x" * 25), "bad_message"),
        (pack("chat", text="hi"), "bad_message"),
    ],
)
async def test_a_bad_first_message_ends_the_connection(host, connect, first, code):
    client = await connect(await host())
    await client.socket.send(first)
    assert await client.ending() == code


@pytest.mark.parametrize("message", [b"x" * 4097, b"x" * 200_000, [b"x" * 3000] * 2], ids=len)
async def test_an_oversized_message_closes_with_1009_and_frees_the_seat(host, join, message):
    server = await host()
    ann = await join(server)
    await ann.socket.send(message)
    assert await ann.closed() == 1009
    assert await players(server) == 0


async def test_a_frame_that_breaks_the_websocket_protocol_closes_with_1002(host, join):
    ann = await join(await host())
    ann.socket.transport.write(Frame(Opcode.BINARY, pack("input")).serialize(mask=False))
    assert await ann.closed() == 1002


@pytest.mark.parametrize("each", [frame(pack("input")), frame(b"", Opcode.PONG)], ids=len)
async def test_over_3000_messages_in_the_window_is_too_fast(host, join, each):
    server = await host()
    ann = await join(server)
    ann.socket.transport.write(each * 2998)
    await ann.send("chat", text="the 3000th")
    await ann.next("chat")
    ann.socket.transport.write(each * 20_000)
    assert await ann.ending() == "too_fast"
    assert await players(server) == 0
    assert await metric(server, "disconnects_total", reason="too_fast") == 1


async def test_messages_stop_counting_once_the_window_has_passed(host, join):
    ann = await join(await host(timings={"message_window_seconds": 0.04}))
    for _ in range(2):
        ann.socket.transport.write(frame(pack("input")) * 2000)
        await ann.send("chat", text="done")
        await ann.next("chat")
        for _ in range(5):
            await ann.state()
    assert ann.connected


async def test_whoever_says_nothing_is_not_waited_for(host, connect):
    server = await host(timings={"hello_seconds": 0.3})
    assert await (await connect(server)).ending() == "hello_timeout"
    assert await exchange(server, HANDSHAKE[:20]) == b""
    await until(lambda: not server.streams)


async def test_pings_find_a_dead_connection_and_spare_a_quiet_one(host, join):
    server = await host(timings={"ping_seconds": 0.05, "silence_seconds": 0.5})
    ann = await join(server)
    with deaf_client(server, "ghost"):
        await ann.notice("ghost lost the connection")
    assert await players(server) == 2
    assert await metric(server, "disconnects_total", reason="silent") == 1


async def test_one_who_sends_and_never_reads_is_dropped_and_costs_others_no_frame(host, join):
    server = await host(tick_rate=120, timings={"stall_seconds": 0.5})
    others = [await join(server, f"p{number}") for number in range(7)]
    unsent = []
    with deaf_client(server, "deaf") as deaf:

        def dropped():
            with suppress(OSError):
                deaf.send(frame(pack("input", fire=True)))
            unsent.extend(stream.unsent_bytes for stream in server.streams)
            return any(each["text"] == "deaf left." for each in others[0].all("notice"))

        await until(dropped)
    assert 0 < max(unsent) < 4096
    assert await metric(server, "disconnects_total", reason="too_slow") == 1
    assert await metric(server, "dropped_frames_total") > 0
    for client in others:
        ticks = [state["tick"] for state in client.all("state")]
        assert len(ticks) >= 0.95 * (ticks[-1] - ticks[0])


async def test_one_who_neither_reads_nor_sends_keeps_the_seat(host, join):
    server = await host(tick_rate=240, timings={"stall_seconds": 0.2, "silence_seconds": 99})
    ann = await join(server)
    with deaf_client(server, "ghost"):
        await ann.notice("ghost lost the connection")


async def test_messages_that_pile_up_past_the_bound_end_the_connection(host):
    server = await host(timings={"stall_seconds": 99})
    with deaf_client(server, "deaf"):
        await until_players(server, 1)
        room = server.lobby.rooms["main"]
        connection = next(iter(room.seating)).connection

        def dropped():
            room.announce("x" * 20_000)
            assert connection.stream.unsent_bytes < MAX_UNSENT_BYTES + 2**17
            return not room.awake

        await until(dropped)
    assert await metric(server, "disconnects_total", reason="too_slow") == 1


async def test_one_huge_message_is_not_held_against_a_client(host, join):
    server = await host()
    ann = await join(server)
    match_of(server).announce("x" * 2**21)
    await ann.notice("xxx")
    await ann.state()


async def test_a_client_whose_room_is_slow_to_open_is_not_taken_for_silent(host, join, monkeypatch):
    server = await host(
        {"main": {}, "slow": {}}, timings={"ping_seconds": 0.05, "silence_seconds": 0.3}
    )
    opening = RoomSpec.new_match
    monkeypatch.setattr(RoomSpec, "new_match", lambda *given: time.sleep(0.8) or opening(*given))
    assert (await join(server, room="slow")).answer["room"] == "slow"
