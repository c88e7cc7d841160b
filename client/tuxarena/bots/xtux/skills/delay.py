"""Allowing for a network: an input takes effect some ticks after the view that it answers."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from tuxarena.protocol.xtux import HEADING_STEPS
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.movement import Body, move
from tuxarena.views.xtux.entities import Me
from tuxarena.views.xtux.view import View

LONGEST_DELAY_TICKS = 15


class Sent(NamedTuple):
    tick: int
    move: Point
    heading: float


class DelayMeter:
    """A heading comes back in `view.me` once it has taken effect, which times the round trip."""

    def __init__(self) -> None:
        self.ticks = 0
        """How many inputs are on their way. In lockstep there are none."""
        self._sent: deque[Sent] = deque(maxlen=LONGEST_DELAY_TICKS)

    def note(self, view: View, move: Point, heading: float) -> None:
        self._sent.append(Sent(view.tick, move, heading))

    def predict(self, view: View) -> Me:
        """Myself, where I shall be when the next input arrives."""
        me = view.me
        echoes = [sent for sent in self._sent if abs(sent.heading - me.heading) < 1 / HEADING_STEPS]
        if len(echoes) == 1:
            self.ticks = min(max(view.tick - echoes[0].tick - 1, 0), LONGEST_DELAY_TICKS)
        for sent in self._sent if self.ticks else ():
            if sent.tick >= view.tick - self.ticks:
                me = after_move(view, me, sent.move)
        return me


def after_move(view: View, me: Me, push: Point) -> Me:
    """One tick later, by the rule that the server itself uses."""
    body = Body(me.kind, me.x, me.y, me.vx, me.vy)
    body.speed = me.speed
    move(body, *push, view.board.terrain, 1 / view.board.tick_rate)
    return replace(me, x=body.x, y=body.y, vx=body.vx, vy=body.vy)
