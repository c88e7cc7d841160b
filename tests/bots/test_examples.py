"""The example bots, and the code in the manual."""

import shutil
import subprocess
import sys

import pytest

from tests.manual import examples
from tests.running import ROOT, serving, tuxarena_here
from tuxarena.lockstep import play

CHASER, MINE, OWN_LOOP, LOCKSTEP = examples("bots.md", "python")


def python(source, *arguments, cwd=None):
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, cwd=cwd, timeout=120).stdout


def test_the_manual_opens_with_the_chaser_which_has_ten_lines():
    assert (ROOT / "examples/chaser.py").read_text() == CHASER
    assert len(CHASER.splitlines()) == 10


@pytest.mark.parametrize(("example", "rival"), [("chaser", "random"), ("fighter", "easy")])
def test_an_example_wins(example, rival):
    report = play([f"{ROOT}/examples/{example}.py", rival], mode="HOLYWAR", frag_limit=3)
    assert (report.winner, report.failed) == (example, ())


def test_the_manuals_bot_beats_the_weakest_built_in_one(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    assert python(LOCKSTEP, cwd=tmp_path).startswith("Mine won after")


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_a_starter_beats_the_weakest_built_in_bot(tmp_path, language):
    if language == "javascript" and not shutil.which("node"):
        pytest.skip("there is no node on PATH")
    assert tuxarena_here("new", tmp_path / "mine", "--bot", language).returncode == 0
    report = play([tmp_path / "mine", "easy"], mode="HOLYWAR", frag_limit=3)
    assert (report.winner, report.failed) == ("mine", ())
    assert tuxarena_here("new", tmp_path / "mine", "--bot", language).returncode == 1


def test_the_manuals_own_loop_finds_an_item():
    with serving("--mode", "HOLYWAR") as server:
        assert python(OWN_LOOP, server.url).startswith("I found ")
