"""Write an xtux bot: subclass Bot and decide what to do with each view.

The other games have theirs in `tuxarena.bots.tactics` and `tuxarena.bots.mice`.
"""

from typing import TYPE_CHECKING

from tuxarena.bots.xtux import Bot
from tuxarena.protocol.messages import Chat, Kill, Notice
from tuxarena.protocol.xtux import ChooseWeapon, GiveUp, Input
from tuxarena.views.xtux.board import Event
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

if TYPE_CHECKING:
    from tuxarena.bots.live import connect, run
else:

    def __getattr__(name: str) -> object:
        """A tournament starts a process for each bot in each game, and none needs the network."""
        if name not in ("connect", "run"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tuxarena.bots import live

        return getattr(live, name)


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
