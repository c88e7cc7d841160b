"""Playing the sound effects."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from tuxarena.scene import Sound, SoundName
from tuxarena.window.sounds import EFFECTS, SAMPLE_RATE, synthesise

CHANNELS = 16
STANDARD_ERROR = 2


class SoundPlayer:
    """Plays effects. With no sound device it is silent."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._effects: dict[SoundName, pygame.mixer.Sound] = {}
        with suppress(pygame.error), _stderr_silenced():
            pygame.mixer.init(SAMPLE_RATE, -16, 1, buffer=512, allowedchanges=0)
            pygame.mixer.set_num_channels(CHANNELS)

    def play(self, sounds: Iterable[Sound]) -> None:
        if not self.volume or not pygame.mixer.get_init():
            return
        # Two of a kind in one frame would only be twice as loud.
        for name, volume in dict(sorted(sounds)).items():
            if name not in self._effects:
                self._effects[name] = pygame.mixer.Sound(buffer=synthesise(EFFECTS[name]))
            if channel := self._effects[name].play():
                channel.set_volume(volume * self.volume)

    def close(self) -> None:
        pygame.mixer.quit()


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints to standard error."""
    kept = os.dup(STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)
