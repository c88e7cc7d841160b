"""The list of modules to compile, checked without compiling them."""

import re

import pytest

from hatch_build import HOT_MODULES, hot_modules
from tests.running import ROOT


def test_every_pattern_on_the_list_finds_modules():
    modules = hot_modules(ROOT)
    assert {"tuxarena/protocol/codec.py", "tuxarena/games/xtux/frames.py"} <= set(modules)
    assert "tuxarena/games/xtux/game.py" not in modules


@pytest.mark.parametrize("stale", ["protocol/moved.py", "moved/*.py", "games/xtux/__init__.py"])
def test_a_pattern_that_finds_nothing_to_compile_stops_the_build(stale):
    with pytest.raises(FileNotFoundError, match=re.escape(stale)):
        hot_modules(ROOT, (*HOT_MODULES, stale))
