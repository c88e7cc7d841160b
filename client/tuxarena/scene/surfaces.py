"""One picture made from another: converted, scaled, faded or trimmed."""

import pygame
from pygame import Surface

from tuxarena.scene.geometry import Size
from tuxarena.scene.surface_cache import Cutout

USUAL_MASKS = Surface((0, 0), pygame.SRCALPHA).get_masks()


def with_alpha(image: Surface) -> Surface:
    """The same picture in pygame's usual 32 bits, with any colour key as transparency."""
    if image.get_masks() == USUAL_MASKS:
        return image
    copy = Surface(image.size, pygame.SRCALPHA)
    copy.blit(image)
    return copy


def faded(picture: Surface, alpha: int) -> Surface:
    if alpha < 255:
        picture = picture.copy()
        picture.set_alpha(alpha)
    return picture


def resized(image: Surface, size: Size) -> Surface:
    """Smoothly, and with no dark fringe where the image is transparent."""
    image = with_alpha(image)
    if size == image.size:
        return image
    opaque = _is_opaque(image)
    if not opaque:
        image = _bled(image)
    # Whole steps first keep the edges of pixel art sharp.
    steps = min(size[0] // image.width, size[1] // image.height)
    if steps > 1:
        image = pygame.transform.scale_by(image, steps)
    scaled = pygame.transform.smoothscale(image, size)
    if opaque:
        # Rounding leaves a scaled image a shade short of opaque.
        scaled.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MAX)
    return scaled


def trimmed(picture: Surface) -> Cutout:
    """Without clear margins, and without alpha if it needs none: blending is what takes time."""
    used = picture.get_bounding_rect()
    picture = picture.subsurface(used)
    if not _is_opaque(picture):
        return Cutout(picture.copy(), *used.topleft)
    opaque = Surface(used.size, depth=32)
    opaque.blit(picture)
    return Cutout(opaque, *used.topleft)


def _bled(image: Surface) -> Surface:
    """Scaling mixes in the colour of clear pixels, so give them that of their neighbours."""
    bled = Surface(image.size, pygame.SRCALPHA)
    bled.fill(pygame.transform.average_color(image, consider_alpha=True)[:3])
    bled.fblits([(image, step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    bled.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.mask.from_surface(image, 0).to_surface(bled, setsurface=image, unsetcolor=None)


def _is_opaque(picture: Surface) -> bool:
    return pygame.mask.from_surface(picture, 254).count() == picture.width * picture.height
