"""The servers that are compared, and how each is started."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import tomlkit

from tests.benchmarks.compare import wires
from tests.benchmarks.compare.field import TICK_RATE, write_field
from tests.benchmarks.compare.loads import ONE_ROOM
from tests.running import ROOT, TUXARENA

COMPILED = "tuxarena"
JSON = "tuxarena, JSON clients"
PLAIN = "tuxarena, plain Python"
VIEW = "Colyseus, StateView"
WHOLE = "Colyseus, whole state"
FLOOR = "the floor"

COLYSEUS = Path(__file__).parent / "colyseus"
COMPILED_BUILD = ROOT / "build" / "compiled"
OLDEST_NODE = 22


def line_up(load, folder, trials):
    """Each server's name, command and wire. The floor sends as much as ours just did."""
    field = write_field(folder, load.players)
    plain = [*TUXARENA, "serve", "--port", "0", "--config", _write_config(load, field)]
    if load.fighting:
        plain += ["--record", folder / "recordings"]
    compiled = ["env", f"PYTHONPATH={COMPILED_BUILD}", *plain]
    yield COMPILED, compiled, wires.Tuxarena()
    if not load.fighting:
        ours = trials[COMPILED, load][-1]
        frame_bytes = round(1000 * ours.kb_per_second / ours.frames_received / TICK_RATE)
        floor = [sys.executable, "-m", f"{__package__}.floor", str(frame_bytes), str(TICK_RATE)]
        yield FLOOR, floor, wires.Floor()
        node = ["node", COLYSEUS / "server.js", field.with_suffix(".json")]
        yield VIEW, [*node, "view"], wires.Colyseus()
        yield WHOLE, [*node, "whole"], wires.Colyseus()
    if load == ONE_ROOM:
        yield JSON, compiled, wires.Json()
    yield PLAIN, plain, wires.Tuxarena()


def _write_config(load, field):
    room = {"capacity": load.players, "copies": load.rooms - 1}
    if load.fighting:
        room |= {"gametype": "ctf", "map": "twin_forts"}
    else:
        room |= {"mode": "HOLYWAR", "map": str(field)}
    path = field.with_name("server.toml")
    path.write_text(tomlkit.dumps({"rooms": {"field": room}}))
    return path


def prepare():
    if not any(COMPILED_BUILD.glob("tuxarena/hot__mypyc*")):
        sys.exit("There is no compiled build; run this through make compare.")
    if not shutil.which("node") or int(_node_version().split(".")[0]) < OLDEST_NODE:
        sys.exit(f"Colyseus needs Node.js {OLDEST_NODE} or later on the PATH.")
    install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=COLYSEUS, stdout=sys.stderr, check=True)


def versions():
    colyseus = json.loads((COLYSEUS / "package.json").read_text())["dependencies"]["@colyseus/core"]
    return f"Node.js {_node_version()}, Colyseus {colyseus}"


def _node_version():
    return subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")
