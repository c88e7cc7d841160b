import asyncio
import queue
import re
import signal
import subprocess
import threading
from contextlib import suppress
from itertools import pairwise

import msgpack
import numpy as np
import pytest
from websockets.asyncio.server import serve

from tests.bots.hanging import HANGING_BOT, interruptible
from tests.bots.programs import program
from tests.games.xtux.stage import write_map
from tests.running import TUXARENA, serving, tuxarena
from tuxarena.bots import Bot, Chat, Input, connect, run
from tuxarena.errors import TuxarenaError
from tuxarena.link import Keyring
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup

pytestmark = pytest.mark.slow


@pytest.fixture
def url(tmp_path_factory):
    map = write_map(tmp_path_factory.mktemp("data"), entities=["SPAWN 64 64 0 0"])
    with serving("--map", map, "--mode", "HOLYWAR") as server:
        yield server.url


async def test_a_slow_bot_acts_on_the_newest_view_and_hears_everything_once():
    ticks, heard, may_go_on = queue.Queue(), [], threading.Semaphore(0)

    class Slow(Bot):
        def act(self, view):
            ticks.put(view.tick)
            may_go_on.acquire(timeout=30)

        def on_chat(self, name, text):
            heard.append(text)

        def on_kill(self, kill):
            heard.append(kill.victim)

    async def host(socket):
        local = LocalMatch(MatchOptions(mode="HOLYWAR").level_cache(), MatchSetup())
        seat = local.join("Slow")

        async def tick():
            local.step()
            for data in seat.messages():
                await socket.send(data)

        await tick()
        acted_on = [await asyncio.to_thread(ticks.get)]
        for number in range(10):
            kill = {"type": "kill", "killer": None, "victim": f"kill {number}", "weapon": None}
            await socket.send(msgpack.packb(kill))
            await socket.send(
                msgpack.packb({"type": "chat", "name": "a", "text": f"chat {number}"})
            )
            for _ in range(6):
                await tick()
            await (await socket.ping())
        await (await socket.ping())
        may_go_on.release(2)
        acted_on.append(await asyncio.to_thread(ticks.get))
        outcome.set_result(acted_on)

    outcome = asyncio.get_running_loop().create_future()
    async with asyncio.timeout(60), serve(host, "127.0.0.1", 0) as server:
        with pytest.raises(TuxarenaError, match="the server closed the connection"):
            await run(Slow, f"127.0.0.1:{server.sockets[0].getsockname()[1]}")
        assert await outcome == [1, 61]
    assert heard == [f"{kind} {number}" for number in range(10) for kind in ("kill", "chat")]


async def test_a_program_with_its_own_loop_moves_and_meets_a_bot_from_a_file(tmp_path):
    file = tmp_path / "greeter.py"
    file.write_text(
        "from tuxarena.bots import Bot\n"
        "class Greeter(Bot):\n"
        "    def act(self, view): pass\n"
        "    def on_level(self, level): print('noise'); self.say('hello')\n"
    )
    with serving("--mode", "HOLYWAR") as server:
        async with asyncio.timeout(60), connect(server.url, "ann") as client:
            command = [*TUXARENA, "bot", server.url, "--bot", f"Zoë={file}", "--count", "2"]
            bots = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
            try:
                client.send(Input(move=(1, 1)))
                places, greeters = set(), set()
                async for view in client.views():
                    places.add((view.me.x, view.me.y))
                    greeters |= {each.name for each in client.news() if isinstance(each, Chat)}
                    if len(greeters) == 2 and len(places) > 1:
                        break
                server.terminate()
                printed, _ = await bots.communicate()
            finally:
                with suppress(ProcessLookupError):
                    bots.kill()
    assert (greeters, printed, bots.returncode) == ({"Zoë", "Zoë 2"}, b"", 0)


async def test_a_server_seats_a_program_and_a_client_sends_numpy_numbers(tmp_path):
    answer = "[{'type': 'chat', 'text': ' '.join(seen[:3])}] if acts == 30 else []"
    with serving("--mode", "HOLYWAR", "--bot", f"Zoë={program(tmp_path, answer)}") as server:
        async with asyncio.timeout(60), connect(server.url, "ann") as client:
            client.send(Input(move=(np.cos(0.0), np.sin(0.0)), heading=np.float32(50)))
            said = []
            async for view in client.views():
                said += [each for each in client.news() if isinstance(each, Chat)]
                if said and view.me.heading == 50:
                    break
    assert said[0].name == "Zoë"
    assert said[0].text.startswith("welcome level scores")


def test_a_bot_in_the_wrong_game_says_so(tmp_path):
    file = tmp_path / "walker.py"
    file.write_text("from tuxarena.bots import Bot\nclass Walker(Bot): pass\n")
    with serving("--mode", "TACTICS") as server:
        done = tuxarena("bot", server.url, "--bot", file)
    assert done.returncode == 1
    assert done.stderr.startswith("error: Walker plays xtux, but this game is tactics")


async def test_a_bot_keeps_to_one_thread_and_to_its_pace(url):
    acts, enough = [], threading.Event()

    class Homebody(Bot):
        ticks_per_act = 3

        def act(self, view):
            acts.append((self, threading.current_thread(), view.tick))
            if len(acts) >= 12:
                enough.set()

    games = [asyncio.create_task(run(Homebody, url)) for _ in range(3)]
    assert await asyncio.to_thread(enough.wait, 60)
    for game in games:
        game.cancel()
    await asyncio.wait(games)
    for bot in {bot for bot, _, _ in acts}:
        threads, ticks = zip(*(act[1:] for act in acts if act[0] is bot), strict=True)
        assert len(set(threads)) == 1
        assert all(later - earlier >= 3 for earlier, later in pairwise(ticks))


def test_ctrl_c_ends_a_bot_that_hangs(url, tmp_path):
    (tmp_path / "stuck.py").write_text(HANGING_BOT)
    with interruptible("bot", url, "--bot", tmp_path / "stuck.py") as process:
        assert process.stderr.readline() == "stuck joined the room main.\n"
        assert process.stderr.readline() == "stuck\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)


async def test_built_in_bots_can_be_told_apart(url):
    with interruptible("bot", url, "--bot", "easy", "--count", 3):
        async with asyncio.timeout(60), connect(url, "ann") as client:
            async for view in client.views():
                names = {each.name for each in view.scores if "easy" in each.name}
                if len(names) == 3:
                    break
    assert all(re.fullmatch(r"[A-Z][a-z]+ \(easy\)", name) for name in names)


async def test_news_that_nobody_asks_for_does_not_pile_up(url, monkeypatch):
    monkeypatch.setattr("tuxarena.bots.live.MAX_UNREAD_NEWS", 2)
    async with asyncio.timeout(60), connect(url, "ann") as client:
        await anext(client.views())
        assert len(client.news()) == 2
        assert client.news() == []


async def test_a_named_bot_keeps_its_name_and_the_default_name_stays_free():
    async def name_given(url, *name):
        async with connect(url, *name) as client:
            return client.news()[0].name

    with serving() as server:
        for _ in range(2):
            given = [await name_given(server.url, "Rex"), await name_given(server.url)]
            assert given == ["Rex", "bot"]
        Keyring().path.unlink()
        assert [await name_given(server.url, "Rex"), await name_given(server.url)] == [
            "Rex 2",
            "bot",
        ]
