import subprocess
import sys

import pytest

from tuxarena.app.settings import UserSettings
from tuxarena.errors import TuxarenaError

WRITTEN = '# mine\nname = "Zoë"  # me\n\n[keys.xtux]\nfire = "Space"\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_a_change_starts_a_versioned_file_and_is_read_back():
    UserSettings().change(name="Zoë", schemes={})
    assert UserSettings().name == "Zoë"
    assert "version = 1" in UserSettings().path.read_text()


@pytest.mark.parametrize(
    "content",
    [WRITTEN.encode(), WRITTEN.encode("utf-8-sig"), WRITTEN.replace("\n", "\r\n").encode()],
)
def test_a_file_is_read_as_editors_save_it(file, content):
    file.write_bytes(content)
    settings = UserSettings(file)
    assert (settings.name, settings.bindings("xtux")) == ("Zoë", {"fire": ["space"]})


def test_a_change_keeps_comments_and_later_edits_but_not_flags(file):
    settings = UserSettings(file)
    settings.override(name="Guest", character=None)
    file.write_text(WRITTEN)
    settings.change(muted=True)
    assert set(WRITTEN.splitlines()) < set(file.read_text().splitlines())
    assert (UserSettings(file).name, UserSettings(file).volume, settings.name) == (
        "Zoë",
        0,
        "Guest",
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("name = Zoe", "not valid TOML.* line 1"),
        ("volume = 101", "volume: .* <= 100"),
        ("volum = 1", "did you mean 'volume'"),
        ("version = 2\nvolume = 'loud'", "needs a newer tuxarena"),
        ("[keys.xtux]\nfier = 'f'", "did you mean 'fire'"),
        ("[keys.common]\nchat = 'retrun key'", "no key 'retrun key'"),
        ("[keys.xtux]\nfire = 'f'\nup = ['F', 'w']", "gives 'f' to 2 actions"),
        ("[keys.chess]", "choose from common"),
        ("[schemes]\nxtux = '?'", "no xtux scheme"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(file, content, reason):
    file.write_text(content)
    with pytest.raises(TuxarenaError, match=f"settings.toml:\\d+: error: .*{reason}"):
        UserSettings(file)


def test_a_file_that_was_broken_meanwhile_is_not_overwritten(file):
    settings = UserSettings(file)
    file.write_text("name = ")
    with pytest.raises(TuxarenaError):
        settings.change(muted=True)
    assert (file.read_text(), settings.volume) == ("name = ", 0)


@pytest.mark.parametrize("typed", ['" "', '"SPACE"', '["space "]'])
def test_a_key_is_named_as_people_type_it(file, typed):
    file.write_text(f"[keys.xtux]\nfire = {typed}")
    assert UserSettings(file).bindings("xtux") == {"fire": ["space"]}


def test_a_change_of_scheme_keeps_the_comments_of_its_table(file):
    file.write_text('[schemes]\n# for the laptop\nxtux = "normal"\n')
    UserSettings(file).change(schemes={"xtux": "classic"})
    assert file.read_text() == '[schemes]\n# for the laptop\nxtux = "classic"\n'


@pytest.mark.parametrize("typed", ["next-player", "Next_Player", '"next player"'])
def test_an_action_is_named_as_people_type_it(file, typed):
    file.write_text(f"[keys.spectator]\n{typed} = 'p'")
    assert UserSettings(file).bindings("spectator") == {"next player": ["p"]}


def test_a_change_that_could_not_be_saved_is_saved_at_exit(file):
    script = f"""
import os, pathlib, unittest.mock, contextlib
from {UserSettings.__module__} import UserSettings
with unittest.mock.patch("os.fsync", side_effect=OSError), contextlib.suppress(Exception):
    UserSettings(pathlib.Path({str(file)!r})).change(volume=5)
assert not os.path.exists({str(file)!r})
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert UserSettings(file).chosen.volume == 5


def test_a_file_that_a_newer_release_wrote_meanwhile_is_not_changed(file):
    settings = UserSettings(file)
    file.write_text("version = 2\n")
    with pytest.raises(TuxarenaError, match="newer"):
        settings.change(muted=True)
    assert file.read_text() == "version = 2\n"
