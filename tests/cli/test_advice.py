"""What the commands tell a newcomer to do can be done."""

import shlex
import sys

import pytest
from typer.testing import CliRunner

from tests.running import tuxarena_here
from tuxarena.cli.main import make_app
from tuxarena.errors import TuxarenaError
from tuxarena.extras import require_extra
from tuxarena.formats.files import BUNDLED

WITH_AN_UNKNOWN_KEY = "Room\n2 1\ndefault.table\nBASE\n..\nOBJECT\n-Z\nENTITY\nSPAWN 0 0 0 0\n"

IDLE_TACTICS_BOT = """
from tuxarena.bots.tactics import Bot

class Idle(Bot):
    def act(self, view): pass
"""


def run(*arguments):
    return CliRunner().invoke(make_app(arguments), arguments, catch_exceptions=False)


def test_an_extra_is_to_be_installed_for_the_python_that_lacks_it(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my games/.venv/bin/python")
    with pytest.raises(TuxarenaError) as refusal:
        require_extra("mice", "no_such_engine", "Hosting")
    command = shlex.split(str(refusal.value).partition("run: ")[2])
    assert command == ["/my games/.venv/bin/python", "-m", "pip", "install", ".[mice]"]


def test_only_ones_own_table_is_to_be_edited(tmp_path):
    map, table = tmp_path / "room.map", tmp_path / "default.table"
    map.write_text(WITH_AN_UNKNOWN_KEY)
    assert {"C", "x"} < set(run("check", str(map)).stderr.partition("type one of")[2].split())
    table.write_bytes((BUNDLED / "default.table").read_bytes())
    assert f"add it to the OBJECT list of {table}" in run("check", str(map)).stderr


@pytest.mark.parametrize("command", ["check", "admin"])
def test_a_usage_line_says_once_that_an_argument_repeats(command):
    assert run(command, "--help").stdout.splitlines()[0].count("...") == 1


@pytest.mark.parametrize(
    "command",
    [
        "match --map skirmish --ticks 1",
        "tournament . --map skirmish --ticks 1 --games 1",
        "play --map skirmish --screenshot a.png",
        "render skirmish -o a.png",
    ],
)
@pytest.mark.slow
def test_a_mode_that_the_maps_game_lacks_gets_a_warning(tmp_path, command):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(IDLE_TACTICS_BOT)
    done = tuxarena_here(*command.split(), "--mode", "holywar", cwd=tmp_path)
    assert done.returncode == 0
    assert "--mode is ignored: tactics has no mode but TACTICS" in done.stderr


@pytest.mark.parametrize("number", ["nan", "inf", "0"])
@pytest.mark.parametrize(
    "command",
    ["render courtyard -o a.png --scale", "tournament . --step-limit", "loadtest : --seconds"],
)
def test_a_fraction_out_of_range_is_wrong_usage(command, number):
    refused = run(*command.split(), number)
    assert (refused.exit_code, "give a number from" in refused.stderr) == (2, True)
