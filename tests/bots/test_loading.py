from pathlib import Path

import pytest

from tuxarena.bots.loading import BotError, BotSpec

TWO = "from tuxarena.bots import Bot\nclass A(Bot): pass\nclass B(Bot): pass\n"


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("random", BotSpec("random", None, "random")),
        ("Zoë=random", BotSpec("Zoë", None, "random")),
        ("my bots/x.py", BotSpec("x", Path("my bots/x.py"))),
        ("a/b=c.py", BotSpec("b=c", Path("a/b=c.py"))),
        ("me=C:\\x.py:Best", BotSpec("me", Path("C:\\x.py"), "Best")),
        ("", BotSpec("bot")),
    ],
)
def test_the_forms_of_a_spec(text, spec):
    assert BotSpec.parse(text) == spec


@pytest.mark.parametrize(
    ("source", "suffix", "words"),
    [
        (None, "", "there is no bot file"),
        ("def (", "", "cannot be loaded: SyntaxError"),
        ("import absent_module", "", "No module named 'absent_module'"),
        ("raise SystemExit", "", "cannot be loaded: SystemExit"),
        ("from tuxarena.bots import Bot", "", "defines no subclass"),
        (TWO, "", "defines A, B; choose one"),
        (TWO, ":C", "has no Bot class 'C'"),
    ],
)
def test_a_file_that_cannot_be_loaded_says_why(tmp_path, source, suffix, words):
    file = tmp_path / "mine.py"
    if source is not None:
        file.write_text(source)
    with pytest.raises(BotError, match=words):
        BotSpec.parse(f"{file}{suffix}").load("xtux")


def test_a_file_may_have_a_base_class_and_import_its_neighbours(tmp_path):
    (tmp_path / "_neighbour_of_mine.py").write_text("WHO = 'FOX'")
    source = TWO.replace("B(Bot): pass", "B(A): character = WHO")
    (tmp_path / "mine.py").write_text(f"from _neighbour_of_mine import WHO\n{source}")
    assert BotSpec.parse(str(tmp_path / "mine.py")).load("xtux").character == "FOX"


def test_an_unknown_built_in_lists_the_real_ones():
    with pytest.raises(BotError, match="no built-in bot 'genius'; choose from random, "):
        BotSpec.parse("genius").load("xtux")
