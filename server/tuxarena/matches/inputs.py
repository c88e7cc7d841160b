"""One player's held input, between its arrival and the tick that applies it."""

from typing import Final

from tuxarena.protocol.messages import HeldInput

QUEUE_LENGTH: Final = 3
MAX_TICKS_FULL: Final = 10
MAX_TICKS_WITH_A_SPARE: Final = 150


class InputQueue:
    """Gives one input a tick, however fast or slowly they come."""

    def __init__(self, idle: HeldInput) -> None:
        self.ack = 0
        self._held = idle
        self._waiting: list[HeldInput] = []
        self._ticks_full = 0
        self._ticks_with_a_spare = 0

    def put(self, received: HeldInput) -> bool:
        """Tells whether it changed anything."""
        waiting = self._waiting
        latest = waiting[-1] if waiting else self._held
        merged = received.after(latest)
        if received.seq is None:
            if merged == latest:
                return False
            waiting.clear()
        waiting.append(merged)
        if len(waiting) > QUEUE_LENGTH:
            self._skip_oldest()
        return True

    def take(self) -> HeldInput:
        self._work_off_backlog()
        if self._waiting:
            self._held = self._waiting.pop(0)
            if (seq := self._held.seq) is not None:
                self.ack = seq
        return self._held

    def _work_off_backlog(self) -> None:
        """Spare inputs even out jitter, but those left by a stall would delay the rest for good."""
        length = len(self._waiting)
        self._ticks_full = self._ticks_full + 1 if length == QUEUE_LENGTH else 0
        self._ticks_with_a_spare = self._ticks_with_a_spare + 1 if length > 1 else 0
        if self._ticks_full > MAX_TICKS_FULL or self._ticks_with_a_spare > MAX_TICKS_WITH_A_SPARE:
            self._ticks_full = self._ticks_with_a_spare = 0
            self._skip_oldest()

    def _skip_oldest(self) -> None:
        skipped = self._waiting.pop(0)
        self._waiting[0] = self._waiting[0].keeping_presses_of(skipped)
