"""What the author of a game type, and its host, are told of their mistakes."""

import json

import pytest

from tests.running import ROOT, tuxarena, tuxarena_here
from tests.test_docs import files_of
from tuxarena.checks.results import check_with_gametype
from tuxarena.errors import TuxarenaError
from tuxarena.gametypes.loading import choose
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs

TAG = ROOT / "examples/tag.py"
HEAD = "from tuxarena.gametypes import *\nclass Mine(GameType):\n"


def test_the_guide_shows_the_example_which_is_short():
    assert files_of("docs/gametypes.md")["tag.py"] == TAG.read_text()
    assert len(TAG.read_text().splitlines()) < 40


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("  def on_tick(self)\n    pass", 3, "SyntaxError"),
        ("  def on_tick(self):\n    1 / 0", 4, "ZeroDivisionError"),
        ("  def on_tick(self):\n    raise SystemExit", 4, "SystemExit"),
        ("  def on_spawn(self):\n    pass", 3, "argument"),
        ("  def on_spawn(self, p):\n    p.give('harpon')", 4, "did you mean 'HARPOON'"),
        ("  def on_spawn(self, p):\n    p.score = 0.5", 4, "whole number"),
        ("  def markers(self):\n    return [(1, 2)]", 3, "cannot return"),
        ("  size = option(9, 'Size.', most=5)", 3, "from 0 to 5"),
        ("  teams = 'red'", 2, "tuple"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, body, line, words):
    (file := tmp_path / "mine.py").write_text(HEAD + body)
    (result,) = check_with_gametype([str(file)], None, None, {})
    (problem,) = result.findings.problems
    assert (problem.file, problem.line, words in problem.message) == (str(file), line, True)


def test_a_broken_file_costs_only_its_own_room(tmp_path):
    (file := tmp_path / "mine.py").write_text(HEAD + "  oops")
    rooms = {"mine": RoomConfig(gametype=str(file)), "flags": RoomConfig(gametype="ctf")}
    assert list(make_specs(Config(rooms=rooms), Timings())) == ["flags"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"helth": "1"}, "did you mean 'health'"),
        ({"health": "1.5"}, "a whole number from 0 to 100,000"),
        ({"health": True}, "a whole number"),
        ({"respawn_delay": "nan"}, "a number from 0 to 3,600"),
        ({"instagib": "maybe"}, "true or false"),
        ({"pickups": "cake"}, "any of health, weapons"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(options, words):
    with pytest.raises(TuxarenaError, match=words):
        choose("ctf", "HOLYWAR", options)


def test_a_recording_verifies_only_with_the_same_file(tmp_path):
    file = tmp_path / "tag.tuxrec"
    flags = ("--gametype", TAG, "--set", "pace=2", "--ticks", 60, "--record", file, "--json")
    report = json.loads(tuxarena_here("match", *flags).stdout)
    assert "teams" not in report
    assert "name that same file" in tuxarena("replay", file, "--verify").stderr
    assert str(report["checksum"]) in tuxarena("replay", file, "--verify", "--gametype", TAG).stdout
