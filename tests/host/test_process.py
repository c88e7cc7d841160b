"""The commands serve, rooms and admin, as processes."""

import asyncio
import json
import re
import signal
import socket
import subprocess

import psutil
import pytest

from tests.bots.hanging import interruptible
from tests.host.harness import deaf_client, metric, order, rooms, until_players
from tests.running import serving, tuxarena
from tests.waiting import until
from tuxarena.cli.children import start_child, stop_child
from tuxarena.cli.private import private_server
from tuxarena.matches.recording import Recording

pytestmark = pytest.mark.slow

ADMIN = {"TUXARENA_ADMIN_TOKEN": "sesame"}


async def exit_status(process):
    return await asyncio.to_thread(process.wait, 30)


async def test_the_short_flags_of_xtux_set_up_the_room(maps, join):
    flags = ("-m", maps / "maps" / "yard.map", "-c", 3, "-f", 20, "-t", 90, "-k", 7, "-e")
    with serving(*flags, "--mode", "holywar", "--room", "den") as server:
        ann = await join(server, room="den")
        level = await ann.next("level")
        assert ann.answer["tick_rate"] == 20
        limits = level["time_limit_seconds"], level["frag_limit"]
        assert (level["mode"], *limits) == ("HOLYWAR", 90, 7)
        assert (await rooms(server))["den"]["capacity"] == 3
        await ann.leave()
        assert await exit_status(server) == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_tells_the_players_and_finishes_every_recording(maps, join, stop):
    names = [f"room{number}" for number in range(9)]
    config = maps / "server.toml"
    config.write_text('data = "."\n' + "".join(f'[rooms.{n}]\nmaps = "yard"\n' for n in names))
    with config.open("a") as file:
        file.write('[rooms.mice]\nmode = "MICE"\n')
    flags = ("--config", config, "--record", maps / "tapes", "--log-format", "json")
    with serving(*flags, stderr=subprocess.PIPE) as server, deaf_client(server, "Zoë", names[0]):
        clients = [await join(server, room=name) for name in (*names, "mice")]
        await clients[-1].state()
        server.send_signal(stop)
        assert [await client.ending() for client in clients] == ["shutdown"] * 10
        with pytest.raises(ConnectionRefusedError):
            await join(server)
        assert await exit_status(server) == 0
        lines = [json.loads(line) for line in server.stderr]
    assert ("room0", "Zoë joined from 127.0.0.1") in [(e["room"], e["message"]) for e in lines]
    assert {line["level"] for line in lines} == {"info"}
    recordings = [Recording(file.read_bytes()) for file in (maps / "tapes").iterdir()]
    assert [(each.fault, each.steps > 0) for each in recordings] == [(None, True)] * 10


async def test_a_hang_up_stops_the_server(join, cleanup):
    # Under nohup, the server would inherit the order to ignore a hang-up.
    cleanup.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL))
    with serving() as server:
        ann = await join(server)
        server.send_signal(signal.SIGHUP)
        assert (await ann.ending(), await exit_status(server)) == ("shutdown", 0)


async def test_a_reload_reads_the_file_and_the_flags_still_win(maps, join):
    config, room = maps / "server.toml", '[rooms.main]\nmaps = "maps/yard.map"\nmode = "HOLYWAR"\n'
    config.write_text(room)
    flags = "--config", config, "--frag-limit", 7, "--welcome", "Hello!"
    with serving(*flags, env={"TUXARENA_ADMIN_TOKEN": "sesame"}) as server:
        ann = await join(server)
        await ann.notice("Hello!")
        config.write_text(f"{room}frag_limit = 3\ntime_limit = 60")
        await order(server, "reload")
        level = await ann.next("level", where=lambda level: level["time_limit_seconds"] == 60)
        assert level["frag_limit"] == 7


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize(
    ("command", "flags", "status"),
    [("bot", ("--count", 3), 0), ("loadtest", ("--clients", 3, "--seconds", 60), 130)],
)
async def test_a_signal_has_a_command_give_up_its_seats(host, stop, command, flags, status):
    server = await host()
    with interruptible(command, server.url, *flags) as process:
        await until_players(server, 3)
        await until(lambda: all(any(s.member.inputs.take().move) for s in server.lobby.seats))
        process.send_signal(stop)
        assert await exit_status(process) == status
        assert "Traceback" not in process.stderr.read()
    assert await metric(server, "disconnects_total", reason="left") == 3


async def test_a_frozen_server_skips_what_it_missed_and_keeps_its_players(join):
    with serving("--no-friendly-fire") as server:
        ann = await join(server)
        assert not (await ann.next("level"))["friendly_fire"]
        await ann.state()
        server.send_signal(signal.SIGSTOP)
        await asyncio.sleep(1)
        server.send_signal(signal.SIGCONT)
        await until(lambda: metric(server, "skipped_ticks_total"))
        await ann.state()


