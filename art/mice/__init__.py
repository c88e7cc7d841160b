"""The pictures of the mice game: flat shapes with dark outlines."""

from pathlib import Path

import pygame

from art.mice import backdrops, decorations, grounds, mice, objects


def draw(data: Path) -> None:
    folder = data / "mice" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    for module in (mice, objects, decorations, grounds, backdrops):
        for name, picture in module.pictures():
            pygame.image.save(picture, folder / f"{name}.png")
