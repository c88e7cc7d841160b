"""A program written against a release keeps working in every later one."""

from tests.compatibility.surface import exported, promised, surface, words_in_the_docs_code


def test_nothing_promised_has_gone_or_changed():
    assert sorted(promised() - surface()) == []


def test_all_that_is_public_is_listed():
    assert sorted(surface() - promised()) == [], "run python -m tests.compatibility.surface"


def test_the_docs_use_every_exported_name():
    assert {name for _, name, _ in exported()} - words_in_the_docs_code() == set()
