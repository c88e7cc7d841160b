import pytest

from tuxarena.app.menus.start import JoinPage, StartPage
from tuxarena.app.settings import UserSettings
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import default_map, load_level, locate
from tuxarena.frontends.forms import Button, RemoteGame
from tuxarena.window.display import Offscreen


def press(page, text):
    buttons = (field for field in page.fields() if isinstance(field, Button))
    return next(button for button in buttons if button.text == text).act()


def test_a_server_can_be_joined_when_the_settings_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    settings = UserSettings(tmp_path / "file" / "settings.toml")
    with pytest.raises(TuxarenaError, match="cannot write"):
        settings.change()
    assert press(JoinPage(settings), "Join any room") == RemoteGame("ws://localhost:8390/")


def test_the_menu_keeps_to_the_bundled_maps_whatever_lies_in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for mode in (None, "HOLYWAR"):
        (tmp_path / default_map(mode)).write_text("half a map")
    game = press(press(StartPage(UserSettings(), Offscreen()), "Deathmatch"), "Start")
    (map,) = (each.removeprefix("--map=") for each in game.options if each.startswith("--map="))
    assert load_level(locate(map), "HOLYWAR").content.map.title == "The Courtyard"
