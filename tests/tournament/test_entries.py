"""What is found in a folder, before anything is run."""

import zipfile

import pytest

from tuxarena.tournament.entries import find_entries


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def write_zip(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    "members",
    [
        {"bot.py": ""},
        {"Bot.PY": ""},
        {"hw 3/final/bot.py": "", "__MACOSX/hw 3/._bot.py": "", "readme.txt": ""},
        {"hw\\": "", "hw\\bot.py": ""},
        {"bot.toml": '\ufeffcommand = "node bot.js"\r\n'},
        {"bot.toml": 'command = "node\N{NO-BREAK SPACE}bot.js"'},
    ],
)
def test_a_zip_is_accepted_however_it_was_made(tmp_path, members):
    write_zip(tmp_path / "Ann.ZIP", members)
    (entry,) = find_entries(tmp_path)
    assert (entry.name, entry.status) == ("Ann", "accepted")
    assert entry.bot.command == ("node", "bot.js") or entry.bot.file.is_file()


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"bot.py": "", "../escaped.py": ""}, "would lie outside its folder"),
        ({"bot.py": "", "a\\..\\..\\escaped.py": ""}, "would lie outside its folder"),
        ({"bot.py": "", "/escaped.py": ""}, "would lie outside its folder"),
        ({"bot.py": "", "C:escaped.py": ""}, "would lie outside its folder"),
        ({"bot.py": bytes(2**20 + 1)}, "it holds over 5 files or 1 MB"),
        (dict.fromkeys("abcdef", ""), "it holds over 5 files or 1 MB"),
        ({"a": "", "a/bot.py": ""}, "it cannot be read"),
        ({"main.py": "", "lib/bot.py": ""}, "it has no bot.py or bot.toml, only 'lib, main.py'"),
        ({"bot.toml": "command = “node bot.js”"}, "in straight quotes"),
        ({"bot.toml": 'command =\N{NO-BREAK SPACE}"bot"'}, "a space that is not a plain one"),
        ({"bot.toml": r'command = "target\release\bot.exe"'}, "in 'single quotes'"),
        ({"bot.toml": r'command = "dist\main.exe"'}, "in 'single quotes'"),
        ({"bot.toml": 'comand = "node bot.js"'}, "unknown field `comand`"),
        ({"bot.toml": 'command = ""'}, "'' is not a command"),
    ],
)
def test_a_zip_that_cannot_play_says_why(tmp_path, monkeypatch, members, words):
    monkeypatch.setattr("tuxarena.bots.submissions.MAX_FILES", 5)
    monkeypatch.setattr("tuxarena.bots.submissions.MAX_MEGABYTES", 1)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "class").mkdir()
    write_zip(tmp_path / "class/ann.zip", members)
    (entry,) = find_entries(tmp_path / "class")
    assert entry.status == "broken"
    assert words in entry.reason
    assert not list(tmp_path.rglob("*escaped*"))


def test_entries_with_one_name_keep_their_endings(tmp_path):
    write(tmp_path, {"ann.py": "", "ann/bot.py": "", "ann.zip": "", "bob.py": "", "_own.py": ""})
    assert [entry.name for entry in find_entries(tmp_path)] == ["ann", "ann.py", "ann.zip", "bob"]


@pytest.mark.parametrize(
    ("changed", "affected"),
    [
        ("_lib/deep.py", ["ann"]),
        ("_shared.py", ["ann"]),
        ("cy/data/weights", ["cy"]),
        ("cy/__pycache__/bot.pyc", []),
        ("_other.py", []),
    ],
)
def test_an_entry_changes_with_its_own_files_alone(tmp_path, changed, affected):
    files = {"ann.py": "def f():\n import _shared", "_shared.py": "from _lib.deep import x"}
    write(tmp_path, {**files, "_lib/deep.py": "", "bob.py": "", "cy/bot.py": ""})
    before = {entry.fingerprint for entry in find_entries(tmp_path)}
    write(tmp_path, {changed: "x = 1"})
    assert [e.name for e in find_entries(tmp_path) if e.fingerprint not in before] == affected
