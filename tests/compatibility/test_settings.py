"""A settings file of the first release must open whole in every later one."""

import shutil
from pathlib import Path

import pytest

from tuxarena.app.settings import UserSettings

RELEASED = Path(__file__).parent / "release-0.1" / "settings.toml"
CHOICES = {
    "name": "Zoë",
    "character": "PUFFIN",
    "server": "example.org:8391/hall",
    "volume": 40,
    "muted": True,
    "minimap": False,
    "fullscreen": True,
    "thrifty": True,
    "schemes": {"xtux": "classic"},
}
BINDINGS = {
    "common": {"chat": ["y"]},
    "spectator": {"next player": ["pagedown"]},
    "xtux": {"fire": ["space", "mouse-right", "pad-x"], "give-up": []},
    "tactics": {"end turn": ["f9"]},
    "mice": {"jump": ["k", "pad-y"]},
}


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path))


def test_every_setting_and_key_is_read(file):
    settings = UserSettings(file)
    assert {name: getattr(settings.chosen, name) for name in CHOICES} == CHOICES
    assert {table: settings.bindings(table) for table in BINDINGS} == BINDINGS


def test_a_change_leaves_the_rest_as_it_was(file):
    UserSettings(file).change(volume=90)
    assert file.read_bytes() == RELEASED.read_bytes().replace(b"volume = 40", b"volume = 90")
