import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuxarena.names import find_name, same_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zo\u00eb", "Zoe\u0308"),
        ("ann", "a\u200bnn"),
        ("ann", "ann\u3164"),
        ("ann", "ann\ufe0f"),
        ("Ann", "\u0410nn"),
        ("ann", "\u0410NN"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("Bill", "BiII"),
        ("Ian", "IAN"),
        ("Ian", "\u0406an"),
        ("a pest", " A\u00a0 Pest "),
        ("O'Neil", "O\u2019Neil"),
        ("Stra\u00dfe", "STRASSE"),
        ("\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"),
    ],
)
def test_names_that_pass_for_each_other_are_the_same(one, other):
    assert same_name(one, other)
    assert same_name(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Zoe", "Zo\u00eb"), ("ann", "ann 2"), ("p1", "pl"), ("Ian", "Lin"), ("\u5c71", "\u5ddd")],
)
def test_names_that_can_be_told_apart_differ(one, other):
    assert not same_name(one, other)


def test_an_exact_match_wins():
    assert [find_name(typed, ["Ann", "ann"]) for typed in ("ann", "ANN", "bo")] == [
        "ann",
        "Ann",
        None,
    ]


@given(st.text(max_size=12), st.integers(0, 12))
def test_a_hidden_character_changes_no_name(name, place):
    assert same_name(name, f"{name[:place]}\u200b{name[place:]}")
