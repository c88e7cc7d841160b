"""Flat shapes and textures, as how much of each pixel they cover, from 0 to 1."""

from itertools import pairwise

import numpy as np

from art.palette import Floats

Size = tuple[int, int]
Spot = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def grid(size: Size) -> tuple[Floats, Floats]:
    """The x and the y of the middle of each pixel."""
    ys, xs = np.indices(size[::-1], dtype=np.float32) + np.float32(0.5)
    return xs, ys


def inside(distance: Floats) -> Floats:
    """What lies at a negative distance, with a smooth edge."""
    return (0.5 - distance).clip(0, 1)


def beyond(size: Size, area: Area, radius: float = 0) -> Floats:
    """How far each pixel is outside a rectangle with round corners; negative within it."""
    xs, ys = grid(size)
    left, top, right, bottom = area
    across = np.maximum(left - xs, xs - right) + radius
    down = np.maximum(top - ys, ys - bottom) + radius
    distance: Floats = np.hypot(across.clip(0), down.clip(0)) + np.maximum(across, down).clip(max=0)
    return distance - radius


def rectangle(size: Size, area: Area, radius: float = 0) -> Floats:
    return inside(beyond(size, area, radius))


def disc(size: Size, centre: Spot, radius: float, squash: float = 1) -> Floats:
    xs, ys = grid(size)
    return inside(np.hypot(xs - centre[0], (ys - centre[1]) / squash) - radius)


def line(size: Size, points: list[Spot], width: float) -> Floats:
    """A stroke through the points, with round ends."""
    xs, ys = grid(size)
    cover = np.zeros_like(xs)
    for (x, y), (next_x, next_y) in pairwise(points):
        dx, dy = next_x - x, next_y - y
        along = (((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy)).clip(0, 1)
        distance = np.hypot(xs - x - along * dx, ys - y - along * dy)
        cover = np.maximum(cover, inside(distance - width / 2))
    return cover


def noise(size: Size, grain: Spot, seed: int) -> Floats:
    """Blotches about `grain` across, mostly from -2 to 2, which join up when tiled."""
    width, height = size
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(height, width)))
    across, down = np.fft.fftfreq(width) * grain[0], np.fft.fftfreq(height) * grain[1]
    field = np.fft.ifft2(spectrum * np.exp(-4 * (across**2 + down[:, None] ** 2))).real
    return np.asarray((field - field.mean()) / field.std(), dtype=np.float32)


def cells(size: Size, count: int, seed: int) -> Floats:
    """How far each pixel is from the nearest crack in crazy paving that joins up when tiled."""
    xs, ys = grid(size)
    centres = np.random.default_rng(seed).uniform(0, 1, (count, 2)) * size
    distances = [
        np.hypot(xs - x - dx * size[0], (ys - y - dy * size[1]) * 1.4)
        for x, y in centres
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
    ]
    nearest, second = np.sort(distances, axis=0)[:2]
    return np.asarray(second - nearest, dtype=np.float32)
