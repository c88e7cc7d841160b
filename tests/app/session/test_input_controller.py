from types import SimpleNamespace

import pytest

from tests.frontends.tactics.player import TacticsPlayer
from tests.tactics import local_match_on
from tuxarena.app.keys import Keymap
from tuxarena.app.session.input_controller import InputController
from tuxarena.app.settings import UserSettings
from tuxarena.catalog import GAMES
from tuxarena.replay.source import ReplaySource
from tuxarena.scene import Choice
from tuxarena.window.display import Offscreen


class Pointing(Offscreen):
    pointer = (5.0, 7.0)


class Level:
    def __init__(self):
        self.pointers = []

    def paint(self, screen, controls, now):
        self.pointers.append(controls.pointer)


def test_a_level_gets_no_pointer_that_was_placed_in_the_picture_before_it():
    welcome = SimpleNamespace(game="tactics", spectator=False)
    controller = InputController(None, welcome, Pointing(), UserSettings())
    for level in Level(), Level():
        controller.paint(level, 0.0)
        controller.paint(level, 0.1)
        assert level.pointers == [None, (5.0, 7.0)]


def test_buttons_name_their_keys_as_the_player_has_bound_them():
    settings, player = UserSettings(), TacticsPlayer(local_match_on("vault"))
    settings.override(keys={"tactics": {"end-turn": "u", "undo": [], "next": "tab"}})
    scene = InputController(None, player.feed.welcome, Offscreen(), settings).paint(
        player.presenter, player.now
    )
    items = (item for panel in scene.panels for item in panel.items)
    shown = {item.text: item.value for item in items if isinstance(item, Choice)}
    assert (shown["Ready"], shown["Take back"]) == ("U", "")
    assert "Unit (Tab, B)" in shown


def controller_of(game, *, spectator=False, keys=None, **display):
    settings, screen = UserSettings(), Offscreen((1, 1))
    settings.override(keys=keys)
    vars(screen).update(display)
    source = SimpleNamespace(live=True, keymap=Keymap({}, {}), feed=SimpleNamespace(teams=()))
    return InputController(
        source, SimpleNamespace(game=game, spectator=spectator), screen, settings
    )


FRENCH = {"q": "a", "w": "z", "a": "q", "z": "w", "m": ","}


@pytest.mark.parametrize(
    ("game", "spectator", "actions"),
    [
        ("xtux", False, ["up", "left", "previous-weapon"]),
        ("mice", False, ["jump", "left", "previous tool"]),
        ("tactics", False, ["step up", "step left", "cancel"]),
        ("xtux", True, ["roam up", "roam left", None]),
    ],
)
def test_default_keys_go_by_their_place(game, spectator, actions):
    controller = controller_of(game, spectator=spectator, key_layout=FRENCH)
    assert [controller.keys.press(key) for key in "zqa"] == actions


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        ({}, "Move: Z Q S D.  Fire: Click.  Change weapon: A E."),
        ({"xtux": {"up": "w", "left": "a"}}, "Move: W A S D.  Fire: Click.  Change weapon: Q E."),
        ({"xtux": {"fire": "z"}}, "Move: W Q S D.  Fire: Z.  Change weapon: A E."),
        ({"common": {"chat": "z"}}, "Move: W Q S D.  Fire: Click.  Change weapon: A E."),
    ],
)
def test_hints_have_the_layouts_letters_and_stored_keys_keep_theirs(keys, hint):
    assert controller_of("xtux", keys=keys, key_layout=FRENCH).basic_help() == hint


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("spectator", [False, True])
@pytest.mark.parametrize("reports_release", [False, True])
def test_help_names_the_mouse_only_where_there_is_one(game, spectator, reports_release):
    for has_mouse in (True, False):
        controller = controller_of(
            game, spectator=spectator, has_mouse=has_mouse, reports_release=reports_release
        )
        keys = " ".join(line.value for line in controller.help_panel().items)
        words = (controller.basic_help() + keys).lower()
        assert any(word in words for word in ("click", "wheel", "mouse")) == has_mouse


def test_a_replay_opens_with_the_keys_that_pause_and_skip():
    source = SimpleNamespace(live=False, keymap=ReplaySource.keymap)
    welcome = SimpleNamespace(game="xtux", spectator=True)
    controller = InputController(source, welcome, Offscreen((1, 1)), UserSettings())
    assert controller.basic_help() == "Pause: Space.  Forward 5 s: Right.  Next player: N."
