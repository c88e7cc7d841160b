import csv
import json
import os
import shlex
import shutil
import signal
import sys

import psutil
import pytest

from tests.bots.hanging import interruptible, is_alive, wait_until
from tests.bots.programs import program
from tests.games.xtux.stage import write_map
from tests.running import tuxarena_here
from tests.tournament.test_entries import write, write_zip

pytestmark = pytest.mark.slow

GUNNER = """
import random
from tuxarena.bots import Bot, Input

class Gunner(Bot):
    def act(self, view):
        print("at tick", view.tick)
        prey = view.enemies.nearest()
        return Input(heading=prey and view.aim_at(prey), fire=random.random() < 0.3)
"""
QUITTER = GUNNER.replace("print(", "assert view.tick < 3, 'tired'; print(")


@pytest.fixture
def short_games(tmp_path_factory):
    spawns = ["SPAWN 100 300 0 0", "SPAWN 300 300 0 0"]
    map = write_map(tmp_path_factory.mktemp("data"), entities=spawns)
    return "--map", map, "--set", "instagib=true", "-t", 5, "-k", 1


def write_program(folder, answer="[]", setup=""):
    folder.mkdir(parents=True)
    command = program(folder, answer, setup).removeprefix("exec:")
    (folder / "bot.toml").write_text(f"command = {json.dumps(command)}")


def kept_games(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("_results/games/*.json")}


def test_a_mixed_class_that_is_interrupted_resumes_to_the_same_standings(tmp_path, short_games):
    if not shutil.which("node"):
        pytest.skip("there is no node on PATH")
    folder, twin = tmp_path / "class", tmp_path / "twin"
    write(folder, {"=ann.py": GUNNER, "bob/bot.py": "from lib.brain import *\nclass B(Gunner): 1"})
    write(folder, {"bob/lib/brain.py": GUNNER, "utils.py": "", "notes.js": ""})
    write(folder, {"syntax.py": "def (", "exits.py": "import os; os._exit(3)", "torn.zip": "PK"})
    write(folder, {"empty/notes.txt": "", "cobol/bot.toml": 'command = "./absent"'})
    write_zip(folder / "cy.zip", {"homework/bot.py": QUITTER})
    tuxarena_here("new", folder / "dee", "--bot", "javascript")
    shutil.copytree(folder, twin)
    options = (*short_games, "--step-limit", 60, "--json")

    with interruptible("tournament", folder, *options, "--jobs", 1) as process:
        wait_until(lambda: len(kept_games(folder)) >= 2)
        os.killpg(process.pid, signal.SIGINT)
        _, said = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Run it again to resume" in said
    assert "Traceback" not in said
    for line in (
        "cobol is broken: it ended its process, with status 127: error: cannot start ./absent",
        "cy is accepted: but in a trial it raised AssertionError: tired",
        "empty is broken: it has no bot.py or bot.toml, only 'notes.txt'",
        "exits is broken: it ended its process, with status 3",
        "notes.js is skipped: an entry is a .py file",
        "syntax is broken: it could not start: syntax.py cannot be loaded: SyntaxError",
        "torn is broken: it is damaged, or is not a zip",
        "utils is skipped: it defines no subclass",
    ):
        assert line in said
    before = kept_games(folder)
    assert len(before) < 12

    resumed = tuxarena_here("tournament", folder, *options)
    assert before.items() < kept_games(folder).items()
    assert resumed.stdout == tuxarena_here("tournament", twin, *options).stdout
    rows = {row.pop("name"): row for row in json.loads(resumed.stdout)}
    assert rows["=ann"] == rows["bob"]
    assert rows["bob"]["draws"] == 0, "their games should be decided by the seat"
    assert (rows["cy"]["failures"], rows["cy"]["losses"], rows["cy"]["rank"]) == (6, 6, 4)
    unplayed = {name for name, row in rows.items() if row["games"] == row["points"] == 0}
    assert unplayed == {"cobol", "empty", "exits", "syntax", "torn"}
    with (folder / "standings.csv").open() as file:
        assert "'=ann" in [row["name"] for row in csv.DictReader(file)]
    log = (folder / "_results/logs/cy.log").read_text()
    assert (log.count("== Its trial"), log.count("== Game")) == (1, 6)
    assert log.count("AssertionError: tired") == 7
    assert "at tick" not in resumed.stderr


