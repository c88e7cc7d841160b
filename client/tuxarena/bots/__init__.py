"""Write an xtux bot: subclass Bot and decide what to do with each view.

The other games have theirs in `tuxarena.bots.tactics` and `tuxarena.bots.mice`.
"""

from tuxarena.bots.live import connect, run
from tuxarena.bots.xtux import Bot
from tuxarena.protocol.messages import Chat, Kill, Notice
from tuxarena.protocol.xtux import ChooseWeapon, GiveUp, Input
from tuxarena.views.xtux.board import Event
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

__all__ = [
    "Bot",
    "Chat",
    "ChooseWeapon",
    "Entity",
    "Event",
    "GiveUp",
    "Input",
    "Kill",
    "Notice",
    "View",
    "connect",
    "run",
]
