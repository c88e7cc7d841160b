"""Showing the commands one after another, however fast they were played."""

from collections import deque
from typing import NamedTuple

from tuxarena.arithmetic import clamp
from tuxarena.protocol.tactics import Command, Fire, Played
from tuxarena.rules.tactics.position import IllegalError, Position
from tuxarena.rules.tactics.turns import play
from tuxarena.views.tactics import View

STEP_SECONDS = 0.12
SHOT_SECONDS = 0.4
COMMANDS_TO_DOUBLE_THE_PACE = 12


class ShownCommand(NamedTuple):
    """A command as it is being shown."""

    command: Command
    before: Position
    after: Position
    began: float
    seconds: float

    def progress(self, now: float) -> float:
        """From 0 to 1."""
        return clamp((now - self.began) / self.seconds, 0, 1)


class CommandAnimator:
    """Follows the newest view by playing the same commands through the rules."""

    def __init__(self, view: View) -> None:
        self.position = view.position
        self.animation: ShownCommand | None = None
        """The latest one."""
        self._number = view.played
        self._now: float | None = None
        self._waiting: deque[Played] = deque()

    def add(self, played: Played) -> None:
        if played.number > self._number:
            self._waiting.append(played)

    def advance(self, view: View, now: float) -> ShownCommand | None:
        """Gives the animation that begins now, if one does."""
        stopped, self._now = now == self._now, now
        if stopped and view.position.over:
            # A replay's clock stops at its end, and what is waiting would never be shown.
            self._waiting.clear()
            self.animation = None
        if self.animation and self.animation.progress(now) < 1:
            return None
        while self._waiting:
            if animation := self._begin(self._waiting.popleft(), now):
                self.position, self.animation = animation.after, animation
                self._number += 1
                return animation
        if view.played > self._number:
            # Commands are missed while a connection is down.
            self.position, self.animation, self._number = view.position, None, view.played
        return None

    def _begin(self, played: Played, now: float) -> ShownCommand | None:
        if played.number != self._number + 1:
            return None
        command = played.command
        try:
            after = play(self.position, command)
        except IllegalError:  # A recording from other rules; its frames are still good.
            return None
        seconds = SHOT_SECONDS if isinstance(command, Fire) and command.at else STEP_SECONDS
        hurry = 1 + len(self._waiting) / COMMANDS_TO_DOUBLE_THE_PACE
        return ShownCommand(command, self.position, after, now, seconds / hurry)
