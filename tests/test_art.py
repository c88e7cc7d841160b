"""The program that draws the bundled pictures."""

import numpy as np
import pygame
import pytest
from PIL import Image

from art.camera import Camera
from art.indexing import indices
from art.models import Finish, ball, box, drum, group
from art.palette import BLUE, RED
from art.pictures import save
from art.xtux import events, flags, props, tiles
from tests.running import ROOT
from tuxarena.scene.images import read_image


def pixels(file):
    """Premultiplied, so that the colour of a nearly clear pixel counts for little."""
    image = read_image(file).require()
    values = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8).reshape(-1, 4)
    return values * (values[:, 3:] / 255)


@pytest.mark.parametrize(
    ("part", "folder"), [(tiles, "tiles"), (props, "tiles"), (events, "events")]
)
def test_the_bundled_pictures_are_the_ones_that_the_program_draws(part, folder, tmp_path):
    save(tmp_path, part.pictures())
    drawn = sorted(tmp_path.iterdir())
    assert drawn
    for file in drawn:
        bundled = ROOT / "data" / "images" / folder / file.name
        # Processors round differently, which can move a sample across an edge.
        assert np.abs(pixels(file) - pixels(bundled)).mean() < 0.25, file.name


def test_the_bundled_flags_are_what_the_program_draws_in_their_palette(tmp_path):
    save(tmp_path, flags.pictures())
    for name in ("red_flag.png", "blue_flag.png"):
        drawn = np.array(Image.open(tmp_path / name)).reshape(-1, 4)
        bundled = Image.open(ROOT / "data" / "images" / "items" / name).convert("RGBA")
        stored = np.array(bundled).reshape(-1, 4)
        palette = np.unique(stored, axis=0)
        assert np.abs(palette[indices(drawn, palette)] - stored.astype(int)).mean() < 0.25


def test_a_palette_keeps_a_figure_and_its_shadow_as_a_client_reads_them(tmp_path):
    figure = Camera(64, 64, ground=48).shoot(
        group(ball(RED, (0, 0, 14), 14), ball(BLUE, (9, -9, 24), 8))
    )
    save(tmp_path, [("whole", figure)])
    save(tmp_path, [("indexed", figure)], indexed=True)
    files = tmp_path / "whole.png", tmp_path / "indexed.png"
    whole, indexed = map(pixels, files)
    shows = whole[:, 3] > 0
    assert np.sqrt(((whole - indexed)[shows] ** 2).mean()) < 4
    assert not indexed[~shows].any()
    assert files[1].stat().st_size < files[0].stat().st_size / 2


def test_the_rows_of_a_sheet_turn_clockwise_from_facing_up():
    nose = ball(RED, (0, 12, 0), 2)
    rows = np.split(Camera(40, 40, ground=20, grounded=False).turntable([nose], 4), 4)
    offsets = [np.argwhere(row[..., 3]).mean(axis=0)[::-1] - 19.5 for row in rows]
    assert np.sign(np.round(offsets)).tolist() == [[0, -1], [1, 0], [0, 1], [-1, 0]]


@pytest.mark.parametrize(
    "solid", [ball(RED, (0, 0, 0), 8), box(RED, (0, 0, 0), (8, 8, 8)), drum(RED, -8, 8, 8, 0.5)]
)
def test_a_solid_hides_what_is_behind_it_and_a_cut_out_leaves_a_hole(solid):
    camera = Camera(40, 40, ground=20, grounded=False)
    backdrop = box(BLUE, (0, 16, -10), (18, 1, 18))
    red, _, blue, opacity = camera.shoot(group(solid, backdrop))[20, 20]
    assert red > blue
    assert opacity == pytest.approx(255)
    assert camera.shoot(group(solid.finished(Finish.CUT_OUT), backdrop))[20, 20, 3] == 0
