"""What is compiled and when, checked without compiling."""

import re
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from hatch_build import HOT_MODULES, hot_modules, should_compile
from tests.running import ROOT, tuxarena_here
from tuxarena.protocol import codec


def test_every_pattern_on_the_list_finds_modules():
    modules = hot_modules(ROOT)
    assert {"tuxarena/protocol/codec.py", "tuxarena/games/xtux/frames.py"} <= set(modules)
    assert "tuxarena/games/xtux/game.py" not in modules


@pytest.mark.parametrize("stale", ["protocol/moved.py", "moved/*.py", "games/xtux/__init__.py"])
def test_a_pattern_that_finds_nothing_to_compile_stops_the_build(stale):
    with pytest.raises(FileNotFoundError, match=re.escape(stale)):
        hot_modules(ROOT, (*HOT_MODULES, stale))


@pytest.mark.parametrize(
    ("platform", "variables", "compiles"),
    [
        ("linux", {}, True),
        ("linux", {"CC": "no-compiler"}, False),
        ("linux", {"TUXARENA_PURE_PYTHON": "1"}, False),
        ("linux", {"TUXARENA_PURE_PYTHON": "0"}, True),
        ("darwin", {}, False),
        ("win32", {}, False),
        ("darwin", {"HATCH_BUILD_HOOKS_ENABLE": "true"}, True),
    ],
)
def test_the_build_is_compiled_by_default_on_linux_with_a_compiler(
    monkeypatch, tmp_path, platform, variables, compiles
):
    (tmp_path / "Python.h").touch()
    monkeypatch.setattr("hatch_build.sysconfig.get_path", lambda _: tmp_path)
    monkeypatch.setattr("hatch_build.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("hatch_build.os", SimpleNamespace(environ={"CC": "git", **variables}))
    assert should_compile() == compiles


def test_the_version_says_which_build_is_running():
    build = "plain Python" if codec.__file__.endswith(".py") else "compiled"
    assert tuxarena_here("--version").stdout == f"tuxarena {version('tuxarena')} ({build})\n"
