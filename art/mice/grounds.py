"""A tile of light and shade for each kind of ground, in that ground's colour."""

import numpy as np
import pygame

from art.mice.pen import Pictures
from art.painting import cells, grid, inside, noise
from art.palette import Floats
from tuxarena.frontends.mice.grounds import STYLES

SIZE = (96, 96)


def pictures() -> Pictures:
    light = _patterns()
    for style in dict.fromkeys(STYLES.values()):
        if style.pattern:
            pixels = np.array(style.colour[:3]) * (1 + light[style.pattern][..., None])
            picture = pygame.surfarray.make_surface(pixels.clip(0, 255).swapaxes(0, 1))
            yield style.texture, picture


def _patterns() -> dict[str, Floats]:
    """How much lighter each pixel is than the ground's own colour."""
    xs, ys = grid(SIZE)
    blotches, specks = noise(SIZE, (26, 18), 1), noise(SIZE, (7, 6), 2)
    courses = (xs + ys // 16 % 2 * 16) % 32
    return {
        "grain": 0.05 * noise(SIZE, (70, 4), 3) - 0.22 * (ys % 16 < 1),
        "soil": 0.035 * blotches + 0.2 * inside(8 * (1.9 - specks)) - 0.14 * (specks < -1.7),
        "specks": 0.02 * blotches + 0.018 * noise(SIZE, (2, 2), 4),
        "bricks": 0.035 * blotches
        + 0.1 * (ys % 16 // 1 == 1)
        - 0.3 * ((ys % 16 < 1) | (courses < 1)),
        "squares": 0.2 * ((xs % 16 < 2) | (ys % 16 < 2)) - 0.3 * ((xs % 16 > 14) | (ys % 16 > 14)),
        "glints": 0.015 * blotches + 0.1 * ((xs + ys) % 48 < 7) + 0.08 * ((xs + ys) % 48 // 2 == 6),
        "chevrons": 0.22 * ((ys + np.abs(xs % 16 - 8)) % 12 < 3),
        "cracks": 0.06 * blotches + 0.9 * np.exp(-cells(SIZE, 14, 5) / 2) - 0.12,
        "bubbles": 0.04 * blotches + 0.3 * inside(6 * (1.4 - noise(SIZE, (12, 12), 6))),
    }
