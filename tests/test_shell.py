import sys

import pytest

from tuxarena.shell import command_line, matching_paths


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        ("--map=a.map", "--map=a.map", "--map=a.map"),
        (r"C:\maps\a.map", r"C:\maps\a.map", r"'C:\maps\a.map'"),
        ("my world", '"my world"', "'my world'"),
        ("a&b", '"a&b"', "'a&b'"),
        ("my world\\", r'"my world\\"', "'my world\\'"),
        ('exec:"a b" c', '"exec:""a b"" c"', "'exec:\"a b\" c'"),
        ("", '""', "''"),
    ],
)
def test_a_word_is_quoted_for_the_systems_own_shell(monkeypatch, word, on_windows, elsewhere):
    for system, expected in (("win32", on_windows), ("linux", elsewhere)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", system)
            line = command_line("tuxarena", word)
        assert line == f"tuxarena {expected}"


def test_only_a_star_and_a_question_mark_make_a_pattern(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.map", "a.map", ".hidden.map", "[a] 1.map"):
        (tmp_path / name).touch()
    assert matching_paths("?.map") == ["a.map", "b.map"]
    assert matching_paths("*.map") == ["[a] 1.map", "a.map", "b.map"]
    assert matching_paths("[a]*") == ["[a] 1.map"]
    assert matching_paths("*.xml") == ["*.xml"]
