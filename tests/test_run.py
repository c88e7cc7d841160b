"""Setting up a clone, without installing anything."""

import ast
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.running import ROOT


@pytest.fixture
def script(tmp_path):
    """The globals of run.py in a new clone. What it would have pip install goes to `asked`."""
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    names = runpy.run_path(str(tmp_path / "run.py"))["install"].__globals__
    names["asked"] = asked = []
    names["pip_install"] = lambda *arguments: not asked.append(arguments[-1])
    return names


def test_an_old_python_can_read_it_and_is_told_what_is_needed(script, monkeypatch):
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 6))
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match=f"needs Python {needed.removeprefix('>=')} or later"):
        script["install"](for_tests=False)
    assert not script["VENV"].exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the old Python is a shell script")
def test_the_venv_of_an_old_python_is_replaced_and_a_good_one_is_kept(script, monkeypatch):
    def call_without_pip(command, **options):
        """Which would take seconds to install."""
        if "ensurepip" in command:
            return 0
        return subprocess.run(
            command + ["--without-pip"] * ("venv" in command), **options
        ).returncode

    monkeypatch.setattr(subprocess, "call", call_without_pip)
    old = script["PROGRAMS"] / "python"
    old.parent.mkdir(parents=True)
    old.write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o755)
    script["install"](for_tests=False)
    assert script["succeeds_in_venv"]("import tomllib")
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    script["install"](for_tests=True)
    script["install"](for_tests=True)
    assert script["asked"] == [".", ".[mice]", ".[dev]"]


def test_an_installation_that_failed_is_tried_again(script):
    script["VENV"].mkdir()
    script.update(succeeds_in_venv=lambda _: True, pip_install=lambda *_: False)
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not be installed"):
            script["install"](for_tests=False)
