import asyncio
import re
import signal
import sys

import psutil
import pytest

from tests.app.rooms import HOSTILE_NEWS, frozen_room, yard
from tests.running import serving
from tests.terminal.pseudo import in_terminal
from tests.waiting import until
from tuxarena.link import join, make_hello
from tuxarena.protocol.messages import Chat
from tuxarena.protocol.xtux import Looks

pytestmark = pytest.mark.slow

BREAKS_ON_CHAT = """
from tuxarena.cli.main import main
from tuxarena.terminal.frames import FrameComposer
compose = FrameComposer.compose
FrameComposer.compose = lambda it, scene, size: compose(it, scene.prompt is None and scene, size)
main()
"""
WITHOUT_SIGSTOP = """
import signal, sys, types
from tuxarena.cli.main import main
from tuxarena.terminal import display
del signal.SIGSTOP
display.sys = types.SimpleNamespace(**{**vars(sys), "platform": "win32"})
main()
"""


@pytest.fixture(scope="module")
def map(tmp_path_factory):
    return yard(tmp_path_factory.mktemp("maps"))


@pytest.fixture
def server(map):
    with serving("--map", map) as server:
        yield server


async def wait_for(terminal, wanted):
    await asyncio.to_thread(terminal.wait_for, wanted)


async def test_a_player_runs_one_way_shoots_another_and_chats(map):
    with (
        serving("--map", map) as server,
        in_terminal("play", server.url, "--name", "Zoë", env={"NO_COLOR": "1"}) as terminal,
    ):
        await wait_for(terminal, "@")
        assert not any(line.startswith("####") for line in terminal.screen.display[1:])
        async with join(server.url, make_hello("Witness", spectate=True)) as witness:
            start = (await until(witness.feed.state)).me
            terminal.type("alf")
            await wait_for(terminal, lambda: terminal.screen.display[12].startswith("####"))
            me = await until(lambda: (me := witness.feed.state().me).looks & Looks.FIRING and me)
            assert me.x < start.x - 500
            assert me.heading == 64
            terminal.type("x\rwell doo\x7fn\te\r")
            await wait_for(terminal, "Zoë: well done")
            await until(lambda: Chat("Zoë", "well done") in witness.feed.take_news())
            await until(lambda: not witness.feed.state().me.looks & Looks.FIRING)
        assert b"38;" not in terminal.written


async def test_a_terminal_that_reports_releases_needs_no_latches(map):
    async with frozen_room(map) as room:
        with in_terminal("play", room.url, reports_release=True) as terminal:
            await wait_for(terminal, "Back Yard")
            terminal.type("\x1b[100;1;100u")
            await wait_for(terminal, lambda: [i.move for i in room.heard[-9:]] == [(1, 0)] * 9)
            terminal.type("\x1b[100;1:3u")
            await wait_for(terminal, lambda: room.heard[-1].move == (0, 0))
            terminal.type("\x1b[47;2;63u")
            await wait_for(terminal, "Screenshot")
            terminal.type("\x1b[13u\x1b[122;2;90u\x1b[235;1;235u\x1b[32;1;32u\x1b[47;2;63u")
            await wait_for(terminal, "Say: Zë ?_")
            terminal.type("\x1b[99;5u")
            assert await asyncio.to_thread(terminal.wait_for_exit) == 130
            assert b"\x1b[=0;1u" in terminal.written


def test_it_follows_resizes_and_suspension_and_ends_on_ctrl_c(server):
    with in_terminal("play", server.url, env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("Back Yard")
        assert b"48;2;" in terminal.written
        terminal.resize(10, 3)
        terminal.wait_for("Too small")
        terminal.resize(1, 1)
        terminal.wait_for(lambda: terminal.text == "T")
        terminal.resize(200, 60)
        terminal.wait_for(lambda: "Back Yard" in terminal.screen.display[59])
        assert all(row[199].bg != "default" for row in terminal.screen.buffer.values())
        terminal.resize(80, 24)

        terminal.type("\x1a")
        process = psutil.Process(terminal.process.pid)
        terminal.wait_for(lambda: process.status() == "stopped" and terminal.is_restored)
        terminal.screen.reset()
        process.resume()
        terminal.wait_for("Back Yard")
        terminal.type("?")
        terminal.wait_for("Screenshot")
        assert "Keep firing" in terminal.text
        assert "Full screen" not in terminal.text
        assert not terminal.is_restored

        terminal.type("\x03")
        assert terminal.wait_for_exit() == 130
        assert terminal.is_restored


def test_the_terminal_is_restored_after_sigterm(server):
    with in_terminal("play", server.url, "--thrifty", env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("Back Yard")
        assert b"48;2;" not in terminal.written
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.wait_for_exit() == 0
        assert terminal.written.count(b"\x1b[?2026h") == terminal.written.count(b"\x1b[?2026l") > 0
        assert terminal.is_restored


def test_the_terminal_is_restored_after_a_drawing_error(server):
    with in_terminal(
        "play", server.url, command=(sys.executable, "-c", BREAKS_ON_CHAT)
    ) as terminal:
        terminal.wait_for("Back Yard")
        terminal.type("t")
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored
        assert "AttributeError" in terminal.text


def test_the_terminal_is_restored_after_the_loss_of_the_server(map):
    with in_terminal("play", "--map", map) as terminal:
        terminal.wait_for("Back Yard")
        (private_server,) = psutil.Process(terminal.process.pid).children()
        private_server.kill()
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored
        assert b"error: the connection was lost" in terminal.written


async def test_a_servers_control_characters_never_reach_the_terminal(map):
    async with frozen_room(map, called="\x1b]0;title\x07", news=HOSTILE_NEWS) as room:
        with in_terminal("play", room.url, size=(120, 40)) as terminal:
            await wait_for(terminal, "Back Yard")
            terminal.type("\t\r")
            await wait_for(terminal, "Zoë: still here")
            await wait_for(terminal, "Scores")
            assert r"\x1b[2J\x1b]0;title" in terminal.text
    assert terminal.screen.title == ""
    assert not re.search(
        "\x1b\\[2J|\x1b]0|[\r\n\0\x9b\u202e]", terminal.written.decode(errors="ignore")
    )


def test_where_nothing_can_be_suspended_ctrl_z_does_nothing_and_no_mouse_is_named(server):
    command = sys.executable, "-c", WITHOUT_SIGSTOP
    with in_terminal("play", server.url, command=command, reports_release=True) as terminal:
        terminal.wait_for("Fire: Space.")
        terminal.type("\x1b[122;5u\x1b[13u")
        terminal.wait_for("Say:")
