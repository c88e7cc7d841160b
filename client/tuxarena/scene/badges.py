"""How a player or a team is told from the others, by colour and also without it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from tuxarena.protocol.messages import Score, TeamScore
from tuxarena.scene import theme
from tuxarena.scene.colours import Rgb, contrasting, mixed, rgb
from tuxarena.scene.text_rendering import render_text

HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
SHAPES = (
    ((0, -1), (1, 0), (0, 1), (-1, 0)),
    ((-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)),
    ((-1, -0.7), (1, -0.7), (0.45, 0.85), (-0.45, 0.85)),
    ((0, -1), (0.95, -0.25), (0.6, 0.9), (-0.6, 0.9), (-0.95, -0.25)),
    ((-0.5, -0.85), (0.5, -0.85), (1, 0), (0.5, 0.85), (-0.5, 0.85), (-1, 0)),
)
LARGE_SIDE = 96
LEAST_LETTERED_SIDE = 14


class Badge(NamedTuple):
    colour: Rgb
    letter: str
    shape: int
    """An index into SHAPES."""

    @property
    def ink(self) -> Rgb:
        """The colour, light enough to read on a dark ground."""
        return mixed(self.colour, theme.INK, 0.25)


@lru_cache(maxsize=64)
def colour_from(text: str) -> Rgb:
    """From a server's `#rrggbb`. Anything else is white."""
    return rgb(int(text[1:], 16)) if HEX_COLOUR.fullmatch(text) else theme.INK


def team_badges(teams: Sequence[TeamScore]) -> dict[str, Badge]:
    """By name. Teams go by their initials, or by number if two share one."""
    letters = [team.name[:1].upper() for team in teams]
    if len(set(letters)) < len(teams):
        letters = [str(number) for number in range(1, len(teams) + 1)]
    return {
        team.name: Badge(colour_from(team.colour), letters[at], at % len(SHAPES))
        for at, team in enumerate(teams)
    }


@lru_cache(maxsize=2)
def player_badges(scores: tuple[Score, ...], teams: tuple[TeamScore, ...]) -> dict[int, Badge]:
    """By id: the team's, or else their own. A player who was given no colour has none."""
    of_team = team_badges(teams)
    return {
        each.id: of_team.get(each.team or "")
        or Badge(colour_from(each.colour), each.name[:1].upper(), each.id % len(SHAPES))
        for each in scores
        if each.colour
    }


@lru_cache(maxsize=256)
def picture_of(badge: Badge, side: int) -> Surface:
    """Drawn large and scaled down, to smooth it. A small one has no room for the letter."""
    large, half = Surface((LARGE_SIDE, LARGE_SIDE), pygame.SRCALPHA), LARGE_SIDE / 2
    for colour, reach in ((theme.NIGHT, half), (badge.colour, 0.86 * half)):
        corners = [(half + x * reach, half + y * reach) for x, y in SHAPES[badge.shape]]
        pygame.draw.polygon(large, colour, corners)
    if side >= LEAST_LETTERED_SIDE:
        letter = render_text(badge.letter, LARGE_SIDE // 2, contrasting(badge.colour), False)
        large.blit(letter, letter.get_rect(center=(half, half + 2)))
    return pygame.transform.smoothscale(large, (side, side))
