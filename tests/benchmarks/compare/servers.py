"""The servers that are compared, and how each is started."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.compare import wires
from tests.benchmarks.compare.field import TICK_RATE
from tests.running import ROOT, TUXARENA

COMPILED = "tuxarena, compiled"
PLAIN = "tuxarena, plain Python"
VIEW = "Colyseus, StateView"
WHOLE = "Colyseus, whole state"
FLOOR = "the floor"

COLYSEUS = Path(__file__).parent / "colyseus"
COMPILED_BUILD = ROOT / "build" / "compiled"
OLDEST_NODE = 22


def line_up(field, clients, trials):
    """Each server's name, command and wire. The floor sends as much as ours just did."""
    serve = [*TUXARENA, "serve", "-p", "0", "-m", field, "--mode", "HOLYWAR", "-c", str(clients)]
    node = ["node", COLYSEUS / "server.js", field.with_suffix(".json")]
    yield COMPILED, (["env", f"PYTHONPATH={COMPILED_BUILD}", *serve], wires.Tuxarena())
    ours = trials[COMPILED, clients][-1]
    frame_bytes = round(1000 * ours.kb_per_second / ours.frames_received / TICK_RATE)
    floor = [sys.executable, "-m", f"{__package__}.floor", str(frame_bytes), str(TICK_RATE)]
    yield FLOOR, (floor, wires.Floor())
    yield VIEW, ([*node, "view"], wires.Colyseus())
    yield WHOLE, ([*node, "whole"], wires.Colyseus())
    yield PLAIN, (serve, wires.Tuxarena())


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
