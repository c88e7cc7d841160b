"""Bots for the mice game.

from tuxarena.bots.mice import Bot, Input

class Hopper(Bot):
    def act(self, view):
        if view.goal:
            return Input(run=1 if view.goal.x > view.me.x else -1, jump=True)
"""

from tuxarena.bots.mice.built_in import Bot, RandomKeys, Runner
from tuxarena.bots.mice.pilot import Pilot
from tuxarena.protocol.mice import Input, Summon
from tuxarena.rules.mice.objects import Code
from tuxarena.views.mice import View

__all__ = ["Bot", "Code", "Input", "Pilot", "Summon", "View"]

BUILT_IN: dict[str, type[Bot]] = {"random": RandomKeys, "runner": Runner}
DEFAULT = "runner"
