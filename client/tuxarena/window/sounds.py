"""The sound effects, each synthesised from a few sweeping tones."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, repeat
from math import sin, tau
from operator import add, mul
from random import Random
from typing import NamedTuple

from tuxarena.scene import SoundName

SAMPLE_RATE = 22050
ATTACK_SAMPLES = 88
LOUDEST_SAMPLE = 2**15 - 1
_STATIC = Random(0).choices((-1, -0.6, -0.2, 0.2, 0.6, 1), k=4096)


def sine(cycles: float) -> float:
    return sin(cycles * tau)


def square(cycles: float) -> float:
    return 0.6 if cycles % 1 < 0.5 else -0.6


def saw(cycles: float) -> float:
    return 1.4 * (cycles % 1) - 0.7


def noise(cycles: float) -> float:
    return _STATIC[int(cycles) % len(_STATIC)]


class Tone(NamedTuple):
    """A wave that glides from one pitch to another while it dies away."""

    wave: Callable[[float], float]
    from_hz: float
    to_hz: float
    seconds: float
    loudness: float = 0.4
    start: float = 0


def tune(wave: Callable[[float], float], pitches: Sequence[float], beat: float) -> list[Tone]:
    return [Tone(wave, hz, hz, 2.5 * beat, 0.25, at * beat) for at, hz in enumerate(pitches)]


EFFECTS: Mapping[SoundName, Sequence[Tone]] = {
    "shot": [Tone(noise, 7000, 1500, 0.09, 0.3), Tone(square, 420, 110, 0.07, 0.25)],
    "blast": [Tone(noise, 4500, 500, 0.26, 0.5), Tone(sine, 150, 45, 0.18, 0.45)],
    "laser": [Tone(saw, 1700, 260, 0.2, 0.25), Tone(sine, 2300, 500, 0.15, 0.2)],
    "rocket": [Tone(noise, 900, 3200, 0.4, 0.35), Tone(saw, 70, 160, 0.3, 0.25)],
    "swing": [Tone(noise, 1200, 6000, 0.13, 0.18)],
    "explosion": [Tone(noise, 1900, 120, 0.7, 0.55), Tone(sine, 95, 28, 0.5, 0.45)],
    "hit": [Tone(noise, 2600, 700, 0.06, 0.25), Tone(sine, 240, 120, 0.07, 0.3)],
    "hurt": [Tone(saw, 330, 130, 0.18)],
    "death": [Tone(square, 400, 50, 0.55, 0.35), Tone(noise, 1300, 200, 0.35, 0.2)],
    "pickup": tune(sine, (880, 1319), 0.055),
    "powerup": tune(square, (392, 523, 659, 784, 1047), 0.055),
    "door": [Tone(saw, 60, 95, 0.38, 0.3), Tone(noise, 900, 300, 0.1, 0.3, start=0.3)],
    "switch": [Tone(square, 700, 700, 0.03, 0.3), Tone(square, 470, 470, 0.06, 0.3, start=0.07)],
    "teleport": [Tone(sine, 220, 1900, 0.4, 0.3), Tone(sine, 330, 2500, 0.4, 0.2, start=0.05)],
    "jump": [Tone(sine, 300, 720, 0.13, 0.3)],
    "step": [Tone(sine, 210, 140, 0.05, 0.3)],
    "click": [Tone(sine, 1000, 800, 0.035, 0.2)],
    "refuse": tune(square, (175, 147), 0.08),
    "chime": tune(sine, (1047, 1568), 0.09),
    "fanfare": tune(square, (523, 659, 784, 1047, 784, 1047), 0.12),
}


def synthesise(tones: Sequence[Tone]) -> "array[int]":
    """Signed 16-bit samples of one channel. Together, the tones must be no louder than 1."""
    mix = [0.0] * (int(max(tone.start + tone.seconds for tone in tones) * SAMPLE_RATE) + 1)
    for tone in tones:
        first, levels = int(tone.start * SAMPLE_RATE), _levels(tone)
        span = slice(first, first + len(levels))
        mix[span] = map(add, mix[span], levels)
    return array("h", map(int, mix))


def _levels(tone: Tone) -> list[float]:
    """It is worked out in the frame that first plays it, so the loops are left to the library."""
    count = int(tone.seconds * SAMPLE_RATE)
    glide = (tone.to_hz / tone.from_hz) ** (1 / count)
    steps = accumulate(repeat(glide, count - 1), mul, initial=tone.from_hz / SAMPLE_RATE)
    peak = tone.loudness * LOUDEST_SAMPLE / count**2
    swell = [peak * left * left for left in range(count, 0, -1)]
    for sample in range(ATTACK_SAMPLES):
        swell[sample] *= sample / ATTACK_SAMPLES
    return list(map(mul, map(tone.wave, accumulate(steps)), swell))
