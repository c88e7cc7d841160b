import sys

import numpy as np
import pytest

from tuxarena.bots import Bot, Input
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep import play


def test_a_bot_hears_of_the_level_chat_deaths_and_the_result():
    heard = []

    class Listener(Bot):
        def act(self, view):
            return None

        def on_level(self, level):
            heard.append(level.map)
            self.say("good luck")

        def on_chat(self, name, text):
            heard.append((name, text))

        def on_death(self, kill):
            heard.append((kill.killer, kill.victim))

        def on_result(self, result):
            heard.append(result.winner)

    report = play([Listener, "ace="], mode="holywar", frag_limit=1)
    assert heard == ["courtyard.map", ("Listener", "good luck"), ("ace", "Listener"), "ace"]
    assert (report.finished, report.won_by(0), report.won_by(1)) == (True, False, True)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: sys.exit(3), "SystemExit: 3"),
        (lambda: (1, 0), "must return an input, a command or None, not (1, 0)"),
        (
            lambda: Input(move=1),
            "move=1, heading=None, fire=None, seen=None), in which a field has the wrong",
        ),
        (lambda: Input(heading=float("nan")), "heading=nan"),
    ],
)
def test_a_failing_bot_is_reported_once_and_idles_while_the_match_goes_on(fault, words, capsys):
    acts = []

    class Faulty(Bot):
        def act(self, view):
            acts.append(view)
            print("thinking")
            return fault() if len(acts) == 5 else Input(fire=True)

    report = play([Faulty, "random"], mode="HOLYWAR", ticks=50)
    printed = capsys.readouterr()
    assert (report.ticks, report.failed, len(acts)) == (50, (0,), 5)
    assert (printed.out, printed.err.count("thinking")) == ("", 5)
    assert printed.err.count("The bot Faulty failed") == 1
    assert words in printed.err
    assert "runner.py" not in printed.err


def test_what_a_bot_stops_asking_for_is_let_go_and_numpy_numbers_will_do():
    speeds = []

    class Sprinter(Bot):
        def act(self, view):
            speeds.append(abs(view.me.vx))
            return Input(move=np.array([1.0, 0.0])) if len(speeds) < 3 else None

    assert play([Sprinter], mode="HOLYWAR", ticks=40).failed == ()
    assert max(speeds) > 0 == speeds[-1]


def test_an_input_out_of_range_is_refused_as_on_a_server_and_its_author_is_told_once(capsys):
    refusals = []

    class Cheat(Bot):
        def act(self, view):
            return Input(move=(9, view.tick % 2))

        def on_refusal(self, reason):
            refusals.append(reason)

    play([Cheat], mode="HOLYWAR", ticks=10)
    assert len(refusals) == 8
    (line,) = capsys.readouterr().err.splitlines()
    assert line == f"The bot Cheat sent an order that was ignored: {refusals[0]}"
    assert "move" in line


def test_walking_to_nobody_names_the_likely_cause(capsys):
    class Hasty(Bot):
        def act(self, view):
            return Input(move=view.walk_to(view.enemies.nearest()))

    assert play([Hasty], mode="HOLYWAR", ticks=3).failed == (0,)
    assert "nearest() gives None when a group is empty" in capsys.readouterr().err


def test_a_seed_fixes_what_a_bot_draws_as_it_is_built():
    drawn = []

    class Moody(Bot):
        def __init__(self):
            drawn.append(self.rng.random())

        def act(self, view):
            return None

    for seed in (1, 1, 2):
        play([Moody], mode="HOLYWAR", seed=seed, ticks=2)
    assert drawn[0] == drawn[1] != drawn[2]


def test_a_bot_that_acts_less_often_holds_its_keys_and_still_hears_the_result():
    views, results = [], []

    class Plodder(Bot):
        ticks_per_act = 7

        def act(self, view):
            views.append(view)
            return Input(move=(0.2, 0))

        def on_result(self, result):
            results.append(result)

    assert play([Plodder], mode="HOLYWAR", time_limit=1).finished
    assert [view.tick for view in views] == [1, 8, 15, 22, 29]
    assert all(view.me.vx > 0 for view in views[1:])
    assert len(results) == 1


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("easy", "bots go in a list"),
        ([Bot()], "give the class Bot itself"),
        ([dict], "is not a subclass of tuxarena.bots.Bot"),
        ([type("Odd", (Bot,), {"character": 3})], "the character of Odd must be a name"),
    ],
)
def test_a_slip_in_naming_the_bots_is_put_into_words(bots, words):
    with pytest.raises(TuxarenaError, match=words):
        play(bots, mode="HOLYWAR")


def test_a_bot_for_another_game_says_so():
    class Walker(Bot):
        pass

    with pytest.raises(TuxarenaError, match="Walker plays xtux, but this game is tactics"):
        play([Walker], mode="TACTICS")


def test_numpy_numbers_will_do_for_a_match_and_for_places(tmp_path):
    class Numerate(Bot):
        ticks_per_act = np.int64(2)

        def act(self, view):
            place = np.array(view.items[0].centre, np.float32)
            self.draw_circle(place, np.float32(view.distance_to(place)))
            move = np.array(view.walk_to(place)) + np.array(view.towards(place)) / 1000
            return Input(move=move.clip(-1, 1), heading=view.aim_at(place), fire=np.True_)

    numbers = {"seed": 3, "ticks": 9, "frag_limit": 2, "time_limit": 5}
    reports = [
        play(
            [Numerate],
            gametype="deathmatch",
            options={"instagib": kind(1) > 0},
            record=tmp_path / "game.tuxrec",
            **{key: kind(value) for key, value in numbers.items()},
        )
        for kind in (np.int64, int)
    ]
    assert reports[0] == reports[1]
    assert reports[0].failed == ()


@pytest.mark.parametrize(
    ("at_the_top", "in_act"),
    [
        ("from lib import brain", "pass"),
        ("", "from lib import brain"),
        ("", "brain = importlib.import_module('lib.brain')"),
        ("sys.path.insert(0, os.path.dirname(__file__) + '/lib')", "import brain"),
        ("sys.path.append(os.path.dirname(__file__))", "import lib.brain as brain"),
    ],
)
def test_two_versions_of_a_bot_run_their_own_modules(tmp_path, capsys, at_the_top, in_act):
    for version in ("v1", "v2"):
        (tmp_path / version / "lib").mkdir(parents=True)
        (tmp_path / version / "lib/brain.py").write_text(f"WHO, acts = {version!r}, []")
        (tmp_path / version / "bot.py").write_text(
            f"import importlib, os, sys\nfrom tuxarena.bots import Bot\n{at_the_top}\n"
            f"class Mine(Bot):\n  def act(self, view):\n    {in_act}\n"
            "    brain.acts.append(1)\n    print(brain.WHO, len(brain.acts))"
        )
    play([tmp_path / "v1/bot.py", tmp_path / "v2"], map="first_light", ticks=3)
    assert capsys.readouterr().err.splitlines() == ["v1 1", "v2 1", "v1 2", "v2 2"]


def test_a_report_tells_what_each_bot_did():
    report = play([Idle, "hard"], mode="HOLYWAR", frag_limit=1)
    victim, killer = report.stats
    assert victim.damage_taken == killer.damage_dealt == 100
    assert victim.deaths == killer.kills
    assert sum(killer.kills.values()) == 1
    assert (victim.shots, victim.accuracy) == (0, 0)
    assert killer.accuracy == pytest.approx(killer.hits / killer.shots, abs=1e-4)


class Idle(Bot):
    def act(self, view):
        return None
