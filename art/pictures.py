"""Pictures as arrays: rows, columns, then red, green, blue and opacity, each from 0 to 255."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from art.indexing import indices, palette_for
from art.palette import Colour, Floats

Picture = Floats
Named = Iterable[tuple[str, Picture]]


def wash(colour: Colour, cover: Floats) -> Picture:
    """One colour, as opaque at each pixel as `cover` says, from 0 to 1."""
    picture = np.empty((*cover.shape, 4), dtype=np.float32)
    picture[..., :3], picture[..., 3] = colour, 255 * cover.clip(0, 1)
    return picture


def stack(bottom: Picture, *layers: Picture) -> Picture:
    """The layers painted over the bottom one, in order."""
    result = _premultiplied(bottom)
    for layer in layers:
        result = _premultiplied(layer) + result * (1 - layer[..., 3:] / 255)
    return _straight(result)


def shrink(picture: Picture, factor: int) -> Picture:
    """Each square of `factor` pixels a side averaged into one."""
    fine = _premultiplied(picture)
    total = sum(fine[y::factor, x::factor] for y in range(factor) for x in range(factor))
    return _straight(np.asarray(total, dtype=np.float32) / factor**2)


def blur(cover: Floats, passes: int) -> Floats:
    """Softened by about a pixel for each pass."""
    for _ in range(passes):
        edged = np.pad(cover, 1)
        rows = edged[:-2] + edged[1:-1] + edged[2:]
        cover = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
    return cover


def sheet(rows: Iterable[Sequence[Picture]]) -> Picture:
    """Cells of one size joined into a sprite sheet."""
    return np.vstack([np.hstack(row) for row in rows])


def save(folder: Path, pictures: Named, *, indexed: bool = False) -> None:
    """Write each picture as NAME.png. A palette suits figures, and flattens a faint texture."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures:
        pixels = picture.clip(0, 255).round().astype(np.uint8)
        pixels[pixels[..., 3] == 0] = 0
        if indexed:
            palette = palette_for(row := pixels.reshape(-1, 4))
            image = Image.fromarray(indices(row, palette).reshape(pixels.shape[:2]))
            image.putpalette(palette.tobytes(), "RGBA")
        else:
            image = Image.fromarray(pixels[..., :3] if pixels[..., 3].min() == 255 else pixels)
        image.save(folder / f"{name}.png", optimize=True)


def _premultiplied(picture: Picture) -> Floats:
    result = picture.copy()
    result[..., :3] *= picture[..., 3:] / 255
    return result


def _straight(premultiplied: Floats) -> Picture:
    result = premultiplied.copy()
    result[..., :3] *= 255 / np.maximum(premultiplied[..., 3:], 1e-3)
    return result
