"""One player's held input, between its arrival and the tick that applies it."""

from collections import deque

from tuxarena.protocol.messages import HeldInput

QUEUE_LENGTH = 3


class InputQueue:
    """Gives one input a tick, however fast or slowly they come."""

    def __init__(self, idle: HeldInput) -> None:
        self.ack = 0
        self._held = idle
        self._waiting: deque[HeldInput] = deque()

    def put(self, received: HeldInput) -> None:
        waiting = self._waiting
        whole = received.after(waiting[-1] if waiting else self._held)
        if received.seq is None:
            waiting.clear()
        elif len(waiting) == QUEUE_LENGTH:
            dropped = waiting.popleft()
            waiting[0] = waiting[0].keeping_presses_of(dropped)
        waiting.append(whole)

    def take(self) -> HeldInput:
        if self._waiting:
            self._held = self._waiting.popleft()
            if self._held.seq is not None:
                self.ack = self._held.seq
        return self._held
