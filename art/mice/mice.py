"""The mice, their cheese and their hole."""

import math

import pygame
from pygame import Surface

from art.mice.pen import Pen, Pictures, curve, shade, symmetric

CELL = 56
PINK = "#f0a6a0"
BELLY = "#f3e3c8"
FURS = ("#a9825c", "#e9e4ee")
"""A row of the sheet each: mice, then shamans."""
RUNNING_FRAMES = 6


def pictures() -> Pictures:
    yield "mouse", sheet()
    yield "cheese", cheese()
    yield "hole", hole()


def sheet() -> Surface:
    """From the left: standing, breathing in, in the air, summoning, and the frames of a run."""
    poses: list[dict[str, float]] = [
        {},
        {"bob": -0.6},
        {"lean": 14, "stride": 1, "wag": -5},
        {"lean": -8, "arms": -12},
    ]
    for frame in range(RUNNING_FRAMES):
        turn = math.tau * frame / RUNNING_FRAMES
        stride, bob = math.sin(turn), -1.6 * abs(math.sin(turn))
        poses.append({"lean": 38, "stride": stride, "bob": bob, "wag": 4 * math.cos(turn)})
    rows = [[mouse(fur, **pose) for pose in poses] for fur in FURS]
    side = rows[0][0].width
    picture = Surface((side * len(poses), side * len(rows)), pygame.SRCALPHA)
    for row, frames in enumerate(rows):
        picture.fblits([(frame, (side * at, side * row)) for at, frame in enumerate(frames)])
    return picture


def mouse(
    fur: str, lean: float = 0, stride: float = 0, bob: float = 0, wag: float = 0, arms: float = 0
) -> Surface:
    """Facing right, around the middle of its 30 px disc."""
    pen = Pen(CELL, CELL)
    x, y = 2 + lean * 0.17, -7 + lean * 0.11 + bob
    pen.limb(PINK, curve((-6, 9 + bob), (-21, 13 + wag), (-21, -2 - wag + lean * 0.15)), 1.1)
    pen.oval(shade(PINK, -0.2), -1 - 6 * stride, 13.3 + min(stride, 0), 3.8, 1.6, 25 * stride)
    pen.oval(fur, -1, 4.5 + bob, 7.6, 9.6, lean)
    pen.oval(BELLY, 1.8, 6 + bob, 3.8, 6, lean, edged=False)
    pen.oval(PINK, 2.5 + 6 * stride, 13.4 - max(stride, 0), 3.9, 1.6, -25 * stride)
    if fur == FURS[1]:
        for colour, degrees in (("#3fb7e8", -22), ("#ff7a59", 4), ("#3fd6b0", 30)):
            pen.oval(colour, x + 1 + degrees * 0.16, y - 12, 1.9, 6.5, degrees)
    pen.oval(shade(fur, -0.2), x + 2.5, y - 7, 3.8, 4.6, 15)
    snout = curve((x + 2, y - 6), (x + 9, y - 3), (x + 12.5, y + 1.5))
    chin = curve((x + 12.5, y + 1.5), (x + 9, y + 6.5), (x, y + 6))
    nape = curve((x, y + 6), (x - 7, y + 5), (x - 6.5, y - 1))
    pen.shape(fur, [*snout, *chin, *nape, *curve(nape[-1], (x - 5, y - 7), snout[0])])
    pen.oval(fur, x - 5, y - 6, 5.8, 6.2)
    pen.oval(PINK, x - 4.7, y - 5.8, 3.6, 4, edged=False)
    pen.oval("#d95f6e", x + 12.3, y + 1.3, 1.4)
    pen.oval("#20151a", x + 5, y - 1, 1.4, 1.9, edged=False)
    pen.oval("#ffffff", x + 5.4, y - 1.7, 0.55, edged=False)
    for droop in (3, 5.5):
        pen.line("#4a3a38", [(x + 8, y + 2.8), (x + 3, y + droop + 0.5)], 0.35)
    paw = (6.5 - 3 * stride + lean * 0.05 - arms * 0.5, 5 + bob + lean * 0.1 + arms * 0.4)
    pen.limb(fur, [(1 + lean * 0.05, 2.5 + bob), paw], 2)
    pen.oval(PINK, *paw, 1.4)
    return pen.finish()


def cheese() -> Surface:
    pen = Pen(38, 28)
    pen.shape("#ffe27a", [(-17, -2), (7, -12), (13, -9), (17, -4)])
    pen.shape("#fcc32e", [(-17, -2), (17, -4), (17, 11), (-17, 12)])
    for x, y, radius in ((-10, 4, 2.6), (0, 7, 2), (9, 2, 3.2), (-2, 0.5, 1.3), (13, 8, 1.2)):
        pen.oval("#d68f14", x, y, radius, edged=False)
    pen.oval("#f0be3c", 5, -7, 3, 1.2, edged=False)
    return pen.finish()


def hole() -> Surface:
    pen = Pen(50, 44, standing=True)
    for colour, across, up in (("#c0925a", 21, 41), ("#4a2f22", 16, 35), ("#170d0c", 13, 31)):
        left = curve((-across, -0.5), (-across - 1, -up), (0, -up))
        pen.shape(colour, symmetric(left), edged=across > 20)
    for x, y, dx, dy in ((16, -12, 5, -1), (12, -28, 4, -3), (0, -35, 0, -6)):
        for side in (-1, 1):
            pen.line("#70492c", [(side * x, y), (side * (x + dx), y + dy)], 0.8)
    return pen.finish()
