"""SDL's keys, by the names that schemes use."""

from collections.abc import Iterator
from time import monotonic

import pygame

from tuxarena.scene.display import REPEATING_KEYS, Event, KeyDown, KeyUp

REPEAT_DELAY_SECONDS = 0.35
REPEAT_SECONDS = 0.06
RENAMED = {"return": "enter"}


def name_of(key: int) -> str:
    """Such as "a", "pageup", or "shift" for either one. The keypad's keys are the main ones."""
    name = pygame.key.name(key)
    if len(name) == 3 and name[0] == "[":
        return name[1]
    name = name.removeprefix("left ").removeprefix("right ").replace(" ", "")
    return RENAMED.get(name, name)


class Keyboard:
    """pygame's own repeats cannot be told from fresh presses, so this makes its own."""

    def __init__(self) -> None:
        self._repeating: str | None = None
        self._repeat_at = 0.0

    def translate(self, event: pygame.Event) -> Event:
        key = name_of(event.key)
        if event.type == pygame.KEYUP:
            if key == self._repeating:
                self.release()
            return KeyUp(key)
        self._repeating = key if key in REPEATING_KEYS else None
        self._repeat_at = monotonic() + REPEAT_DELAY_SECONDS
        return KeyDown(key)

    def repeats(self) -> Iterator[Event]:
        if self._repeating and monotonic() >= self._repeat_at:
            self._repeat_at = monotonic() + REPEAT_SECONDS
            yield KeyDown(self._repeating)

    def release(self) -> None:
        self._repeating = None
