import json
import shlex
import sys

import pytest

from tests.bots.hanging import is_alive, wait_until
from tests.games.xtux.stage import write_map
from tests.running import tuxarena, tuxarena_here

HEAD = (
    "import multiprocessing, os, random, subprocess\nfrom tuxarena.bots import Bot, Input\n"
    "class Mine(Bot):\n    def act(self, view):\n"
)
WANDER = "        return Input(move=(random.random(), random.random()))\n"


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


def test_bots_with_like_names_have_the_same_names_in_the_scores_and_the_standings():
    bots = [f"--bot={name}=random" for name in ("ann", "ann", "ann 2", "Ann")]
    done = tuxarena("match", "--mode", "HOLYWAR", *bots, "--ticks", 1, "--games", 1, "--json")
    series = json.loads(done.stdout)
    for table in (series["standings"], series["results"][0]["scores"]):
        assert {entry["name"] for entry in table} == {"ann", "ann 2", "ann 2 2", "Ann 3"}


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
        (("--bot", "exec:./absent"), 1, "there is no executable file './absent'"),
        (("--bot", "exec:node 'x"), 1, "has a quote that is not closed"),
        (("--bot", "./"), 1, "it has no bot.py or bot.toml, and is empty"),
        (("--record", "no/such/folder/x"), 1, "No such file or directory"),
    ],
)
@pytest.mark.slow
def test_mistakes_are_short_and_show_no_traceback(arguments, status, words, tmp_path):
    done = tuxarena("match", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_each_game_of_a_series_is_listed_with_a_command_that_repeats_it(tmp_path, arena):
    (tmp_path / "signal.py").write_text("raise SystemExit('the wrong signal')")
    (tmp_path / "pickle.py").write_text("raise SystemExit('the wrong pickle')")
    (tmp_path / "my bot.py").write_text(f"{HEAD}        print('noise')\n{WANDER}")
    maps = ("--map", arena, "--map", write_map(arena.parent.parent, name="other.map"))
    options = ("--bot", "my bot.py", "--bot", "random", "--seed", 7, "--ticks", 20, "--jobs", 1)
    series = ("--games", 3, "--record", "games", "--json")
    done = tuxarena_here("match", *maps, *options, *series, cwd=tmp_path)
    results = json.loads(done.stdout)["results"]
    assert [(each["seed"], each["bots"][0], each["levels"]) for each in results] == [
        (7, "my bot", ["stage.map"]),
        (7, "random", ["stage.map"]),
        (8, "my bot", ["other.map"]),
    ]
    assert "not every seed is played from every seat" in done.stderr
    assert done.stderr.count("[game 2, my bot] noise\n") == 19
    for result in results:
        again = tuxarena_here(*shlex.split(result["command"])[1:], "--json", cwd=tmp_path)
        assert json.loads(again.stdout)["checksum"] == result["checksum"]
        verified = tuxarena_here("replay", result["recording"], "--verify", cwd=tmp_path)
        assert str(result["checksum"]) in verified.stdout


@pytest.mark.parametrize(("body", "status"), [("pass", 0), ("1 / 0", 1)])
def test_strict_makes_a_bots_failure_the_commands(tmp_path, arena, body, status):
    (tmp_path / "mine.py").write_text(f"{HEAD}        {body}\n")
    match = ("match", "--map", arena, "--bot", tmp_path / "mine.py", "--ticks", 3)
    assert tuxarena_here(*match).returncode == 0
    done = tuxarena_here(*match, "--strict")
    assert done.returncode == status
    assert ("At tick 1, mine raised ZeroDivisionError" in done.stdout) == bool(status)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs fork and sleep")
def test_what_a_bot_in_the_commands_own_process_starts_ends_with_it(tmp_path, arena):
    (tmp_path / "busy.py").write_text(
        f"{HEAD}        self.pool = multiprocessing.Pool(1)\n"
        "        self.pool.apply(os.getpid)\n"
        "        quiet = dict.fromkeys(['stdout', 'stderr'], subprocess.DEVNULL)\n"
        "        print(subprocess.Popen(['sleep', '200'], **quiet).pid)\n"
    )
    done = tuxarena("match", "--map", arena, "--bot", tmp_path / "busy.py", "--ticks", 2)
    assert done.returncode == 0
    wait_until(lambda: not is_alive(int(done.stderr)))


def test_a_bot_that_ends_the_process_of_a_series_gives_a_plain_error(tmp_path, arena):
    (tmp_path / "quitter.py").write_text(f"{HEAD}        os._exit(0)\n")
    done = tuxarena("match", "--map", arena, "--bot", tmp_path / "quitter.py", "--games", 1)
    assert done.returncode == 1
    assert done.stderr.startswith("error: a game's process ended abruptly")
