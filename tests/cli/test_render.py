import re

import pygame
import pytest

from tests.frontends.xtux.rig import level_of
from tests.running import tuxarena_here
from tuxarena.catalog import GAMES
from tuxarena.formats.levels import format_of


@pytest.fixture
def render(tmp_path):
    def render(*arguments):
        result = tuxarena_here("render", *arguments, "-o", tmp_path / "out.png")
        assert result.returncode == 0, result.stderr
        return pygame.image.load(tmp_path / "out.png")

    return render


@pytest.fixture
def room(tmp_path):
    level_of(
        tmp_path,
        ["#####", "#...#", "#...#", "#####"],
        event={(1, 1): "m"},
        eventmeta=["MESSAGE m y y n y Hello"],
        entity=["SPAWN 70 128 0 0", "$MITE 196 70 0 0"],
    )
    return tmp_path / "test.map"


def differing_cells(one, other):
    """Those whose middles differ."""

    def middle(picture, x, y):
        return pygame.image.tobytes(picture.subsurface(64 * x + 22, 64 * y + 22, 20, 20), "RGB")

    cells = ((x, y) for y in range(4) for x in range(5))
    return {cell for cell in cells if middle(one, *cell) != middle(other, *cell)}


def test_a_tile_is_64_px_unless_scaled(render, room):
    assert render(room).size == (320, 256)
    assert render(room, "--scale", 0.25).size == (80, 64)


def test_the_mode_decides_who_is_there(render, room):
    assert differing_cells(render(room), render(room, "--mode", "holywar")) == {(3, 1)}


def test_each_overlay_marks_its_own_cells(render, room):
    plain = render(room)
    walls = {(x, y) for x in range(5) for y in range(4) if x in (0, 4) or y in (0, 3)}
    assert differing_cells(plain, render(room, "--overlay", "clips")) == walls
    assert differing_cells(plain, render(room, "--overlay", "events")) == {(1, 1)}
    marked = differing_cells(plain, render(room, "--overlay", "Events, entities"))
    assert marked == {(1, 1), (1, 2), (3, 1)}


def test_an_overlay_with_no_name_is_all_of_them(render, room):
    named = pygame.image.tobytes(render(room, "--overlay", "clips,events,entities"), "RGB")
    for arguments in (room, "--overlay"), ("--overlay", room):
        assert pygame.image.tobytes(render(*arguments), "RGB") == named


def test_a_maps_name_after_the_flag_is_not_taken_for_an_overlays(render):
    before, after = ("--overlay", "geode"), ("geode", "--overlay")
    one, other = (render(*each, "--scale", 0.1) for each in (before, after))
    assert pygame.image.tobytes(one, "RGB") == pygame.image.tobytes(other, "RGB")


def test_marks_and_links_are_drawn(render, tmp_path):
    teleport = {"event": {(0, 1): "t"}, "eventmeta": ["TELEPORT t 2 1 0 0"]}
    level_of(tmp_path, ["....."] * 4, entity=["SPAWN 0 192 0 0", "HILL 236 192 0 0"], **teleport)
    map = tmp_path / "test.map"
    assert differing_cells(render(map), render(map, "--overlay")) >= {(1, 1), (2, 1), (4, 3)}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_drawn(render, game):
    picture = render(next(iter(format_of(game).default_maps.values())), "--scale", 0.25)
    assert len(set(pygame.image.tobytes(picture, "RGB"))) > 50


def test_too_large_a_picture_is_refused_with_a_scale_that_fits(render, tmp_path):
    level_of(tmp_path, ["." * 300] * 2, entity=["SPAWN 0 0 0 0"])
    refusal = tuxarena_here("render", tmp_path / "test.map", "-o", tmp_path / "out.png")
    assert refusal.returncode == 1
    assert not (tmp_path / "out.png").exists()
    scale = re.search(r"19,200 x 128 px.*--scale (\S+) fits", refusal.stderr)[1]
    assert 16_000 < render(tmp_path / "test.map", "--scale", scale).width <= 16_384


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-o", "out.png", "--scale", "nan"], 2, "give a number from"),
        (["-o", "test.map"], 2, "must end in .png"),
        (["-o", "out.png", "--overlay", "clip"], 2, "choose from clips, events, entities"),
        (["-o", "nowhere/out.png"], 1, "nowhere/out.png: No such file"),
    ],
)
def test_a_mistake_is_named(room, arguments, status, words):
    result = tuxarena_here("render", room, *arguments, cwd=room.parent)
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr
