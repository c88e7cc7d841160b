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
        self._inputs = [idle]
        """The one that is held, and then those that wait."""
        self._ticks_full = 0
        self._ticks_with_a_spare = 0

    def put(self, received: HeldInput) -> bool:
        """Tells whether it changed anything."""
        inputs = self._inputs
        latest = inputs[-1]
        merged = received.after(latest)
        if received.seq is None:
            if merged == latest:
                return False
            del inputs[1:]
        inputs.append(merged)
        if len(inputs) - 1 > QUEUE_LENGTH:
            self._skip_oldest()
        return True

    def take(self) -> HeldInput:
        self._work_off_backlog()
        inputs = self._inputs
        if len(inputs) > 1:
            inputs.pop(0)
            if (seq := inputs[0].seq) is not None:
                self.ack = seq
        return inputs[0]

    def _work_off_backlog(self) -> None:
        """Spare inputs even out jitter, but those left by a stall would delay the rest for good."""
        waiting = len(self._inputs) - 1
        self._ticks_full = self._ticks_full + 1 if waiting == QUEUE_LENGTH else 0
        self._ticks_with_a_spare = self._ticks_with_a_spare + 1 if waiting > 1 else 0
        if self._ticks_full > MAX_TICKS_FULL or self._ticks_with_a_spare > MAX_TICKS_WITH_A_SPARE:
            self._ticks_full = self._ticks_with_a_spare = 0
            self._skip_oldest()

    def _skip_oldest(self) -> None:
        skipped = self._inputs.pop(1)
        self._inputs[1] = self._inputs[1].keeping_presses_of(skipped)