def test_a_late_or_changed_entry_plays_only_its_own_games(tmp_path, short_games):
    def run():
        return tuxarena_here("tournament", tmp_path, *short_games, "--ticks", 2).stderr

    for name in ("bob", "cy"):
        write_program(tmp_path / name, setup="open('scribbles', 'a').write('x')")
    assert "Playing 2 games.\n" in run()
    write_program(tmp_path / "ann")
    assert "Playing 4 games; 2 kept from before." in run()
    (tmp_path / "cy/weights").write_text("1")
    assert "Playing 4 games; 2 kept from before." in run()


def test_an_entry_that_never_starts_is_broken(tmp_path, short_games):
    write(tmp_path, {"loop.py": "import time\nwhile True: time.sleep(1)"})
    write_program(tmp_path / "mute", setup="time.sleep(3600)")
    options = ("--check", "--start-limit", 0.5, "--json")
    done = tuxarena_here("tournament", tmp_path, *short_games, *options)
    assert [tuple(entry.values()) for entry in json.loads(done.stdout)] == [
        ("loop", "broken", "it took more than 0.5 s to load"),
        ("mute", "broken", "it gave no answer to its first step in 0.5 s"),
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["loop.py", "mute"]


def test_an_entry_plays_a_whole_team_and_the_reports_command_repeats_it(tmp_path, short_games):
    tell = "print(*(each['team'] for each in latest['scores']['scores']"
    tell += " if each['id'] == latest['welcome']['you']), file=sys.stderr) or []"
    names = [f"homework_three_handed_in_by_{pupil}" for pupil in ("ann", "bob")]
    for name in names:
        write_program(tmp_path / "class" / name, tell)
    options = (*short_games, "--gametype", "teams", "--ticks", 2, "--games", 1, "--report", "site")
    done = tuxarena_here("tournament", "class", *options, cwd=tmp_path)
    assert "warning: not every seed is played from every seat" in done.stderr
    for name, team in zip(names, ("red", "blue"), strict=True):
        lines = (tmp_path / f"class/_results/logs/{name}.log").read_text().splitlines()
        assert [line for line in lines if not line.startswith("==")] == [team, team]
    page = (tmp_path / "site/games/1.html").read_text()
    command = page.partition('command">')[2].partition("<")[0]
    again = tuxarena_here(*shlex.split(command)[1:], "--json", cwd=tmp_path)
    assert f"checksum {json.loads(again.stdout)['checksum']}\n" in page


def test_a_co_operative_game_is_warned_of(tmp_path):
    for mode, warned in (("SAVETHEWORLD", True), ("HOLYWAR", False)):
        done = tuxarena_here("tournament", tmp_path, "--mode", mode, "--check")
        assert ("is co-operative" in done.stderr) == warned


def test_a_report_replaces_nobodys_files(tmp_path):
    write(tmp_path, {"a.py": GUNNER, "b.py": GUNNER, "home/index.html": "mine"})
    done = tuxarena_here("tournament", tmp_path, "--report", tmp_path / "home")
    assert (done.returncode, (tmp_path / "home/index.html").read_text()) == (1, "mine")
    assert "holds other files" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a detached process escapes")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_tournament_that_is_stopped(tmp_path, short_games, stop):
    ready = tmp_path / "_ready"
    hang = f"subprocess.run('sleep 600 & touch {ready}', shell=True, start_new_session=True)"
    for name in "ab":
        write_program(tmp_path / name, setup=f"{hang}; time.sleep(3600)")
    with interruptible("tournament", tmp_path, *short_games, "--jobs", 1) as process:
        wait_until(ready.exists)
        started = psutil.Process(process.pid).children(recursive=True)
        assert "sleep" in [each.name() for each in psutil.process_iter() if each in started]
        process.send_signal(stop)
        process.wait(60)
    wait_until(lambda: not any(is_alive(each.pid) for each in started))
