from types import SimpleNamespace

from tuxarena.frontends.pilot import Pilot
from tuxarena.frontends.settings import Settings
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
