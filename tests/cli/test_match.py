import csv
import json
import os
import signal

import pytest

from tests.bots.hanging import HANGING_BOT, interruptible
from tests.games.xtux.stage import write_map
from tests.running import tuxarena

HEAD = (
    "import os, time\nfrom tuxarena.bots import Bot\nclass Mine(Bot):\n    def act(self, view):\n"
)


@pytest.fixture
def arena(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("data"), entities=["SPAWN 64 64 0 0"])


def test_json_has_the_standard_output_to_itself(tmp_path):
    (tmp_path / "noisy.py").write_text(f"print('loading')\n{HEAD}        print('acting')\n")
    arguments = ("--bot", f"me={tmp_path / 'noisy.py'}", "--bots", 2, "--ticks", 5, "--json")
    done = tuxarena("match", "--mode", "holywar", *arguments)
    report = json.loads(done.stdout)
    assert [entry["name"] for entry in report["scores"]] == ["me", "bot", "bot 2"]
    facts = [report[key] for key in ("game", "ticks", "levels", "finished", "winner")]
    assert facts == ["xtux", 5, ["courtyard.map"], False, None]
    assert "acting" in done.stderr


def test_a_name_that_the_output_cannot_encode_is_escaped():
    done = tuxarena("match", "--bot", "Zoë=easy", "--ticks", 1, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "Zo\\xeb" in done.stdout


def test_several_games_give_win_rates_with_intervals():
    bots = ("--bot", "random", "--bot", "basic")
    done = tuxarena("match", "--mode", "TACTICS", *bots, "--games", 2, "--json")
    best, worst = json.loads(done.stdout)["standings"]
    assert (best["name"], best["wins"], worst["losses"]) == ("basic", 2, 2)
    assert (best["win_rate_low"], best["win_rate_high"]) == (0.3424, 1)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("--map", "courtyrd"), 1, "did you mean 'courtyard.map'?"),
        (("--mode", "tag"), 2, "there is no mode 'tag'"),
        (("-k", 10**30), 2, "--frag-limit"),
        (("-t", 10**30), 2, "--time-limit"),
        (("--bot", "absent.py", "--games", 2), 1, "there is no bot file"),
        (("--games", 2, "--record", "x"), 2, "--record takes one match"),
        (("--record", "no/such/folder/x"), 1, "No such file or directory"),
    ],
)
def test_mistakes_are_short_and_show_no_traceback(arguments, status, words, tmp_path):
    done = tuxarena("match", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("time.sleep(3600 * (view.tick > 5))", "took more than 3 s over one step"),
        ("os._exit(0)", "ended its process"),
        ("1 / 0", "ZeroDivisionError"),
        ("def (", "cannot be loaded"),
    ],
)
def test_a_tournament_outlives_a_bad_bot(tmp_path, arena, body, words):
    (tmp_path / "=bad.py").write_text(f"{HEAD}        {body}\n")
    (tmp_path / "good.PY").write_text(f"{HEAD}        print('noise')\n")
    (tmp_path / "_shared.py").write_text("")
    options = ("--map", arena, "--games", 1, "--ticks", 20, "--step-limit", 3)
    done = tuxarena("tournament", tmp_path, *options)
    assert done.returncode == 0
    assert words in done.stderr
    assert "good" in done.stdout
    assert "noise" not in done.stdout
    with (tmp_path / "standings.csv").open() as file:
        rows = {row["name"]: (row["games"], row["failures"]) for row in csv.DictReader(file)}
    assert rows == {"'=bad": ("1", "1"), "good": ("1", "0")}


def test_standings_tell_apart_files_whose_long_names_start_alike(tmp_path):
    names = {f"homework_three_handed_in_by_{pupil}" for pupil in ("ann", "bob")}
    for name in names:
        (tmp_path / f"{name}.py").write_text("")
    done = tuxarena("tournament", tmp_path, "-m", "skirmish", "--games", 1, "--ticks", 1, "--json")
    assert {standing["name"] for standing in json.loads(done.stdout)} == names
    assert "--mode" not in done.stderr


def test_a_bot_that_ends_the_process_of_a_series_gives_a_plain_error(tmp_path, arena):
    (tmp_path / "quitter.py").write_text(f"{HEAD}        os._exit(0)\n")
    done = tuxarena("match", "--map", arena, "--bot", tmp_path / "quitter.py", "--games", 1)
    assert done.returncode == 1
    assert done.stderr.startswith("error: a game's process ended abruptly")


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda process: os.killpg(process.pid, signal.SIGINT), 130), (lambda p: p.kill(), -9)],
    ids=["ctrl-c", "kill"],
)
def test_no_process_outlives_a_tournament_that_is_stopped(tmp_path, arena, stop, status):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(HANGING_BOT)
    with interruptible("tournament", tmp_path, "--map", arena, "--games", 1) as process:
        assert process.stderr.readline() == "stuck\n"
        stop(process)
        # The pipe stays open for as long as any of its processes lives.
        _, said = process.communicate(timeout=60)
    assert process.returncode == status
    assert "Traceback" not in said
