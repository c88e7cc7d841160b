import json
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.manual import examples
from tests.running import tuxarena_here
from tests.tactics import TWO_PEOPLE, local_match_on, position, write_files
from tuxarena import lockstep
from tuxarena.bots import tactics
from tuxarena.bots.tactics import Bot, Deploy, Fire, Step, WeaponType, play, steps_to


def test_basic_against_basic_on_the_format_authors_script(corpus):
    script = corpus / "tactics/script.xml"
    run = tuxarena_here("match", "--map", script, "--bot", "basic", "--bot", "basic", "--json")
    report = json.loads(run.stdout)
    assert (report["finished"], report["winner"]) == (True, "AI-bot")
    assert {each["name"]: each["score"] for each in report["scores"]} == {
        "Bart": 100,
        "AI-bot": 100,
    }


@pytest.mark.parametrize("map", ["skirmish", "bridges"])
@pytest.mark.parametrize("bots", [["tactician", "basic"], ["basic", "tactician"]])
def test_the_tactician_beats_basic_from_either_side(map, bots):
    report = lockstep.play(bots, map=map, seed=1)
    assert (report.winner, report.failed) == ("tactician", ())


def test_every_built_in_bot_deploys_and_plays_among_four():
    report = lockstep.play(list(tactics.BUILT_IN), map="crossfire.map", seed=2)
    assert (report.finished, report.failed, len(report.scores)) == (True, (), 4)


def test_a_cell_may_be_an_array():
    class Numerate(tactics.BUILT_IN["basic"]):
        def plan(self, position):
            return map(self.spelled, super().plan(position))

        def deploy(self, position):
            return map(self.spelled, super().deploy(position))

        def spelled(self, command):
            aimed = isinstance(command, Fire | Deploy) and command.at
            return replace(command, at=as_cell(command.at)) if aimed else command

    start, reports = position("A1 . . X1"), []
    for as_cell in (tuple, list, np.array):
        reports.append(lockstep.play([Numerate, "basic"], mode="TACTICS"))
        assert len(steps_to(start, start.unit_at((1, 1)), as_cell((2, 1)))) == 1
    assert (reports[0].finished, reports[0].failed) == (True, ())
    assert reports[0] == reports[1] == reports[2]


FAR = " . . . . . . . X1"


@pytest.mark.parametrize(
    ("weapon", "board", "others"),
    [
        ("hit r1 p2", "A1 . X1 X2", {}),
        ("selfDestruct r1 p9", "B1 # A1 X1 X2 X3 X4", {}),
        ("slow r6 p3", "A1 . . . . . X1", {}),
        ("decreaseRange r6 p1", "A1 . . . . . X1", {}),
        ("decreaseSize r2 p3", "A1 . X1 X2 X3 X4", {}),
        ("heal r2 p2", ". . A1" + FAR, {}),
        ("boost r1 p2", "A1 B1" + FAR, {}),
        ("addRange r1 p1", "A1 B1" + FAR, {}),
        ("addSize r1 p2", "A1 B1" + FAR, {}),
        ("mapOn r1", "A1 #" + FAR, {}),
        ("mapOff r3", "A1 . . . X1", {"X": {"weapons": ["hit r1 p4"]}}),
        ("noAction", "A1" + FAR, {}),
    ],
)
def test_the_tactician_finds_the_use_of_each_type_of_weapon(weapon, board, others):
    now = position(board, A={"weapons": [weapon]}, **others)
    bot, used = tactics.BUILT_IN["tactician"](), set()
    bot.rng = Random(0)
    for command in bot.plan(now):
        if isinstance(command, Fire) and command.unit == ord("A"):
            used.add(now.unit(command.unit).weapons[command.weapon].type)
        now = play(now, command)
    assert used == {WeaponType(weapon.split()[0])}


def test_a_plan_is_sent_a_command_to_a_frame_and_an_empty_one_ends_the_turn(tmp_path):
    class Stroller(Bot):
        def plan(self, position):
            unit = position.ready[0]
            return [] if unit.steps else tactics.steps_to(position, unit, (6, 2))

    seat, bot, sent = local_match_on(write_files(tmp_path)).join("Ann"), Stroller(), []
    while command := bot.act(seat.updated_feed().view()):
        assert bot.act(seat.updated_feed().view()) == command
        sent.append(command)
        seat.send(command)
    assert sent == [Step(0, "right"), Step(0, "right"), tactics.EndTurn()]


def test_a_command_on_its_way_is_sent_again_only_after_a_reconnect(tmp_path):
    local = local_match_on(write_files(tmp_path, TWO_PEOPLE))
    seat, bot = local.join("Ann"), tactics.BUILT_IN["basic"]()
    command = bot.act(seat.updated_feed().view())
    bob = local.join("Bob")
    assert bot.act(seat.updated_feed().view()) is None
    local.join("A watcher")
    assert seat.messages() == []
    local.match.leave(bob.welcome.you)
    local.match.reconnect(seat.welcome.you)
    assert bot.act(seat.updated_feed().view()) == command == Step(0, "right")


def test_a_bot_that_plans_an_illegal_command_is_told_why_and_loses_on_time(tmp_path, capsys):
    class Clumsy(Bot):
        def plan(self, position):
            return [Step(0, "up")]

    report = lockstep.play([Clumsy], map=write_files(tmp_path))
    assert (report.failed, report.winner) == ((0,), "South")
    assert "there is no tile at (1,0)" in capsys.readouterr().err


def test_the_manuals_bot_plays_the_manuals_files(tmp_path):
    script = write_files(tmp_path, *examples("tactics.md", "xml"))
    (tmp_path / "greedy.py").write_text(examples("tactics.md", "python")[0])
    report = lockstep.play([str(tmp_path / "greedy.py")], map=script)
    assert (report.finished, report.failed) == (True, ())
