"""Where one's own player is, ahead of what the server has confirmed."""

from collections import deque
from math import dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from tuxarena.arithmetic import clamp
from tuxarena.protocol.xtux import IDLE, Input
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.movement import Body, move
from tuxarena.views.xtux.entities import Me
from tuxarena.views.xtux.view import View

EASING_SECONDS = 0.1
FARTHEST_EASED_PX = 96
"""A larger error is a teleport or a respawn, and is shown as the jump that it is."""
NEGLIGIBLE_PX = 0.01
LONGEST_LEAD_SECONDS = 1
"""With no word from the server for this long, the player stands still."""
SCHEDULE_SLIP = 0.05
"""The share of a tick's lateness that is taken to be lasting."""
LEVEL_SEQ_GAP = 1000
"""The last level's inputs may still be on their way, and their acks must not pass for ours."""


class _Step(NamedTuple):
    seq: int
    push: Point


class Prediction:
    """Applies the server's own movement to the inputs that it has not acknowledged yet."""

    def __init__(self, view: View) -> None:
        self._tick_seconds = 1 / view.board.tick_rate
        self._most_pending = LONGEST_LEAD_SECONDS * view.board.tick_rate
        self._pending: deque[_Step] = deque()
        self._seq = view.state.ack + LEVEL_SEQ_GAP
        self._stepped_at = -inf
        self._error: Point = (0, 0)
        self._corrected_at = 0.0
        self._view = view
        self._body = self._replayed()

    def send(self, held: Input, now: float) -> Input:
        """Take one tick's step, and give the rounded input that asks the server for the same."""
        self._seq += 1
        held = held.after(IDLE)
        if len(self._pending) < self._most_pending:
            self._pending.append(_Step(self._seq, _push_of(held)))
            self._step(self._body, _push_of(held))
        self._keep_time(now)
        return replace(held, seq=self._seq)

    def correct(self, view: View, now: float) -> None:
        """Start again from where the server says that the player is."""
        self._view = view
        while self._pending and (self._pending[0].seq <= view.state.ack or view.state.paused):
            self._pending.popleft()
        wrong, right = self._body, self._replayed()
        self._body = right
        miss = dist((wrong.x, wrong.y), (right.x, right.y))
        if miss > NEGLIGIBLE_PX:
            x, y = self._error_left(now)
            eased = miss <= FARTHEST_EASED_PX
            self._error = (x + wrong.x - right.x, y + wrong.y - right.y) if eased else (0, 0)
            self._corrected_at = now

    def me(self, held: Input, now: float) -> Me:
        """The player as they should be drawn: already part of the way into the coming tick."""
        body, ahead = self._body, self._body_like(self._body)
        if len(self._pending) < self._most_pending:
            self._step(ahead, _push_of(held))
        part = clamp((now - self._stepped_at) / self._tick_seconds, 0, 1)
        error_x, error_y = self._error_left(now)
        me = self._view.me
        return replace(
            me,
            x=body.x + (ahead.x - body.x) * part + error_x,
            y=body.y + (ahead.y - body.y) * part + error_y,
            vx=ahead.vx,
            vy=ahead.vy,
            heading=me.heading if me.stuck or held.heading is None else held.heading,
        )

    def _keep_time(self, now: float) -> None:
        """Ticks are due evenly, however unevenly the caller gets round to them."""
        due = self._stepped_at + self._tick_seconds
        is_on_schedule = 0 <= now - due < self._tick_seconds
        self._stepped_at = due + (now - due) * SCHEDULE_SLIP if is_on_schedule else now

    def _body_like(self, model: Body | Me) -> Body:
        body = Body(self._view.me.kind, model.x, model.y, model.vx, model.vy)
        body.speed = model.speed
        return body

    def _replayed(self) -> Body:
        body = self._body_like(self._view.me)
        for step in self._pending:
            self._step(body, step.push)
        return body

    def _step(self, body: Body, push: Point) -> None:
        view = self._view
        if not view.state.paused:
            dx, dy = (0, 0) if view.me.stuck else push
            move(body, dx, dy, view.board.terrain, self._tick_seconds)

    def _error_left(self, now: float) -> Point:
        left = max(1 - (now - self._corrected_at) / EASING_SECONDS, 0)
        return self._error[0] * left, self._error[1] * left


def _push_of(held: Input) -> Point:
    """Rounded as the server will round it."""
    return held.after(IDLE).move or (0, 0)
