"""Whole games against the real server, with nothing of ours on the client's side."""

import subprocess
import sys
from contextlib import contextmanager
from socket import socket as tcp_socket

import msgpack
import pytest
from websockets.sync.client import connect

from tests.games.xtux.stage import write_map
from tests.running import ROOT, serving

pytestmark = pytest.mark.slow

PATIENCE_MESSAGES = 3000
RAW_BOT = ROOT / "examples/raw_bot.py"


class Script:
    def __init__(self, socket, name):
        self.socket, self.heard = socket, []
        self.send("hello", protocol=1, name=name)
        self.level = self.wait("level")

    def send(self, type, **fields):
        self.socket.send(msgpack.packb({"type": type, **fields}))

    def wait(self, type, condition=lambda message: True):
        for _ in range(PATIENCE_MESSAGES):
            message = msgpack.unpackb(self.socket.recv(timeout=30))
            self.heard.append(message)
            if message["type"] == type and condition(message):
                return message
        raise AssertionError(f"no such {type} came")

    def walk(self, move, **stop):
        """Until the player stands still at some coordinates."""
        self.send("input", move=move)
        still = {"vx": 0, "vy": 0, **stop}
        return self.wait("state", lambda state: still.items() <= state["me"].items())

    def notices(self):
        return [each["text"] for each in self.heard if each.get("kind") == "game"]


@contextmanager
def joining(server, name="ann"):
    with connect(server.url, max_size=None, max_queue=None) as socket:
        yield Script(socket, name)


def test_a_script_meets_walls_a_message_a_teleport_a_door_and_an_exit(tmp_path):
    rows = ["#.m~#s#", "#t###.#", "#####D#", "#####e#"]
    events = [
        "MESSAGE m y n n y Mind the water",
        "TELEPORT t y y y y 5 1 128 0",
        "TRIGGER s y n y y D n 1",
        "DOOR D n y y n KEY=1 <GATE>",
        "ENDLEVEL e y y y y onward.map",
    ]
    path = write_map(tmp_path, rows, entities=["SPAWN 70 0 64 0"], events=events)
    write_map(tmp_path, name="onward.map", entities=["SPAWN 500 0 0 0"])
    with serving("--map", path) as server, joining(server) as ann:
        ann.walk([1, 0], x=137)
        assert ann.notices() == ["Mind the water"]
        ann.walk([-1, 0], x=64)
        at_the_door = ann.walk([0, 1], x=320, y=65)
        assert (at_the_door["me"]["heading"], at_the_door["events"][3]) == (128, [3, False])
        assert ann.walk([0, -1], y=0)["events"][3] == [3, True]
        ann.send("input", move=[0, 1])
        assert ann.wait("level")["map"] == "onward.map"
        assert ann.wait("state")["me"]["x"] == 500


def test_two_scripts_fight_and_one_wins(tmp_path):
    path = write_map(tmp_path, entities=["SPAWN 100 300 64 0", "SPAWN 220 300 192 0"])
    with (
        serving("--map", path, "--mode", "holywar", "-k", 1) as server,
        joining(server) as ann,
        joining(server, "bob") as bob,
    ):
        ann.send("input", fire=1)
        kill = bob.wait("kill")
        assert (kill["killer"], kill["victim"], kill["weapon"]) == ("ann", "bob", "DISC")
        result = bob.wait("result")
        scores = [(each["name"], each["score"]) for each in result["scores"]]
        assert (result["winner"], scores) == ("ann", [("ann", 1), ("bob", 0)])


@pytest.mark.parametrize(
    ("mode", "item", "text"), [("SAVETHEWORLD", "KEY", "Together"), ("HOLYWAR", "SNACK", "Alone")]
)
def test_marked_lines_hold_in_one_mode_only(tmp_path, mode, item, text):
    events = ["$MESSAGE m y n n y Together", "%MESSAGE m y n n y Alone"]
    entities = ["SPAWN 0 0 0 0", "$KEY 200 0 0 0", "%SNACK 200 0 0 0"]
    path = write_map(tmp_path, [".m#."], entities=entities, events=events)
    with serving("--map", path, "--mode", mode) as server, joining(server) as ann:
        rows = ann.walk([1, 0], x=73)["entities"]
        assert [ann.level["kinds"][row[1]]["name"] for row in rows] == [item]
        assert ann.notices() == [text]


def test_the_raw_bot_says_so_if_nobody_is_listening():
    with tcp_socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        command = [sys.executable, RAW_BOT, "ws://{}:{}".format(*deaf.getsockname())]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stderr.startswith("cannot reach the server")) == (1, True)


def test_the_raw_bot_walks_shoots_and_prints_notices(tmp_path):
    assert len(RAW_BOT.read_text().splitlines()) < 50
    assert "import tuxarena" not in RAW_BOT.read_text()
    path = write_map(
        tmp_path,
        ["m" * 9] * 3,
        entities=["SPAWN 0 0 0 0", "FRAIL 400 100 0 0"],
        events=["MESSAGE m y n n y I walked"],
        objective=["type ELIMINATE_CLASS", "class BADDIE", "success_msg I won"],
    )
    with serving("--map", path) as server:
        command = [sys.executable, "-u", RAW_BOT, server.url]
        bot = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with joining(server, "witness") as witness:
            witness.wait("result")
    assert {"I walked", "I won"} <= set(bot.communicate(timeout=30)[0].splitlines())
    assert bot.returncode == 0
