"""What the window and the terminal make of a game type's frames."""

from math import dist

import pytest

from tests.frontends.xtux.rig import Rig, level_of
from tuxarena.frontends.xtux.game_type import CARRIED_OFFSET
from tuxarena.frontends.xtux.menu import OFFERS, ArenaPage
from tuxarena.games.interface import Settings
from tuxarena.gametypes.built_in import BUILT_IN
from tuxarena.gametypes.loading import choose
from tuxarena.matches.match import MatchSetup
from tuxarena.protocol.messages import Result, Say
from tuxarena.scene import Screen
from tuxarena.scene.things import Sprite
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import NO_COLOUR
from tuxarena.window.display import Offscreen

MARKS = ["RED_SPAWN 320 600 0 0", "BLUE_SPAWN 1600 300 0 0", "RED_BASE 128 600 0 0"]


def ctf(folder, blue_base="1750 600", round_trip=0, spectator=False, **options):
    choice = choose("ctf", "HOLYWAR", options)
    level = level_of(folder, mode="HOLYWAR", entity=[*MARKS, f"BLUE_BASE {blue_base} 0 0"])
    setup = MatchSetup(settings=Settings(gametype=choice.spec, fair_rounds=True))
    return Rig(choice.prepare(level), round_trip, spectator=spectator, setup=setup)


def in_terminal(rig):
    rig.screen = Screen(80, 44, coarse=True)
    return str(FrameComposer(NO_COLOUR).compose(rig.run(0.2)[-1], (80, 24))[0])


def test_a_terminal_without_colour_shows_teams_flags_and_the_shield(tmp_path):
    rig = ctf(tmp_path)
    rig.match.join("Bob")
    text = in_terminal(rig)
    for part in ("R: red (you) 0", "B: blue 0", "[red flag]", "blue flag >", "(@R)", "red base"):
        assert part in text


def test_no_team_is_a_spectators_own(tmp_path):
    rig = ctf(tmp_path, spectator=True)
    rig.match.join("Bob")
    assert "R: red 0" in in_terminal(rig)


def test_the_window_points_to_a_flag_that_is_out_of_view(tmp_path):
    scene, window = ctf(tmp_path).run(0.2)[-1], Offscreen((1120, 720))
    window.show(scene)
    zones = [each for each in scene.things if isinstance(each, Sprite) and each.box.width == 112]
    assert [zone.box.centre for zone in zones] == [(160, 632), (1782, 632)]
    edge = [window.picture.get_at((1088, y))[:3] for y in range(200, 600)]
    assert scene.pointers[1].colour in edge


def test_a_carried_flag_and_its_marker_keep_up_with_the_predicted_carrier(tmp_path):
    rig = ctf(tmp_path, blue_base="448 600", round_trip=0.15)
    rig.hold("right")
    scene = rig.run(1.5)[-1]
    me, flag = rig.marked("(@R)")[0].box.centre, max(each.box.centre for each in rig.marked("$"))
    assert dist(me, rig.view.me.centre) > 10
    assert scene.pointers[1].at == pytest.approx(me)
    assert (flag[0] - me[0], flag[1] - me[1]) == pytest.approx(CARRIED_OFFSET)
    assert scene.headlines == ["Take the flag to your base!"]


def test_the_banner_says_why_the_player_cannot_move(tmp_path):
    rig = ctf(tmp_path, ready_up=True, countdown=1)
    assert "/ready" in rig.run(0.1)[-1].banner
    rig.match.receive(rig.id, Say("/ready"))
    assert rig.run(0.3)[-1].banner == "Starting in 1"
    scene = rig.run(1)[-1]
    assert (scene.banner, scene.objective) == ("", BUILT_IN["ctf"].objective)
    rig.press("give-up")
    assert rig.run(0.2)[-1].banner == "Waiting to respawn"


def test_an_input_says_which_tick_is_on_the_screen(tmp_path):
    rig = ctf(tmp_path, round_trip=0.15)
    rig.run(1)
    (sent,) = rig.presenter.tick(rig.controls, rig.now)
    assert 1 < rig.view.tick - sent.seen < 2.5


@pytest.mark.parametrize("name", sorted(BUILT_IN.keys() - {"campaign"}))
def test_the_menu_offers_each_built_in_type_on_its_own_arena(name):
    page = ArenaPage(name)
    options = page.fields()[0].act().options
    assert page.title == OFFERS[name].title
    assert options[0] == f"--gametype={name}"
    assert options[1].endswith(BUILT_IN[name].default_map or "courtyard.map")


def test_after_the_result_nobody_is_shown_to_carry_a_flag(tmp_path):
    rig = ctf(tmp_path, blue_base="448 600")
    rig.hold("right")
    scene = rig.run(1.5)[-1]
    assert (scene.headlines, len(scene.pointers)) == (["Take the flag to your base!"], 2)
    rig.presenter.on_message(Result(None, "Time is up.", ()), rig.now)
    scene = rig.run(0.1)[-1]
    assert not scene.headlines
    assert not scene.pointers
