"""SDL's keys, by the names that schemes use."""

from collections.abc import Iterator
from string import ascii_lowercase
from time import monotonic

import pygame

from tuxarena.scene.display import Event, KeyDown, KeyUp, Typed, tapped
from tuxarena.scene.key_names import QUESTION_MARK, REPEATING_KEYS

REPEAT_DELAY_SECONDS = 0.35
REPEAT_SECONDS = 0.06
LAST_LATIN_LETTER = 0x24F
SCANCODES = 512
RENAMED = {"return": "enter"}


def name_of(key: int, scancode: int) -> str:
    """Such as "a", "pageup", or "shift" for either one. The keypad's keys are the main ones.

    On a keyboard without Latin letters, a letter's key has the name that it has on QWERTY.
    """
    if pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z and key > LAST_LATIN_LETTER:
        return ascii_lowercase[scancode - pygame.KSCAN_A]
    name = pygame.key.name(key, use_compat=False).lower()
    name = name.removeprefix("left ").removeprefix("right ").removeprefix("keypad ")
    return RENAMED.get(name, name)


def key_layout() -> dict[str, str]:
    """For each letter of QWERTY, the name of the key that is in its place on this keyboard."""
    # pygame has no call for this, but its wrapper looks a key up by the key's scancode.
    scancode_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    places = {scancode_of[key]: key for key in range(ord("!"), LAST_LATIN_LETTER + 1)}
    return {
        letter: name_of(places[scancode], scancode)  # type: ignore[index]
        for scancode, letter in enumerate(ascii_lowercase, pygame.KSCAN_A)
        if scancode in places
    }


class Keyboard:
    """Turns SDL's keys into events. It makes its own repeats: pygame's look like fresh presses."""

    def __init__(self) -> None:
        self._repeating: str | None = None
        self._repeat_at = 0.0

    def translate(self, event: pygame.Event) -> Iterator[Event]:
        key = name_of(event.key, event.scancode)
        if event.type == pygame.KEYUP:
            if key == self._repeating:
                self.release()
            yield KeyUp(key)
        elif key == "v" and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            yield Typed(pygame.scrap.get_text())
        elif event.unicode == QUESTION_MARK:
            yield from tapped(QUESTION_MARK)
        else:
            self._repeating = key if key in REPEATING_KEYS else None
            self._repeat_at = monotonic() + REPEAT_DELAY_SECONDS
            yield KeyDown(key, shift=bool(event.mod & pygame.KMOD_SHIFT))

    def repeats(self) -> Iterator[Event]:
        if self._repeating and monotonic() >= self._repeat_at:
            self._repeat_at = monotonic() + REPEAT_SECONDS
            yield KeyDown(self._repeating)

    def release(self) -> None:
        self._repeating = None
