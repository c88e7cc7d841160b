import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Surface

from tuxarena.scene import Box, Camera, Choice, Label, Scene
from tuxarena.scene.drawing import Renderer, draw
from tuxarena.scene.layout import columns_of, shorten, wrap
from tuxarena.scene.surface_cache import Cutout, SurfaceCache
from tuxarena.scene.things import (
    Circle,
    Darkness,
    Polygon,
    Polyline,
    Rectangle,
    Sprite,
    StaticLayer,
    Text,
)

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
WORLD = Box(0, 0, 100, 100)


def red_then_blue():
    image = Surface((20, 10))
    image.fill(RED)
    image.fill(BLUE, (10, 0, 10, 10))
    return image


def colour_at(point, *things):
    return draw(Scene(Camera.on(WORLD), things), (100, 100)).get_at(point)[:3]


def test_a_camera_shows_at_least_its_span_or_else_at_most():
    assert Camera((0, 0), (10, 10)).viewport((200, 100)).world == (-10, -5, 20, 10)
    assert Camera((0, 0), (10, 10), crop=True).viewport((200, 100)).world == (-5, -2.5, 10, 5)


def test_a_camera_stops_at_the_edges_and_centres_a_small_world():
    camera = Camera((0, 0), (20, 20), bounds=Box(0, 0, 100, 10))
    assert camera.viewport((20, 20)).world == (0, -5, 20, 20)


@pytest.mark.parametrize(
    ("pose", "at_top_left"),
    [
        ({}, RED),
        ({"flip": True}, BLUE),
        ({"degrees": -90}, BLUE),
        ({"cell": (10, 0, 10, 10)}, BLUE),
    ],
)
def test_a_sprite_is_cut_flipped_and_turned(pose, at_top_left):
    colour = colour_at((20, 20), Sprite(red_then_blue(), WORLD, **pose))
    assert colour == pytest.approx(at_top_left, abs=4)


@pytest.mark.parametrize(
    "veil",
    [
        Sprite(red_then_blue(), WORLD, alpha=128),
        Rectangle(WORLD, (*RED, 128)),
        Circle((20, 20), 10, (*RED, 128)),
        Polygon([(0, 0), (90, 0), (0, 90)], (*RED, 128)),
        Polyline([(0, 20), (50, 20)], (*RED, 128), 6),
    ],
)
def test_what_is_translucent_blends(veil):
    assert colour_at((20, 20), Rectangle(WORLD, BLUE), veil) == pytest.approx((128, 0, 127), abs=4)


def test_night_hides_all_but_what_is_near_a_light():
    things = Rectangle(WORLD, WHITE), Darkness([(20, 20)], 15)
    assert (colour_at((20, 20), *things), colour_at((60, 60), *things)) == (WHITE, (0, 0, 0))


@pytest.mark.parametrize("byte_order", ["RGBA", "BGRA", "ARGB"])
def test_scaling_leaves_no_dark_fringe(byte_order):
    dot = pygame.image.frombuffer(bytearray(8 * 8 * 4), (8, 8), byte_order)
    dot.fill(WHITE, (2, 2, 3, 3))
    picture = draw(Scene(Camera.on(WORLD), [Sprite(dot, WORLD)], WHITE), (21, 21))
    assert min(pygame.image.tobytes(picture, "RGB")) > 245


@given(st.integers(30, 300), st.floats(20, 80))
def test_tiles_leave_no_seam_at_any_scale(side, centre):
    tile = Surface((7, 7))
    tile.fill(WHITE)
    tiles = [Sprite(tile, Box(x * 10, y * 10, 10, 10)) for x in range(10) for y in range(10)]
    picture = Surface((side, side))
    Renderer(64).draw(
        Scene(Camera((centre, centre), (33, 33)), [StaticLayer(lambda box: tiles)]), picture
    )
    assert min(pygame.image.tobytes(picture, "RGB")) > 245


def test_a_still_is_drawn_once_and_looks_as_its_things_do():
    asked, things = (
        [],
        [Sprite(red_then_blue(), Box(5, 5, 80, 40)), Rectangle(Box(9, 60, 70, 9), RED)],
    )
    scene = Scene(Camera.on(WORLD), [StaticLayer(lambda box: asked.append(box) or things)])
    renderer, picture = Renderer(64), Surface((100, 100))
    renderer.draw(scene, picture)
    renderer.draw(scene, picture)
    assert len(asked) == 4
    direct = draw(Scene(scene.camera, things), (100, 100))
    assert pygame.image.tobytes(picture, "RGB") == pygame.image.tobytes(direct, "RGB")


@given(st.text(st.characters(), max_size=20))
def test_any_text_can_be_drawn_without_spoiling_the_rest(text):
    assert colour_at((0, 99), Rectangle(WORLD, BLUE), Text(text, (50, 10), outlined=True)) == BLUE


def test_the_stock_drops_what_was_used_longest_ago():
    cache, made = SurfaceCache(25_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or Cutout(Surface((100, 100))))
    assert made == list("abcb")


def test_text_is_wrapped_between_words_and_shortened_at_either_end():
    assert wrap("one two three abcdefghij", 7, len) == ["one two", "three", "abcdefg", "hij"]
    assert shorten("abcdef", 4, len) == "abc…"
    assert shorten("abcdef", 4, len, keep_end=True) == "…def"


def test_long_lists_scroll_to_the_selection_or_run_on_in_columns():
    choices = [Choice(str(number), "", selected=number == 6) for number in range(10)]
    assert columns_of(choices, lambda _: 1, 4) == [choices[4:8]]
    labels = [Label(str(number)) for number in range(7)]
    assert columns_of(labels, lambda _: 1, 6, most_columns=2) == [labels[:4], labels[4:]]


def test_the_background_shows_through_the_first_still_even_when_it_changes():
    still = StaticLayer(lambda box: [Rectangle(Box(0, 0, 10, 20), (0, 0, 255))])
    renderer, picture = Renderer(8), pygame.Surface((20, 20))
    for background in ((255, 0, 0), (0, 255, 0)):
        renderer.draw(Scene(Camera.on(Box(0, 0, 20, 20)), [still], background), picture)
        assert [picture.get_at((x, 5))[:3] for x in (9, 10, 19)] == [(0, 0, 255), *[background] * 2]
