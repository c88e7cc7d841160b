"""The built-in bots in game types. The long trials are in tests/benchmarks/balance.py."""

from math import dist
from pathlib import Path

import pytest

from tests.games.xtux.stage import write_map
from tests.running import ROOT
from tuxarena import bots
from tuxarena.bots import Bot
from tuxarena.bots.xtux import BUILT_IN
from tuxarena.bots.xtux.weapons import is_shielded
from tuxarena.lockstep import play

MARKS = (
    *("RED_BASE 64 128 0 0", "RED_SPAWN 128 128 0 0"),
    *("BLUE_BASE 1152 128 0 0", "BLUE_SPAWN 1088 256 0 0"),
    "HILL 640 128 0 0",
)
NEAR, MIDDLE, FAR = (96, 160), (640, 160), (1184, 160)


class Idle(Bot):
    ticks_per_act = 30

    def act(self, view):
        return None


def watched(log, name="normal"):
    """A built-in bot that adds each view, with its input, to a list."""

    class Watched(BUILT_IN[name]):
        def act(self, view):
            orders = super().act(view)
            log.append((view, orders[-1]))
            return orders

    return Watched


@pytest.fixture
def field(tmp_path):
    return write_map(tmp_path, ["." * 20] * 5, entities=MARKS)


def game_type(folder, *lines):
    header = "from tuxarena.gametypes import *", "class Mine(GameType):"
    path = folder / "mine.py"
    path.write_text("\n".join([*header, *(f"    {line}" for line in lines)]) + "\n")
    return path


def places_after(ticks, count, field, gametype):
    """Where each of so many bots ends up."""
    logs = [[] for _ in range(count)]
    assert not play(
        [watched(log) for log in logs], map=field, gametype=gametype, ticks=ticks
    ).failed
    return [log[-1][0].me.feet for log in logs]


@pytest.mark.parametrize("name", ["easy", "normal", "hard", "expert"])
@pytest.mark.parametrize("gametype", ["ctf", "hill"])
def test_each_strength_scores_for_its_team(field, gametype, name):
    report = play([name, Idle], map=field, gametype=gametype, frag_limit=1, ticks=600)
    assert (report.winner, report.failed) == ("red", ())


def test_two_carriers_do_not_wait_for_each_other(tmp_path):
    """Each starts beside the flag of the other."""
    marks = "RED_BASE 64 64 0 0", "BLUE_SPAWN 192 64 0 0"
    marks += "BLUE_BASE 1728 64 0 0", "RED_SPAWN 1600 64 0 0"
    map, log = write_map(tmp_path, ["." * 29] * 3, entities=marks), []
    report = play([watched(log), "normal"], map=map, gametype="ctf", frag_limit=1, ticks=3000)
    assert ["recover", "defend"] in [[goal.label for goal in view.goals] for view, _ in log]
    assert report.finished


@pytest.mark.parametrize(
    ("second", "wanted"), [(None, [FAR, FAR, NEAR]), (MIDDLE, [FAR, MIDDLE, FAR])]
)
def test_a_team_shares_out_its_goals(tmp_path, field, second, wanted):
    gametype = game_type(
        tmp_path,
        "teams, balanced = ('red', 'blue'), False",
        "def goals(self, player):",
        f"    return [Goal('reach', {FAR}), Goal('guard', {second}), Goal('guard', {NEAR}, 100)]",
    )
    places = places_after(180, 3, field, gametype)
    assert [min(NEAR, MIDDLE, FAR, key=lambda at: dist(at, each)) for each in places] == wanted


def test_a_goal_that_cannot_be_reached_gives_way_to_the_next(tmp_path):
    map = write_map(tmp_path, ["." * 15 + "#...."] * 5, entities=["SPAWN 64 128 0 0"])
    goals = f"goals = lambda self, player: [Goal('reach', {FAR}), Goal('reach', {MIDDLE})]"
    (place,) = places_after(100, 1, map, game_type(tmp_path, goals))
    assert dist(place, MIDDLE) < 100


def test_it_runs_from_what_it_should_avoid(tmp_path):
    map = write_map(tmp_path, ["." * 20] * 5, entities=["SPAWN 192 128 0 0"])
    goals = f"goals = lambda self, player: [Goal('avoid', {NEAR})]"
    (place,) = places_after(150, 1, map, game_type(tmp_path, goals))
    assert dist(place, NEAR) > 900


def test_whoever_is_it_tags_somebody(field):
    log, tag = [], ROOT / "examples/tag.py"
    play([watched(log), "normal"], map=field, gametype=tag, ticks=450, frag_limit=0)
    assert {goal.action for view, _ in log for goal in view.goals} == {"reach", "avoid"}


def test_it_outlasts_a_wave():
    report = play(["hard"], gametype="survival", frag_limit=1, ticks=1500)
    assert report.finished
    assert report.scores[0].score > 0


def test_it_holds_fire_until_a_shield_has_gone(tmp_path):
    map = write_map(tmp_path, ["." * 6] * 3, entities=["SPAWN 0 64 0 0", "SPAWN 256 64 0 0"])
    log = []
    play([watched(log), Idle], map=map, gametype="deathmatch", ticks=90)
    fired_at = [view.enemies[0] for view, held in log if held.fire]
    assert any(is_shielded(enemy) for view, _ in log for enemy in view.enemies)
    assert fired_at
    assert not any(is_shielded(enemy) for enemy in fired_at)


def test_it_does_not_shoot_through_a_team_mate(tmp_path):
    gametype = game_type(
        tmp_path,
        "teams, friendly_fire, shield = ('red', 'blue'), True, 0.0",
        "def on_tick(self):",
        "    for player, x in zip(self.world.players, (40, 260, 150)):",
        "        player.move_to((x, 96))",
    )
    map, log = write_map(tmp_path, ["." * 6] * 3, entities=["SPAWN 0 64 0 0"] * 2), []
    play([watched(log, "hard"), Idle, Idle], map=map, gametype=gametype, ticks=60)
    view, _ = log[-1]
    assert [len(view.allies), len(view.enemies)] == [1, 1]
    assert view.allies[0].health == view.allies[0].kind.health


def test_no_bot_reads_the_name_of_a_game_type():
    source = "".join(file.read_text() for file in Path(bots.__file__).parent.glob("xtux/*.py"))
    assert "gametype" not in source
