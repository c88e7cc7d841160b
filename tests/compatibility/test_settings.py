"""A player's settings and keys from each release open whole in every later one."""

import shutil
from pathlib import Path

import pytest

from tuxarena.app.settings import UserSettings
from tuxarena.link.address import Address
from tuxarena.link.keyring import Keyring

HERE = Path(__file__).parent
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
    "release-0.1": {
        "common": {"chat": ["y"]},
        "spectator": {"next player": ["pagedown"]},
        "xtux": {"fire": ["space", "mouse-right", "pad-x"], "give-up": []},
        "tactics": {"end turn": ["f9"]},
        "mice": {"jump": ["k", "pad-y"]},
    },
    "release-0.2": {"common": {"team-chat": ["u", "pad-x"]}, "xtux": {"give-up": []}},
}


@pytest.mark.parametrize("release", BINDINGS)
def test_every_setting_and_key_is_read(release):
    settings = UserSettings(HERE / release / "settings.toml")
    assert {name: getattr(settings.chosen, name) for name in CHOICES} == CHOICES
    assert {table: settings.bindings(table) for table in BINDINGS[release]} == BINDINGS[release]


@pytest.mark.parametrize("release", BINDINGS)
def test_a_change_leaves_the_rest_as_it_was(release, tmp_path):
    file = Path(shutil.copy(HERE / release / "settings.toml", tmp_path))
    before = file.read_bytes()
    UserSettings(file).change(volume=90)
    assert file.read_bytes() == before.replace(b"volume = 40", b"volume = 90")


def test_the_keys_from_servers_are_all_there_after_another_is_added(tmp_path):
    file = Path(shutil.copy(HERE / "release-0.2" / "keys.json", tmp_path))
    Keyring(file).keep(Address.parse("localhost"), "new")
    for server, slot, key in (
        ("example.org:8391/hall", "", "ann"),
        ("example.org:8391", "bot Floe", "floe"),
        ("[2001:db8::1]", "", "cy"),
    ):
        assert Keyring(file).key_for(Address.parse(server), slot) == key.ljust(43, "-")
