import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.frontends.xtux.rig import Rig, level_of
from tuxarena.errors import TuxarenaError
from tuxarena.protocol.codec import ProtocolError
from tuxarena.protocol.xtux import Input
from tuxarena.views.xtux.board import XtuxBoard

SPAWN = "SPAWN 900 600 64 0"
CROWD = [
    SPAWN,
    "MITE 1400 300 0 0",
    "BRUTE 400 300 0 0",
    "HERRING 700 600 0 0",
    "CHICK 900 900 0 0",
]


def names(group):
    return sorted(each.name for each in group)


def test_a_view_tells_friend_from_foe_by_the_mode(tmp_path):
    views = {}
    for mode in ("SAVETHEWORLD", "HOLYWAR"):
        rig = Rig(level_of(tmp_path, mode=mode, entity=CROWD))
        rig.match.join("Bob")
        rig.run(0.1)
        views[mode] = rig.view
    together, apart = views.values()
    assert (names(together.enemies), names(together.allies)) == (["BRUTE", "MITE"], ["Bob"])
    assert (names(apart.enemies), names(apart.allies)) == (["Bob"], [])
    assert names(together.items) == names(apart.items) == ["HERRING"]
    assert (apart.me.name, apart.me.health, apart.me.weapon.name) == ("Ada", 100, "SNOWBALL")


def test_questions_about_a_group_chain(tmp_path):
    wall = {(12, y): "C" for y in range(1, 19)}
    view = Rig(level_of(tmp_path, entity=CROWD, object=wall)).view
    assert view.entities.nearest().name == "HERRING"
    assert view.entities.in_sight().nearest().name == "CHICK"
    assert names(view.enemies.in_sight()) == ["MITE"]
    assert names(view.entities.within(350)) == ["CHICK", "HERRING"]
    assert names(view.entities.named("brute")) == ["BRUTE"]
    assert not view.enemies.within(100)
    assert view.enemies.within(100).nearest() is None


@pytest.mark.parametrize("my_move", [(0, 0), (0, -1)])
def test_a_shot_that_is_led_hits_a_player_who_runs_across(tmp_path, my_move):
    rig = Rig(level_of(tmp_path, mode="HOLYWAR", entity=[SPAWN]), spectator=True)
    me, runner = rig.match.join("Eve").id, rig.match.join("Bob").id
    rig.match.receive(runner, Input(move=(1, -0.5)))
    rig.run(2.2)
    rig.match.receive(runner, Input(move=(0, 1)))
    rig.match.receive(me, Input(move=my_move))
    rig.run(0.3)
    rig.match.receive(me, Input(heading=rig.view.aim_at(rig.view.enemies[0]), fire=True))
    rig.run(0.1)
    rig.match.receive(me, Input(move=(0, 0), fire=False))
    rig.run(1.2)
    assert rig.view.enemies[0].health == 85


def test_a_switch_and_its_door_are_remembered_out_of_view(tmp_path):
    meta = ["TRIGGER s y y y y d n 1", "DOOR d n y y n KEY=1", "ENDLEVEL e next.map"]
    cells = {(4, 10): "s", (2, 3): "d", (28, 1): "e"}
    rig = Rig(level_of(tmp_path, event=cells, eventmeta=meta, entity=["SPAWN 130 600 0 0"]))
    first = rig.view
    rig.hold("right")
    rig.run(8)
    assert first.doors[0].id not in dict(rig.view.state.events)
    assert (first.switches[0].on, first.doors[0].open, first.exits[0].seen) == (False,) * 3
    assert (rig.view.switches[0].on, rig.view.doors[0].open) == (True, True)


def test_a_spectator_who_follows_nobody_has_no_me(tmp_path):
    with pytest.raises(TuxarenaError, match="follows nobody"):
        _ = Rig(level_of(tmp_path), spectator=True).view.me


def test_a_level_that_contradicts_itself_is_refused(tmp_path):
    level = Rig(level_of(tmp_path)).feed.level
    with pytest.raises(ProtocolError, match="do not fit"):
        XtuxBoard(replace(level, clips=level.clips[1:]), 30)


def test_views_need_no_pygame():
    check = "import sys, tuxarena.views.xtux.moment; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
