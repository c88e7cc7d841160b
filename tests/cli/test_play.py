import pygame
import pytest

from tests.running import serving, tuxarena

pytestmark = pytest.mark.slow

NO_DISPLAY = {"SDL_VIDEODRIVER": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}


@pytest.mark.parametrize("mode", ["holywar", "tactics", "mice"])
def test_a_screenshot_of_a_private_game_needs_no_display(tmp_path, mode):
    run = tuxarena("play", "--mode", mode, "--screenshot", tmp_path / "a.png", env=NO_DISPLAY)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.size == (1280, 720)
    assert (
        len({tuple(picture.get_at((x, y))) for x in range(0, 1280, 9) for y in range(0, 720, 9)})
        > 50
    )


def test_a_room_with_a_password_admits_only_those_who_give_it(tmp_path):
    with serving("--password", "sesame") as server:
        wrong, right = (
            tuxarena("play", server.url, "--password", word, "--screenshot", tmp_path / word)
            for word in ("barley", "sesame")
        )
    assert (wrong.returncode, right.returncode) == (1, 0)
    assert "password" in wrong.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["sesame"]


@pytest.mark.parametrize(
    ("arguments", "env", "status", "reason"),
    [
        ([], NO_DISPLAY, 1, "--terminal"),
        (["--terminal"], {}, 1, "needs a real terminal"),
        (["--map", "courtyrd"], {}, 1, "error: there is no map called 'courtyrd'; did you mean"),
        (["localhost", "--map", "courtyard"], {}, 2, "leave out the URL"),
        (["--name", "x" * 25], {}, 1, "over 24 characters"),
    ],
)
def test_what_stands_in_the_way_is_said_plainly(arguments, env, status, reason):
    run = tuxarena("play", *arguments, env=env)
    assert run.returncode == status
    assert reason in run.stderr
    assert "Traceback" not in run.stderr
