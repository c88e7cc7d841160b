import socket as sockets
import subprocess
import sys
from itertools import count, islice

import pytest

from tests.link.mocks import WELCOME, mock_server, tcp_proxy
from tests.running import serving
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.link import Address, LinkError, connection, join, list_rooms, make_hello
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Chat, Error, Notice, Redirect, Say

ANN = make_hello("Ann")


async def welcome_and_wait(socket, hello):
    await socket.send(WELCOME)
    await socket.wait_closed()


async def news_until(link, wanted):
    news = []
    await until(lambda: news.extend(link.feed.take_news()) or wanted in news)
    return news


async def run_out(link):
    while True:
        await link.changed()


async def test_a_seat_is_resumed_after_a_break_and_the_player_is_told():
    with serving() as server:
        async with tcp_proxy(server.url) as line, join(line.url, ANN) as link:
            await until(lambda: link.feed.state() and link.ping_seconds)
            you = link.feed.welcome.you
            line.cut()
            news = await news_until(link, Notice("Reconnected.", "server"))
            assert Notice("Connection lost. Reconnecting...", "server") in news
            assert link.feed.welcome.you == you
            link.send(Say("back"))
            await news_until(link, Chat("Ann", "back"))
            assert [room.players for room in await list_rooms(Address.parse(server.url))] == [1]


async def test_a_silent_server_is_left_without_giving_up_the_seat(monkeypatch):
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.05)
    deaf = []

    async def go_deaf(socket, hello):
        if not deaf:
            deaf.append(socket)
            socket.transport.pause_reading()
        await welcome_and_wait(socket, hello)

    async with mock_server(go_deaf) as mock, join(mock.url, ANN):
        await until(lambda: len(mock.hellos) > 1)
        deaf[0].transport.resume_reading()
        await deaf[0].wait_closed()
    assert deaf[0].protocol.close_rcvd is None
    assert mock.hellos[1]["resume"] == "token"
    assert mock.requests[:2] == ["/", "/hall"]


async def test_a_seat_that_is_no_longer_held_is_replaced_by_a_new_one():
    async def forget(socket, hello):
        if "resume" in hello:
            await socket.send(encode(Error("bad_resume", "too late")))
        elif len(mock.hellos) == 1:
            await socket.send(WELCOME)
            await (await socket.ping())
            socket.transport.abort()
        else:
            await welcome_and_wait(socket, hello)

    async with mock_server(forget) as mock, join(mock.url, ANN) as link:
        await news_until(link, Notice("Reconnected, but your seat was not kept.", "server"))


def ending_with(*codes):
    """Ends its first connection with the first error, and refuses the next ones with the rest."""

    async def talk(socket, hello):
        number = next(numbers)
        if number == 0:
            await socket.send(WELCOME)
        if number < len(codes):
            await socket.send(encode(Error(codes[number], "not now")))
        else:
            await welcome_and_wait(socket, hello)

    numbers = count()
    return mock_server(talk)


async def test_a_restart_is_waited_out(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE_SECONDS", 0.01)
    async with (
        ending_with("shutdown", "draining", "shutdown") as mock,
        join(mock.url, ANN, through_restarts=True) as link,
    ):
        await news_until(link, Notice("Reconnected, but your seat was not kept.", "server"))
    assert mock.requests == ["/", "/hall", "/hall", "/hall"]


@pytest.mark.parametrize(
    ("codes", "options", "reason"),
    [
        (["shutdown"], {}, "^not now"),
        (["shutdown", "banned"], {"through_restarts": True}, "^not now"),
        (["shutdown"] * 2, {"through_restarts": True, "reconnect_seconds": 0}, "was lost"),
    ],
)
async def test_a_shutdown_is_final_for_a_bot_or_if_there_is_no_way_back(codes, options, reason):
    async with ending_with(*codes) as mock, join(mock.url, ANN, **options) as link:
        with pytest.raises(LinkError, match=reason):
            await run_out(link)
    assert len(mock.hellos) == len(codes)


async def test_a_client_that_is_told_to_rejoin_does_not_resume():
    async with ending_with("rejoin") as mock, join(mock.url, ANN) as link:
        await news_until(link, Notice("Joined again as Ann.", "server"))
    assert "resume" not in mock.hellos[1]


def test_the_pauses_grow_to_a_limit_and_differ():
    pauses = list(islice(connection.backoff(), 30))
    assert pauses[0] <= 0.5
    assert all(2.5 <= pause <= 5 for pause in pauses[6:])
    assert len(set(pauses)) == 30


async def test_a_server_that_is_gone_for_good_gives_a_plain_reason():
    with serving() as server:
        async with join(server.url, ANN, reconnect_seconds=0) as link:
            server.kill()
            server.wait()
            with pytest.raises(LinkError, match=r"connection was lost.*nothing is listening"):
                await run_out(link)


async def test_being_sent_away_is_final_and_its_reason_is_harmless():
    async def kick(socket, hello):
        await socket.send(WELCOME)
        await socket.send(encode(Error("kicked", "out\x1b[2J")))

    async with mock_server(kick) as mock, join(mock.url, ANN) as link:
        with pytest.raises(LinkError) as ended:
            await run_out(link)
    assert (ended.value.code, str(ended.value)) == ("kicked", r"out\x1b[2J")
    assert len(mock.hellos) == 1


async def test_a_redirect_is_followed():
    async def pass_on(socket, hello):
        await socket.send(encode(Redirect(owner.url)))

    async with (
        mock_server(welcome_and_wait) as owner,
        mock_server(pass_on) as other,
        join(other.url, ANN) as link,
    ):
        assert link.address == owner.address.of_room("hall")


async def test_a_ring_of_redirects_is_given_up():
    async def pass_on(socket, hello):
        await socket.send(encode(Redirect(mock.url)))

    async with mock_server(pass_on) as mock:
        with pytest.raises(LinkError, match="redirected more than 5 times"):
            await join(mock.url, ANN).__aenter__()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (encode(Error("room_full", "the room is full")), "^the room is full$"),
        ("hello", "not a tuxarena server"),
        (b"\xc1", "makes no sense"),
    ],
)
async def test_a_refusal_or_a_stranger_gives_a_plain_reason(answer, reason):
    async with mock_server(lambda socket, hello: socket.send(answer)) as mock:
        with pytest.raises(TuxarenaError, match=reason):
            await join(mock.url, ANN).__aenter__()


async def test_a_closed_port_gives_a_plain_reason():
    with sockets.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(LinkError, match="nothing is listening"):
            await join(f"127.0.0.1:{unused.getsockname()[1]}", ANN).__aenter__()


async def test_a_web_page_is_not_taken_for_a_list_of_rooms():
    async with mock_server(pages={"/rooms": b"<html>"}) as mock:
        with pytest.raises(LinkError, match="not a tuxarena server"):
            await list_rooms(mock.address)


@pytest.mark.parametrize("name", ["", " ", "x" * 25, "a\x1b[2J", "a\u202e", "a\udcff"])
def test_a_name_that_a_server_would_refuse_is_refused_here(name):
    with pytest.raises(TuxarenaError, match="name") as refusal:
        make_hello(name)
    assert str(refusal.value).isprintable()


def test_the_link_needs_no_screen():
    check = "import sys, tuxarena.link; assert not {'pygame', 'blessed'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
