from importlib.resources import files

import pygame
import pytest

from tuxarena.scene import typefaces
from tuxarena.scene.text_rendering import render_text, width_of

WHITE = (255, 255, 255)
WITH_VIETNAMESE = files("pygame") / "tests/fixtures/fonts/PlayfairDisplaySemibold.ttf"


@pytest.fixture
def install(monkeypatch):
    def forget():
        for remembering in (typefaces.typeface_of, render_text, width_of):
            remembering.cache_clear()

    def install(font):
        monkeypatch.setattr(pygame.font, "match_font", lambda name, bold: font and str(font))
        forget()

    yield install
    forget()


def pixels(text):
    return pygame.image.tobytes(render_text(text, 20, WHITE), "RGBA")


def test_a_letter_that_the_usual_typeface_lacks_is_set_in_one_of_the_systems(install):
    install(None)
    usual = pixels("Viet")
    assert pixels("Việt") == pixels("Viơt")
    install(WITH_VIETNAMESE)
    assert pixels("Việt") != pixels("Viơt")
    assert pixels("Viet") == usual
    height = render_text("Viet", 20, WHITE).height
    assert render_text("Việt", 20, WHITE).size == (width_of("Việt", 20), height)


def test_a_broken_font_is_passed_over(install, tmp_path):
    (tmp_path / "broken.ttf").write_text("no font")
    install(tmp_path / "broken.ttf")
    assert pixels("ệ") == pixels("ơ")


def test_an_accent_may_follow_its_letter_or_stand_alone(install):
    install(WITH_VIETNAMESE)
    assert pixels("Zoe\u0308") == pixels("Zoë")
    assert any(pixels("x\u0323\u200d"))
