"""The emblems of the bundled tactics units: white shapes that read well on any team's colour."""

from collections.abc import Callable
from math import cos, sin, tau
from pathlib import Path

import pygame
from pygame import Surface

SIDE = 96
FINE = 6
"""Emblems are designed on a square of 100, and drawn at so many pixels to the unit."""
INK, CLEAR = (255, 255, 255, 255), (255, 255, 255, 0)
EDGE = (12, 16, 28, 255)
EDGE_WIDTH = 3.5

Point = tuple[float, float]


class Stencil:
    def __init__(self) -> None:
        self.sheet = Surface((100 * FINE, 100 * FINE), pygame.SRCALPHA)
        self.sheet.fill(CLEAR)

    def shape(self, *corners: Point, erase: bool = False) -> None:
        fine = [(x * FINE, y * FINE) for x, y in corners]
        pygame.draw.polygon(self.sheet, CLEAR if erase else INK, fine)

    def disc(self, x: float, y: float, radius: float, erase: bool = False) -> None:
        pygame.draw.circle(self.sheet, CLEAR if erase else INK, (x * FINE, y * FINE), radius * FINE)

    def ring(self, x: float, y: float, radius: float, width: float) -> None:
        self.disc(x, y, radius)
        self.disc(x, y, radius - width, erase=True)

    def stroke(self, start: Point, end: Point, width: float, erase: bool = False) -> None:
        for part in range(101):
            x, y = pygame.Vector2(start).lerp(end, part / 100)
            self.disc(x, y, width / 2, erase)

    def picture(self) -> Surface:
        """What has been drawn, with a dark edge."""
        shadow = self.sheet.copy()
        shadow.fill(EDGE, special_flags=pygame.BLEND_RGBA_MULT)
        edged = shadow.copy()
        for turn in range(24):
            reach, angle = EDGE_WIDTH * FINE, turn * tau / 24
            edged.blit(shadow, (reach * cos(angle), reach * sin(angle)))
        edged.blit(self.sheet)
        return pygame.transform.smoothscale(edged, (SIDE, SIDE))


def axe(stencil: Stencil) -> None:
    stencil.stroke((20, 86), (64, 18), 9)
    stencil.shape((44, 22), (62, 32), (88, 30), (89, 46), (81, 60), (66, 69), (57, 45), (38, 33))


def bulwark(stencil: Stencil) -> None:
    stencil.shape((50, 10), (83, 21), (82, 52), (71, 74), (50, 91), (29, 74), (18, 52), (17, 21))
    stencil.shape((50, 23), (71, 30), (70, 50), (63, 66), (50, 77), erase=True)


def comet(stencil: Stencil) -> None:
    stencil.disc(35, 65, 22)
    stencil.shape((19, 50), (58, 15), (51, 36), (88, 12), (64, 49), (85, 42), (50, 81))
    stencil.disc(35, 65, 9, erase=True)


def dynamo(stencil: Stencil) -> None:
    stencil.shape((64, 8), (21, 57), (45, 57), (36, 92), (79, 41), (55, 41))


def fuse(stencil: Stencil) -> None:
    stencil.disc(43, 61, 29)
    stencil.stroke((54, 42), (61, 33), 15)
    stencil.stroke((61, 33), (73, 21), 5)
    spikes = [(7 + 8 * (point % 2), point * tau / 12) for point in range(12)]
    stencil.shape(*((76 + reach * cos(angle), 20 + reach * sin(angle)) for reach, angle in spikes))
    stencil.stroke((27, 59), (34, 48), 6, erase=True)


def glue(stencil: Stencil) -> None:
    stencil.disc(50, 63, 27)
    stencil.shape((50, 8), (73, 49), (27, 49))
    stencil.stroke((35, 64), (43, 77), 6, erase=True)


def lens(stencil: Stencil) -> None:
    stencil.stroke((60, 60), (83, 83), 13)
    stencil.ring(41, 41, 30, 9)
    stencil.disc(41, 41, 8)


def mortar(stencil: Stencil) -> None:
    stencil.shape((18, 55), (47, 24), (68, 44), (39, 75))
    stencil.disc(29, 65, 15)
    stencil.shape((12, 88), (22, 72), (58, 72), (68, 88))
    stencil.disc(77, 20, 10)


def patch(stencil: Stencil) -> None:
    stencil.shape((37, 13), (63, 13), (63, 87), (37, 87))
    stencil.shape((13, 37), (87, 37), (87, 63), (13, 63))


def quill(stencil: Stencil) -> None:
    stencil.shape((88, 11), (82, 41), (66, 63), (32, 71), (33, 43), (54, 20))
    stencil.stroke((41, 61), (72, 27), 4, erase=True)
    stencil.stroke((14, 88), (36, 66), 6)


def shears(stencil: Stencil) -> None:
    for way in (-1, 1):
        stencil.shape(
            (50 + 27 * way, 9), (50 + 12 * way, 47), (50 - 15 * way, 68), (50 - 6 * way, 44)
        )
    for x in (29, 71):
        stencil.ring(x, 74, 16, 7)


def trowel(stencil: Stencil) -> None:
    stencil.shape((11, 89), (25, 38), (47, 42), (58, 53), (62, 75))
    stencil.stroke((48, 52), (66, 34), 6)
    stencil.stroke((67, 33), (83, 17), 14)


EMBLEMS: tuple[Callable[[Stencil], None], ...] = (
    *(axe, bulwark, comet, dynamo, fuse, glue),
    *(lens, mortar, patch, quill, shears, trowel),
)


def draw(data: Path) -> None:
    folder = data / "tactics" / "units" / "pics"
    folder.mkdir(parents=True, exist_ok=True)
    for emblem in EMBLEMS:
        stencil = Stencil()
        emblem(stencil)
        pygame.image.save(stencil.picture(), folder / f"{emblem.__name__}.png")
