"""The config file."""

import re

import pytest

from tests.running import ROOT
from tuxarena.errors import TuxarenaError
from tuxarena.formats.problems import DataError
from tuxarena.host.admin.messages import USAGE
from tuxarena.host.config.file import read_config
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import make_specs

EXAMPLE = ROOT / "examples" / "server.toml"


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "server.toml").write_bytes(text.encode())
        return read_config(tmp_path / "server.toml")

    return read_text


def test_every_room_of_the_example_can_open():
    specs = make_specs(read_config(EXAMPLE), Timings())
    assert [spec.level.game for spec in specs.values()] == ["xtux", "xtux", "xtux", "tactics"]
    assert specs["arena"].room_names == ["arena", "arena.2", "arena.3", "arena.4"]


def test_the_lines_that_the_example_comments_out_are_valid(read):
    config = read(re.sub(r"(?m)^# (?=\w+ = |\[)", "", EXAMPLE.read_text()))
    assert (config.record_limit_mib, config.rooms["mice"].mode) == (2048, "MICE")


def test_the_manual_names_every_key_and_admin_command():
    manual = "".join((ROOT / f"docs/{p}.md").read_text() for p in ("server", "administration"))
    names = (*Config.__struct_fields__, *RoomConfig.__struct_fields__, *USAGE)
    assert [name for name in names if not re.search(rf"`\[?{name}\b", manual)] == []


def test_paths_count_from_the_files_folder_and_windows_may_have_saved_it(read, maps):
    config = read('\ufeffrecord = "tapes"\r\n[rooms.a]\r\nmaps = ["maps/yard.map", "geode"]\r\n')
    assert config.record == str(maps / "tapes")
    assert config.rooms["a"].maps == (str(maps / "maps" / "yard.map"), "geode")


@pytest.mark.parametrize("spec", ["{}my bot.py", "Rex={}bots/rex.py:Rex"])
def test_a_bots_file_counts_from_there_too(read, tmp_path, spec):
    config = read(f'[rooms.a]\nbot = "{spec.format("")}"')
    assert config.rooms["a"].bot == spec.format(f"{tmp_path}/")


def test_a_tilde_is_the_home_folder_if_there_is_one(read, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/group/ann")
    config = read('data = "~/maps"\nrecord = "~no such user"')
    assert (config.data, config.record) == ("/group/ann/maps", str(tmp_path / "~no such user"))


async def test_a_limit_on_recordings_needs_recordings(host):
    with pytest.raises(TuxarenaError, match="needs a folder"):
        await host(record_limit_mib=1)


@pytest.mark.parametrize(("mode", "warnings"), [("holywar", 1), ("tactics", 0), (None, 0)])
def test_a_mode_that_the_maps_game_lacks_gets_a_warning(caplog, mode, warnings):
    make_specs(Config(rooms={"a": RoomConfig(maps=("skirmish",), mode=mode)}), Timings())
    assert caplog.text.count("tactics has no mode but TACTICS") == warnings


def test_one_map_needs_no_list(read):
    assert read('[rooms.a]\nmaps = "geode"').rooms["a"].maps == ("geode",)


@pytest.mark.parametrize(
    ("text", "line", "complaint"),
    [
        ("\nprot = 1", 2, "no key 'prot' here; did you mean 'port'"),
        ('port = "80"', 1, "port: Expected `int`, got `str`; write a number, with no quotes"),
        ('[rooms.a]\ntime_limit = "10 min"', 2, "with no quotes and no unit"),
        ('watch = "yes"', 1, "write true or false"),
        ("[rooms.a]\npassword = 1234", 2, 'put it in "quotes"'),
        ('[rooms.a]\nbot = "exec:bin\\bot.exe"', 2, "in 'single quotes'"),
        ("port = 70000", 1, "<= 65535"),
        ("bots = 1", 1, "below a [rooms.NAME] line"),
        ("[rooms.a]\nport = 1", 2, "at the top"),
        ("[rooms.a]\nbots = 1\n[rooms.b]\nbots = -1", 4, "bots: Expected `int` >= 0"),
        ('[rooms.a]\nmode = "tag"', 2, "no mode 'tag'"),
        ("[rooms.a]\ntime_limit = nan", 2, "time_limit"),
        ('\n[rooms."my room"]', 2, "cannot be a room's name"),
        ('[[rooms]]\nname = "a"', 1, "declare each room as [rooms.NAME]"),
        ('trusted_proxies = ["nginx"]', 1, "'nginx' is not an IP address"),
        ('public_url = "example.org"', 1, "such as wss://"),
        ('public_url = "wss://example.org/game"', 1, "with no path"),
        ('data = "C:\\Users\\me"', 1, "in 'single quotes'"),
        ('data = "C:\\temp"', 1, "in 'single quotes'"),
        ("[rooms.a]\nmode = HOLYWAR", 2, 'put text in plain "quotes"'),
        ("[rooms.a]\nmaps = [\u201cgeode\u201d]", 2, 'put text in plain "quotes"'),
        ("port =\u00a080", 1, "a space that is not a plain one"),
        ("watch = True", 1, "true or false, in small letters"),
        ("[rooms.a]\nbots = 1\nmaps = [", 3, "not valid TOML"),
        ("\n\nhost = 127.0.0.1", 3, "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, line, complaint):
    with pytest.raises(DataError) as caught:
        read(text)
    [problem] = caught.value.problems
    assert problem.line == line
    assert complaint in problem.message


def test_all_mistakes_are_named_at_once_and_no_secret_is_quoted(read):
    with pytest.raises(DataError) as caught:
        read('directory = "http://:hunter2@db"\n[rooms.a]\npassword = 123456\ncapacty = 1')
    assert [problem.line for problem in caught.value.problems] == [1, 3, 4]
    assert not re.search("hunter2|123456", " ".join(p.message for p in caught.value.problems))


@pytest.mark.parametrize(
    ("rooms", "complaint"),
    [
        ({"a": {}, "b": {"maps": ("nowhere",)}}, "room b: there is no map called 'nowhere'"),
        ({"a": {"min_players": 3, "capacity": 2}}, "would never end"),
        ({"a": {"save": "s.json"}, "b": {"save": "./s.json"}}, "room b: a save file serves one"),
    ],
)
async def test_a_room_that_cannot_work_stops_the_start(host, rooms, complaint):
    with pytest.raises(TuxarenaError, match=complaint):
        await host(rooms)
