"""Allowing for the time that keys take to reach the server."""

from collections import deque
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from tuxarena.bots.mice.forecast import Forecast, PredictedMouse
from tuxarena.protocol.mice import Input, Side
from tuxarena.rules.mice.stride import Stride
from tuxarena.views.mice import View

MOST_TICKS_LATE = 15


class SentInput(NamedTuple):
    seq: int
    step: int
    run: Side
    jump: bool


class InputHistory:
    """The latest keys, numbered so that a frame's `ack` tells which are still on their way."""

    def __init__(self) -> None:
        self._latest: deque[SentInput] = deque(maxlen=MOST_TICKS_LATE + 1)
        self._strides: dict[int, Stride] = {}
        """As foreseen for each coming step, since a frame does not say how soon a jump is due."""

    def press(self, view: View, run: Side = 0, jump: bool = False) -> Input:
        self._latest.append(SentInput(view.tick, view.steps, run, jump))
        return Input(view.tick, run, jump)

    def predict(self, view: View, forecast: Forecast) -> PredictedMouse:
        """The mouse as it will be when the keys that are pressed now take effect."""
        mouse = PredictedMouse.of(view)
        stride = self._strides.get(view.steps)
        if stride and stride.can_jump == view.me.can_jump:
            mouse.stride = replace(stride)
        self._strides = {view.steps: replace(mouse.stride)}
        for step, press in enumerate(self._unapplied(view), view.steps + 1):
            forecast.step(mouse, press.run, press.jump)
            self._strides[step] = replace(mouse.stride)
        return mouse

    def _unapplied(self, view: View) -> list[SentInput]:
        """One for each step. There are none if the bot sends keys of its own instead."""
        presses = list(dropwhile(lambda press: press.seq != view.state.ack, self._latest))[1:]
        ends = [*(press.step for press in presses[1:]), view.steps]
        held = zip(presses, ends, strict=False)
        return [press for press, end in held for _ in range(press.step, end)]
