"""The commands' part in playing from a browser."""

import asyncio
import io
import json
import re
import threading
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pyte
import pytest
import segno

from tests.running import serving, tuxarena_here
from tests.waiting import until
from tuxarena.cli import browsing
from tuxarena.cli.browser_client import Builder, InstalledBrowserClient
from tuxarena.cli.greeting import qr_code
from tuxarena.errors import TuxarenaError
from tuxarena.formats import read_level
from tuxarena.formats.levels import PackedLevel
from tuxarena.formats.packs import Pack
from tuxarena.link import Address, join, make_hello

LINK = "http://192.0.2.5:8390/"
JUNK = PackedLevel(Pack(bytes(2**20)), "xtux", "yard.map", "HOLYWAR")


def output(encoding, terminal):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    stream.isatty = lambda: terminal
    return stream


@pytest.mark.parametrize(
    ("encoding", "terminal"), [("utf-8", True), ("utf-8", False), ("ascii", True)]
)
def test_the_printed_code_has_the_squares_of_the_link(encoding, terminal):
    printed = qr_code(LINK, output(encoding, terminal)).encode(encoding).decode()
    assert ("\x1b" in printed) == terminal
    screen = pyte.Screen(80, 40)
    pyte.Stream(screen).feed(printed.replace("\n", "\r\n"))
    for y, row in enumerate(segno.make_qr(LINK).matrix_iter()):
        for x, dark in enumerate(row):
            if encoding == "ascii":
                assert screen.buffer[y][2 * x].reverse != dark
            else:
                assert (screen.buffer[y // 2][x].data in ("█", "▀▄"[y % 2])) != dark


def test_a_file_that_is_not_utf_8_gets_no_code():
    assert qr_code(LINK, output("cp1252", False)) == ""


@pytest.mark.slow
def test_a_real_server_prints_its_link_and_builds_what_the_page_needs():
    def fetch(path):
        request = Request(link + path, headers={"Accept": "text/html"})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.read()

    with serving() as server:
        server.stdout.readline()
        link = server.stdout.readline().split()[-1]
        version = re.search(r"static/(\w+)/", fetch("").decode())[1]
        level = "{game}/{pack}/{mode}/{entry}".format_map(json.loads(fetch("rooms"))[0])
        assert fetch(f"previews/{version}/{level}").startswith(b"\x89PNG")
        assert b"\x89PNG" in fetch(f"digests/{version}/{level}")
        assert not any("SDL" in each.path for each in psutil.Process(server.pid).memory_maps())


@pytest.mark.parametrize(("seconds", "reason"), [(60, "pack is damaged"), (0.01, "took over")])
def test_a_build_that_fails_says_why(seconds, reason):
    with pytest.raises(TuxarenaError, match=reason):
        InstalledBrowserClient().build("digest", JUNK, seconds)


def test_a_builder_that_was_started_ahead_builds_the_same(monkeypatch):
    client, level = InstalledBrowserClient(starts_ahead=True), read_level("thin_ice").packed
    monkeypatch.setattr("tuxarena.cli.browser_client.LOADING_SECONDS", 0)
    first = client.build("digest", level, 60)
    for timer in [each for each in threading.enumerate() if isinstance(each, threading.Timer)]:
        timer.join(10)
    monkeypatch.setattr(Builder, "start", lambda game: None)
    assert client.build("digest", level, 60) == first


def test_a_link_to_a_rooms_page_is_also_the_rooms_address():
    assert Address.parse("http://localhost:9/#room=den&spectate").url == "ws://localhost:9/den"


def test_play_opens_the_page_of_a_server(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    done = tuxarena_here("play", "--browser", "localhost:9/den", "--spectate", "--password=a&b")
    assert opened == ["http://localhost:9/#room=den&password=a%26b&spectate"]
    assert "password" not in done.stdout
    assert "open that link yourself" in done.stderr
    assert tuxarena_here("play", "--browser", "--terminal").returncode == 2


async def test_a_private_game_lasts_until_its_player_has_gone(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(browsing, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(browsing, "ABSENCE_SECONDS", 0.5)
    playing = asyncio.create_task(browsing.play_privately(["--mode=TACTICS"], {}))
    await until(lambda: opened)
    assert opened[0].endswith("#room=main&private")
    for _ in range(2):
        async with join(opened[0], make_hello("Ann")):
            await asyncio.sleep(0.4)
    assert not playing.done()
    await until(playing.done)
    playing.result()
