"""tuxarena render"""

import re
from decimal import ROUND_DOWN, Context
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from tuxarena.cli.options import DataFolder, Mode, between, warn_of_unfit_mode
from tuxarena.cli.output import say, warn
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import load_level, locate
from tuxarena.text import quoted

LARGEST_PICTURE_SIDE = 16_384
SMALLEST_SCALE, LARGEST_SCALE = 0.001, 16
ALL = "all"
NAMES = re.compile(r"[A-Za-z, ]+")


class Command(TyperCommand):
    """Lets `--overlay` stand alone, which typer has no way to declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            f"--overlay={ALL}" if word == "--overlay" and not NAMES.fullmatch(following) else word
            for word, following in pairwise([*args, ""])
        ]
        try:
            return super().parse_args(ctx, filled)
        except typer.BadParameter:  # The word after it may have been the map.
            bare = [f"--overlay={ALL}" if word == "--overlay" else word for word in args]
            return super().parse_args(ctx, bare)


def _png_path(path: Path) -> Path:
    if path.suffix.lower() != ".png":
        raise typer.BadParameter("the picture is a PNG, so its name must end in .png")
    return path


def render(
    map: Annotated[str, typer.Argument(metavar="MAP", help="A map's path or name.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE.png", callback=_png_path, help="Where to write it."
        ),
    ],
    data: DataFolder = None,
    mode: Mode = None,
    scale: Annotated[
        float,
        typer.Option(
            metavar="FACTOR",
            callback=between(SMALLEST_SCALE, LARGEST_SCALE),
            help="The picture's scale. At 1, an XTux tile is 64 px.",
        ),
    ] = 1,
    overlay: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME]",
            help="Draw an XTux map's clips, events or entities. With no NAME, draw all three.",
        ),
    ] = None,
) -> None:
    """Draw a whole map as a PNG."""
    import io

    import pygame
    from msgspec.structs import replace

    from tuxarena.frontends.interface import frontend_of
    from tuxarena.scene.drawing import draw

    level = load_level(locate(map, data), mode)
    warn_of_unfit_mode(level.game, mode)
    frontend = frontend_of(level.game)
    overlays = _chosen_overlays(overlay or [], list(frontend.overlays), level.game)
    scene = frontend.overview(level)
    width, height = _picture_size(scene.camera.span, scale)
    for problem in level.warnings:
        warn(str(problem))
    marks = [thing for name in overlays for thing in frontend.overlays[name](level)]
    picture = draw(replace(scene, things=[*scene.things, *marks]), (width, height))
    png = io.BytesIO()
    pygame.image.save(picture, png, "picture.png")
    output.write_bytes(png.getbuffer())
    say(f"Drew {level.map} in {output}, {width} x {height} px.")


def _chosen_overlays(values: list[str], offered: list[str], game: str) -> list[str]:
    asked = [name.strip().lower() for names in values for name in names.split(",")]
    if offered and ALL in asked:
        return offered
    for name in asked:
        if name not in offered:
            remedy = f"choose from {', '.join(offered)}" if offered else f"{game} maps have none"
            raise typer.BadParameter(
                f"there is no overlay {quoted(name)}; {remedy}", param_hint="'--overlay'"
            )
    return asked


def _picture_size(span: tuple[float, float], scale: float) -> tuple[int, int]:
    width, height = (max(round(side * scale), 1) for side in span)
    if max(width, height) > LARGEST_PICTURE_SIDE:
        to_two_digits = Context(prec=2, rounding=ROUND_DOWN)
        fitting = to_two_digits.create_decimal_from_float(LARGEST_PICTURE_SIDE / max(span))
        raise TuxarenaError(
            f"the picture would be {width:,} x {height:,} px, over the limit of "
            f"{LARGEST_PICTURE_SIDE:,} px a side; --scale {fitting} fits"
        )
    return width, height
