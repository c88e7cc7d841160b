"""Bots in processes of their own."""

import sys

import psutil
import pytest

from tests.bots.programs import program
from tuxarena.bots.loading import entrants_of
from tuxarena.lockstep import play
from tuxarena.lockstep.game import MatchOptions, play_on
from tuxarena.lockstep.programs import Limits
from tuxarena.lockstep.workers import KEPT_CHARACTERS, KeptLog

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can do this")


def play_with(limits, bots, arena, ticks=10):
    """The report, and the first bot's log."""
    options, log = MatchOptions((str(arena),), "HOLYWAR", ticks=ticks, limits=limits), []
    logs = [log.append, *[print] * len(bots)]
    return play_on(options.level_cache(), options, entrants_of(bots), 0, None, logs), log


@pytest.mark.parametrize(
    ("mode", "order"),
    [
        ("HOLYWAR", {"type": "input", "move": [1, 0]}),
        ("TACTICS", {"type": "end_turn"}),
        ("MICE", {"type": "input", "run": 1}),
    ],
)
def test_a_program_plays_every_game(tmp_path, capsys, mode, order):
    tell = "import atexit; atexit.register(lambda: print(*seen, file=sys.stderr))"
    bots = [f"me={program(tmp_path, repr([order]), tell)}", program(tmp_path)]
    report = play(bots, mode=mode, ticks=100)
    seen = capsys.readouterr().err.split()
    assert seen[:3] == ["[me]", "welcome", "level"]
    assert (seen.count("act"), seen[seen.index("act") - 1], report.failed) == (99, "state", ())
    assert report.checksum != play([bots[1]] * 2, mode=mode, ticks=100).checksum


def test_every_bot_is_asked_before_any_is_waited_for(tmp_path, arena):
    meet = f"""
def meet():
    open(f"{tmp_path}/{{acts}}-{{latest['welcome']['you']}}", "w").close()
    while not all(os.path.exists(f"{tmp_path}/{{acts}}-{{each}}") for each in (1, 2)):
        time.sleep(0.001)
    return []
"""
    report, _ = play_with(Limits(step_seconds=20), [program(tmp_path, "meet()", meet)] * 2, arena)
    assert report.failed == ()


@pytest.mark.parametrize(
    ("answer", "limits", "words"),
    [
        ("print('hello')", {}, "answered 'hello', which is not a JSON array"),
        ("{'type': 'input'}", {}, "which is not a JSON array"),
        ("[{'type': 'ping', 'id': 10**30}]", {}, "which is not a JSON array"),
        ("[{}] * 2000", {}, "sent over 1,024 messages"),
        ("['x' * 2**20]", {}, "wrote a line of over 1,048,576 bytes"),
        ("1 / 0", {}, "ended its process, with status 1: ZeroDivisionError"),
        ("time.sleep(3600)", {"step_seconds": 0.2}, "took more than 0.2 s over one step"),
        ("time.sleep(0.1) or []", {"bank_seconds": 0.25}, "used up its time bank of 0.25 s"),
        pytest.param("bytearray(2**29)", {"megabytes": 200}, "MemoryError", marks=on_linux),
    ],
)
def test_a_program_that_fails_is_told_why_and_the_game_goes_on(
    tmp_path, arena, answer, limits, words
):
    bots = [program(tmp_path, f"[] if acts == 1 else {answer}"), "random"]
    report, log = play_with(Limits(**limits), bots, arena)
    (failure,) = report.failures
    assert (report.ticks, failure.bot, failure.tick > 0) == (10, 0, True)
    assert words in failure.reason
    assert words in log[-1]


def test_a_program_that_never_reads_cannot_hold_up_the_game(tmp_path, arena):
    deaf = program(tmp_path, setup="while True: print('[]', flush=True)")
    report, _ = play_with(Limits(step_seconds=0.2), [deaf], arena, ticks=1000)
    assert "took more than" in report.failures[0].reason


def test_a_program_hears_of_a_bad_message_and_of_no_secret(tmp_path, arena, monkeypatch):
    monkeypatch.setenv("TUXARENA_ADMIN_TOKEN", "secret")
    tell = "print(latest['error']['code'], *(k for k in os.environ if 'TUX' in k), file=sys.stderr)"
    bot = program(tmp_path, f"[{{'type': 'dance'}}] if acts == 1 else {tell} or []")
    report, log = play_with(None, [bot], arena, ticks=3)
    assert (report.failed, log) == ((), ["bad_message TUXARENA_SEED"])


@on_linux
def test_a_bot_may_start_processes_and_none_outlives_its_game(tmp_path, arena):
    (tmp_path / "busy.py").write_text(
        "import multiprocessing, subprocess\n"
        "from tuxarena.bots import Bot\n"
        "pool = multiprocessing.Pool(1)\n"
        "print(subprocess.Popen(['sleep', '600']).pid)\n"
        "subprocess.run('sleep 600 & echo $!', shell=True, start_new_session=True)\n"
        "print(pool.apply(__import__('os').getpid))\n"
        "class Busy(Bot):\n"
        "    def act(self, view): pass\n"
    )
    report, log = play_with(Limits(), [tmp_path / "busy.py"], arena)
    assert (report.failed, len(log)) == ((), 3)
    assert not any(psutil.pid_exists(int(pid)) for pid in log)


def test_a_bot_plays_alike_in_this_process_and_under_a_wrapper(tmp_path, arena):
    file = tmp_path / "mine.py"
    file.write_text(
        "import os\nfrom tuxarena.bots import Bot, Input\nprint(os.environ.get('WRAPPED'))\n"
        "class Mine(Bot):\n    character, ticks_per_act = 'OX', 2\n"
        "    def act(self, view): return Input(move=(self.rng.random(), 1), fire=True)\n"
    )
    apart, log = play_with(Limits(wrap=("env", "WRAPPED=in:{entry}.")), [file, "easy"], arena, 60)
    assert apart == play_with(None, [file, "easy"], arena, 60)[0]
    assert log == ["in:mine.py."]


def test_a_long_log_keeps_its_start_and_its_end():
    log = KeptLog()
    for number in range(20_000):
        log(f"line {number}\x1b")
    lines = str(log).splitlines()
    assert (lines[0], lines[-1]) == (r"line 0\x1b", r"line 19999\x1b")
    assert f"[{20_001 - len(lines):,} lines left out]" in lines
    assert len(str(log)) < 2 * KEPT_CHARACTERS + 100