async def test_a_killed_server_leaves_a_playable_recording_and_no_bots(tmp_path, join):
    tapes = tmp_path / "tapes"
    with serving("--mode", "HOLYWAR", "--bots", 2, "--record", tapes) as server:
        await until_players(server, 2)
        ann = await join(server)
        await ann.state(lambda state: state["tick"] > 65)
        children = psutil.Process(server.pid).children()
        server.kill()

        def ended(child):
            try:
                return child.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        assert children
        await until(lambda: all(map(ended, children)))
    [file] = tapes.iterdir()
    assert Recording(file.read_bytes()).steps >= 30


async def test_a_person_who_joins_while_the_bots_start_displaces_only_one(join):
    with serving("--mode", "HOLYWAR", "--bots", 4, "--capacity", 4) as server:
        ann = await join(server)
        await until_players(server, 4)
        for _ in range(15):
            await ann.state()
        assert (await rooms(server))["main"]["bots"] == 3
        assert not [notice for notice in ann.all("notice") if "left" in notice["text"]]


async def test_naming_a_bot_seats_one_and_what_it_prints_keeps_to_the_logs_format(tmp_path):
    (file := tmp_path / "loud.py").write_text(
        "from tuxarena.bots import Bot\nprint('hi\\x1b[2J')\nclass Loud(Bot): pass\n"
    )
    with serving("--bot", file, "--log-format", "json", stderr=subprocess.PIPE) as server:
        await until_players(server, 1)
        server.terminate()
        assert await exit_status(server) == 0
        lines = [json.loads(line) for line in server.stderr]
    assert ("main", "bot: hi\\x1b[2J") in [(line["room"], line["message"]) for line in lines]


def test_a_json_log_has_the_reason_why_the_server_did_not_start():
    run = tuxarena("serve", "--port", 0, "--map", "nowhere", "--log-format", "json")
    assert (run.returncode, json.loads(run.stderr)["level"]) == (1, "error")


def test_a_server_on_loopback_says_how_to_let_others_in():
    with serving() as server:
        assert "add --host 0.0.0.0" in server.first_line


def test_a_private_server_tells_its_parent_its_port_and_ends_with_it():
    child = start_child("serve", "--port", "0", stdout=subprocess.PIPE)
    try:
        start = json.loads(child.stdout.readline())
        assert (start["port"] > 0, start["public_url"], start["error"]) == (True, None, None)
        child.stdin.close()
        assert child.wait(30) == 0
    finally:
        stop_child(child)


async def test_a_private_game_takes_neither_its_players_cluster_nor_their_token(monkeypatch):
    monkeypatch.setenv("TUXARENA_DIRECTORY", "not for a private game")
    monkeypatch.setenv("TUXARENA_ADMIN_TOKEN", "sesame")
    async with private_server(()) as server:
        assert (await order(server, "status"))["code"] == "bad_token"


def test_a_port_in_use_says_so():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = tuxarena("serve", "--port", taken.getsockname()[1])
    assert (run.returncode, run.stdout) == (1, "")
    assert re.fullmatch(r"error: port \d+ is already in use.*\n", run.stderr)


@pytest.mark.parametrize(
    ("flags", "status", "complaint"),
    [
        (["--config", "bad.toml"], 1, "bad.toml:2: error: there is no key 'capacty'"),
        (["--bots", "1", "--bot", "genius"], 1, "genius"),
        (["--password", "x" * 257], 2, "--password"),
        (["--record", ""], 2, "--record"),
        (["--room", "a/b"], 2, "cannot be a room's name"),
    ],
)
def test_a_mistake_is_named_before_anything_listens(tmp_path, flags, status, complaint):
    (tmp_path / "bad.toml").write_text("[rooms.a]\ncapacty = 1\n")
    run = tuxarena("serve", "--port", 0, *flags, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (status, "")
    assert complaint in run.stderr
    assert "Traceback" not in run.stderr


async def test_rooms_and_admin_show_a_server_and_act_on_it(join):
    def run(*arguments, env=ADMIN):
        return asyncio.to_thread(tuxarena, *arguments, env=env)

    with serving(env=ADMIN) as server:
        ann = await join(server, "[b]Zoë")
        bare = server.url.removeprefix("ws://")
        listing = await run("rooms", bare, env={"COLUMNS": "40"})
        assert re.search(rf"\nmain +xtux .* 1/32 +{server.url}/main\n", listing.stdout)
        assert "[b]Zoë" in (await run("admin", bare, "status")).stdout
        wrong = await run("admin", bare, "status", env={"TUXARENA_ADMIN_TOKEN": "no"})
        assert (wrong.returncode, wrong.stdout) == (1, "")
        assert (await run("admin", bare, "kick")).returncode == 2
        assert (await run("admin", f"{bare}/main", "kick", "[b]Zoë")).returncode == 0
        assert await ann.ending() == "kicked"
