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
        ("exec:node 'my bot.js'", BotSpec("my bot", command=("node", "my bot.js"))),
        ("exec:python bot.py", BotSpec("bot", command=("python", "bot.py"))),
        ("exec:env A=1 ./run", BotSpec("env", command=("env", "A=1", "./run"))),
        ("me=exec:./run --rate=0.5", BotSpec("me", command=("./run", "--rate=0.5"))),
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


GREETER = """# Zoë's bot
from tuxarena.bots import Bot

class Größte(Bot):
    character = "Füchsin"

Alias = Größte
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.py", GREETER.encode("utf-8-sig")),
        ("mine.py", GREETER.replace("\n", "\r\n").encode()),
        ("mine.py", GREETER.replace("\n", "\r").encode()),
        ("mine.py", GREETER.replace("    ", "\t").rstrip().encode()),
        ("mine.py", f"# coding: cp1252\n{GREETER}".encode("cp1252")),
        ("Zoë's bots/мой бот (2).py", GREETER.encode()),
        ("lr=0.1/v1.2-final.py", GREETER.encode()),
        ("MINE.PY", GREETER.encode()),
        ("random.py", GREETER.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_loads_however_it_was_saved_and_named(tmp_path, monkeypatch, name, content):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)
    for text in (f"{tmp_path}/{name}", f"me=~/{name}:Größte"):
        assert BotSpec.parse(text).load("xtux").character == "Füchsin"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_told_to_be_utf_8(tmp_path, encoding):
    (tmp_path / "mine.py").write_text(GREETER, encoding)
    with pytest.raises(BotError, match="save it as UTF-8"):
        BotSpec.parse(str(tmp_path / "mine.py")).load("xtux")


@pytest.mark.parametrize("neighbour", ["brain.py", "brain/__init__.py"])
def test_two_versions_of_a_bot_each_get_their_own_neighbours(tmp_path, neighbour):
    for version in ("old", "new"):
        (tmp_path / version / neighbour).parent.mkdir(parents=True)
        (tmp_path / version / neighbour).write_text(f"WHO = {version!r}")
        source = TWO.replace("B(Bot): pass", "B(A): character = brain.WHO")
        (tmp_path / version / "mine.py").write_text(f"import brain\n{source}")
    order = ["old", "new", "old"]
    specs = [BotSpec.parse(f"{tmp_path}/{version}/mine.py") for version in order]
    assert [spec.load("xtux").character for spec in specs] == order
