from types import SimpleNamespace

from tests.frontends.tactics.player import TacticsPlayer
from tests.tactics import local_match_on
from tuxarena.app.session.input_controller import InputController
from tuxarena.app.settings import UserSettings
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
