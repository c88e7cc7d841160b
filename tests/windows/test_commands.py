"""The commands, each as a real process, on Windows. `.ci/windows` runs these under Wine."""

import csv
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from time import monotonic, sleep
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from tests.running import ROOT, serving, tuxarena, tuxarena_here
from tuxarena.cli.children import start_child, stop_child
from tuxarena.host.storage.archive import Archive
from tuxarena.shell import command_line

PATIENCE_SECONDS = 120
PASSWORD = "pa$$word %OS% ~ *"
NUMPY_BOT = """
import numpy
from tuxarena.bots import Bot, Input

print("NumPy says \\N{SNOWMAN}", numpy.arange(4).sum())

class Counter(Bot):
    def act(self, view):
        return Input(move=view.explore())
"""
PROGRAM = """
import json, sys

for line in sys.stdin:
    if json.loads(line)["type"] == "act":
        print("[]", flush=True)
"""


def succeed(*arguments, **options):
    done = tuxarena(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def until(condition):
    deadline = monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert monotonic() < deadline
        sleep(0.2)
    return value


def fetch(url, path, accept="text/html"):
    request = Request(f"http{url[2:]}/{path}", headers={"Accept": accept})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as answer:
        return answer.read()


def room_at(url):
    return json.loads(fetch(url, "rooms", "application/json"))[0]


def ranked_at(url):
    return [each["name"] for each in json.loads(fetch(url, "standings", "application/json"))]


def test_run_py_hosts_a_game_that_a_browser_can_load():
    command = [sys._base_executable, ROOT / "run.py", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        try:
            url = re.search(r"ws://\S+:\d+", launcher.stdout.readline())[0]
            version = re.search(r"static/(\w+)/", fetch(url, "").decode())[1]
            static = ROOT / "client/tuxarena/browser/static"
            for file in static.rglob("*.js"):
                path = f"static/{version}/{file.relative_to(static).as_posix()}"
                assert fetch(url, path) == file.read_bytes()
            level = "{game}/{pack}/{mode}/{entry}".format_map(room_at(url))
            assert fetch(url, f"previews/{version}/{level}").startswith(b"\x89PNG")
            assert b"\x89PNG" in fetch(url, f"digests/{version}/{level}")
            assert fetch(url, "qr.svg").startswith(b"<svg")
            assert b"tuxarena_" in fetch(url, "metrics")
        finally:
            for process in psutil.Process(launcher.pid).children():
                process.kill()


def test_a_server_seats_bots_stores_their_round_and_ends_gently(tmp_path):
    bot, log, database = tmp_path / "counter.py", tmp_path / "log", tmp_path / "my players.sqlite"
    bot.write_text(NUMPY_BOT)
    flags = ["--port=0", "--mode=HOLYWAR", "--time-limit=3", "--bots=2", f"--bot={bot}"]
    flags += ["--host=localhost", f"--database={database}", f"--record={tmp_path / 'tapes'}"]
    with log.open("wb") as stderr:
        server = start_child("serve", *flags, stdout=subprocess.PIPE, stderr=stderr)
    try:
        url = f"ws://127.0.0.1:{json.loads(server.stdout.readline())['port']}"
        until(lambda: room_at(url)["bots"] == 2)
        person = start_child("bot", url, "--bot=random", "--name=Zoë")
        try:
            until(lambda: "Zoë" in ranked_at(url))
            assert "Zoë" in fetch(url, "standings").decode()
        finally:
            stop_child(person, PATIENCE_SECONDS)
        (tape,) = tmp_path.glob("tapes/*.tuxrec")
        assert tape.read_bytes().startswith(b"TUXARENA-RECORDING")
    finally:
        stop_child(server, PATIENCE_SECONDS)
    assert (server.returncode, person.returncode) == (0, 0)
    said = log.read_text("utf-8")
    assert "NumPy says \N{SNOWMAN} 6" in said
    assert "Traceback" not in said
    succeed("replay", tape, "--verify")
    with closing(sqlite3.connect(database)) as stored:
        assert stored.execute("select count(*) from rounds").fetchone()[0] > 0


def test_a_password_is_taken_as_it_was_typed(tmp_path):
    config = tmp_path / "server.toml"
    config.write_text(f"[rooms.main]\npassword = '{PASSWORD}'\n")
    with serving("--config", config) as server:
        succeed("play", server.url, "--password", PASSWORD, "--screenshot", tmp_path / "a.png")


def test_a_port_that_is_taken_is_named():
    with serving() as server:
        second = tuxarena("serve", "--port", server.url.rpartition(":")[2])
    assert "is already in use" in second.stderr


@pytest.mark.parametrize("mode", ["SAVETHEWORLD", "TACTICS", "MICE"])
def test_a_private_game_starts(tmp_path, mode):
    succeed("play", "--mode", mode, "--screenshot", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_tournament_plays_a_folder_and_a_program(tmp_path):
    entries = tmp_path / "class 7"
    assert tuxarena_here("new", entries / "ada", "--bot", "python").returncode == 0
    (entries / "bob").mkdir()
    (entries / "bob/idle.py").write_text(PROGRAM)
    (entries / "bob/start.cmd").write_text("@python idle.py\n")
    (entries / "bob/bot.toml").write_text("command = './start'")
    limits = ["--ticks=90", "--step-limit=60", "--start-limit=120", "--jobs=1"]
    done = tuxarena("tournament", entries, *limits, "--report", tmp_path / "report", timeout=600)
    assert (done.returncode, "Playing 2 games" in done.stderr) == (0, True), done.stderr
    with (entries / "standings.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["name"], row["games"], row["failures"]) for row in csv.DictReader(file)}
    assert rows == {("ada", "2", "0"), ("bob", "2", "0")}
    assert "ada" in (tmp_path / "report/index.html").read_text("utf-8")


def test_a_program_named_by_exec_plays_and_its_match_verifies(tmp_path):
    (tmp_path / "my bot.py").write_text(PROGRAM)
    bot = "exec:" + command_line(sys.executable, tmp_path / "my bot.py")
    flags = ["--mode=HOLYWAR", "--ticks=60", "--strict", "--start-limit=120", "--record=a.tuxrec"]
    succeed("match", *flags, "--bot", bot, "--bot", "random", cwd=tmp_path)
    assert tuxarena_here("replay", tmp_path / "a.tuxrec", "--verify").returncode == 0


def test_a_printed_command_can_be_pasted_into_cmd(tmp_path):
    advice = succeed("new", "Tom & Jo's", cwd=tmp_path)
    (command,) = re.findall("tuxarena check .*", advice)
    assert subprocess.run(command, shell=True, cwd=tmp_path).returncode == 0


def test_check_expands_a_pattern(tmp_path):
    for name in ("a.map", "b.map"):
        shutil.copy(ROOT / "data/maps/courtyard.map", tmp_path / name)
    assert re.findall(r"(\S+): ok", succeed("check", "*.map", cwd=tmp_path)) == ["a.map", "b.map"]


def test_a_relative_map_on_a_substituted_drive_loads(tmp_path):
    if not (drive := os.environ.get("TUXARENA_SUBSTITUTED_DRIVE")):
        pytest.skip("TUXARENA_SUBSTITUTED_DRIVE does not name a drive made by subst")
    world = Path(drive, "\\", tmp_path.name)
    assert world.resolve().drive != world.drive
    assert tuxarena_here("new", world).returncode == 0
    succeed("check", "maps\\my_level.map", cwd=world)


def test_a_recording_that_is_open_is_not_deleted_for_space(tmp_path):
    archive = Archive(tmp_path, 100)
    with archive.create(path := archive.new_path("room")) as writer:
        writer.write(b"x" * 80)
    with path.open("rb"), pytest.raises(OSError, match="limit"), archive.space_for(30):
        pass
    with archive.space_for(30):
        assert not path.exists()
