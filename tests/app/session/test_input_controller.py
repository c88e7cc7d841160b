from types import SimpleNamespace

from tests.frontends.tactics.desk import Desk
from tests.tactics import table_for
from tuxarena.app.session.input_controller import Pilot
from tuxarena.app.settings import Settings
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
    pilot = Pilot(None, welcome, Pointing(), Settings())
    for level in Level(), Level():
        pilot.paint(level, 0.0)
        pilot.paint(level, 0.1)
        assert level.pointers == [None, (5.0, 7.0)]


def test_buttons_name_their_keys_as_the_player_has_bound_them():
    settings, desk = Settings(), Desk(table_for("vault"))
    settings.override(keys={"tactics": {"end-turn": "u", "undo": [], "next": "tab"}})
    scene = Pilot(None, desk.feed.welcome, Offscreen(), settings).paint(desk.play, desk.now)
    items = (item for panel in scene.panels for item in panel.items)
    shown = {item.text: item.value for item in items if isinstance(item, Choice)}
    assert (shown["Ready"], shown["Take back"]) == ("U", "")
    assert "Unit (Tab, B)" in shown
