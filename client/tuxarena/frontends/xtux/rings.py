"""The rings that players stand in, which tell apart those of the same character."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import pygame
from pygame import Surface

from tuxarena.scene import Box, Colour, theme
from tuxarena.scene.badges import Badge
from tuxarena.scene.things import Sprite
from tuxarena.views.xtux.entities import Entity

RING_SIZE, RING_RISE_PX = (66, 34), 6
FILL_ALPHA = 130


def rings(
    bodies: Iterable[Entity], me: int | None, badges: Mapping[int, Badge]
) -> Iterator[Sprite]:
    """Each is of its player's colour, and one's own has a gold rim."""
    for body in bodies:
        badge = badges.get(body.id)
        if body.alive and (badge or body.id == me):
            colour = badge.colour if badge else theme.GOLD
            feet = (body.centre[0], body.y + body.kind.height - RING_RISE_PX)
            yield Sprite(_ring(colour, own=body.id == me), Box.around(feet, *RING_SIZE))


@lru_cache(maxsize=64)
def _ring(colour: Colour, *, own: bool) -> Surface:
    """Drawn large, so that it is smooth when scaled down."""
    ring = Surface([4 * side for side in RING_SIZE], pygame.SRCALPHA)
    whole = ring.get_rect()
    pygame.draw.ellipse(ring, theme.NIGHT, whole)
    pygame.draw.ellipse(ring, theme.GOLD if own else colour, whole.inflate(-8, -8))
    pygame.draw.ellipse(ring, colour, whole.inflate(-30, -30))
    pygame.draw.ellipse(ring, (*colour[:3], FILL_ALPHA), whole.inflate(-48, -48))
    return ring
