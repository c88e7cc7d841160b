"""What keeps the commands working on Windows, as far as any system can show it."""

import os
import sys
import sysconfig
from subprocess import PIPE
from types import SimpleNamespace

import pytest
import typer.core

from tests.running import ROOT, tuxarena_here
from tuxarena import extras
from tuxarena.bots.program import Program
from tuxarena.cli.children import start_module
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import load_level, locate

WAITING_CHILD = """
import faulthandler, sys, threading
from tuxarena.cli.children import when_parent_ends

faulthandler.dump_traceback_later(60, exit=True)
ended = threading.Event()
when_parent_ends(ended.set)
print(repr(sys.stdin.read()), ended.is_set(), flush=True)
ended.wait()
"""


def test_a_child_waits_for_its_parent_on_another_descriptor_than_standard_input(tmp_path):
    (tmp_path / "waiting.py").write_text(WAITING_CHILD)
    with start_module("waiting", env={"PYTHONPATH": str(tmp_path)}, stdout=PIPE) as child:
        assert child.stdout.readline().split() == [b"''", b"False"]
    assert child.returncode == 0


def test_a_python_program_speaks_utf_8_whatever_the_systems_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    program = Program([sys.executable, "-c", "print(len(input()), chr(0x2603))"], print)
    try:
        assert program.ask("Zoë\n".encode()).result().line.decode().split() == ["3", "\N{SNOWMAN}"]
    finally:
        program.close()


def test_no_argument_is_expanded(monkeypatch, tmp_path):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("word", "expanded")
    assert tuxarena_here("new", "pa$word", "--bot", "python", cwd=tmp_path).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["pa$word"]


def test_check_expands_a_pattern_itself():
    checked = tuxarena_here("check", "courty*.map", cwd=ROOT / "data/maps")
    assert checked.stdout.startswith("courtyard.map: ok")


def test_a_relative_map_loads_though_its_folder_resolves_to_another_drive(monkeypatch, tmp_path):
    def refuse(*_):
        raise ValueError("path is on mount 'C:', start on mount 'S:'")

    tuxarena_here("new", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "relpath", refuse)
    level = load_level(locate("maps/my_level.map"))
    assert level.source.data.roots[0] == tmp_path.resolve()


def test_the_source_needs_no_symbolic_link():
    folders = (ROOT / name for name in ("shared", "server", "client", "tools", "data"))
    assert [path for folder in folders for path in folder.rglob("*") if path.is_symlink()] == []


def test_python_on_arm_is_not_told_to_install_an_engine_that_it_cannot_have(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(TuxarenaError, match="no build for Python on Arm; install the x64 Python"):
        extras.require_extra("mice", "pyb2d3", "Hosting a mice map")
