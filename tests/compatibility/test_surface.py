"""A program written against a release keeps working in every later one."""

import pytest

from tests.compatibility.surface import broken, exported, promised, surface, words_in_the_docs_code


def test_nothing_promised_has_gone_or_changed():
    assert broken(promised(), surface()) == []


def test_all_that_is_public_is_listed():
    assert sorted(surface() - promised()) == [], "run python -m tests.compatibility.surface"


def test_the_docs_use_every_exported_name():
    assert {name for _, name, _ in exported()} - words_in_the_docs_code() == set()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("python f(a, b=1)", "python f(a, b=1)"),
        ("python f()", "python f(a=None)"),
        ("python f(a, b=1)", "python f(a, b=1, c=(1, 2), d='x, y')"),
        ("python f(a, b=1)", "python f(a, b=1, *, c=2)"),
        ("python f(a, *, b=1)", "python f(a, *, b=1, c=None)"),
        ("python f(a, b=())", "python f(a, b=(), c=<factory>, d=<Mode.A: 'A'>)"),
        ("member xtux Group.named(self, *names)", "member xtux Group.named(self, *names, n=0)"),
    ],
)
def test_optional_parameters_may_be_added_at_the_end(old, new):
    assert broken({old}, {new}) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("python f()", "python f(a)", id="the first is required"),
        pytest.param("python f(a)", "python f(a, b)", id="required"),
        pytest.param("python f(a)", "python f(a, b, c=1)", id="required, then optional"),
        pytest.param("python f(a)", "python f(a, b=1, *, c)", id="required keyword"),
        pytest.param("python f(*, a=1)", "python f(*, a=1, b=2, c)", id="required after optional"),
        pytest.param("python f(a, b=1)", "python f(a, c=2, b=1)", id="in the middle"),
        pytest.param("python f(a, *, b=1)", "python f(a, c=2, *, b=1)", id="before the keywords"),
        pytest.param("python f(a, **rest)", "python f(a, b=1, **rest)", id="before the rest"),
        pytest.param("python f(a=1, b=1)", "python f(b=1, a=1)", id="reordered"),
        pytest.param("python f(a)", "python f(ab, c=1)", id="renamed"),
        pytest.param("python f(a=1)", "python f(a=10)", id="default changed"),
        pytest.param("python f(a=1)", "python f(a=2, b=1)", id="default changed, and one added"),
        pytest.param("python f(a=1)", "python f(a)", id="default removed"),
        pytest.param("python f(a)", "python f(a=1)", id="default added"),
        pytest.param("python f(a, b=1)", "python f(a)", id="removed"),
        pytest.param("python f(a, b=1)", "python f(a, *, b=1)", id="made keyword-only"),
        pytest.param("python f(a)", "python f(a, /, b=1)", id="made positional-only"),
        pytest.param("python f(a)", "python f(a, *rest)", id="any arguments"),
        pytest.param("python f(a)", "python f(a, **rest)", id="any keywords"),
        pytest.param("python f(a)", "python g(a, b=1)", id="function renamed"),
        pytest.param("member A.b", "member A.b(self)", id="field made a method"),
        pytest.param("wire a: union(int)", "wire a: union(int, b=1)", id="not a signature"),
    ],
)
def test_any_other_change_breaks_the_promise(old, new):
    assert broken({old}, {new}) == [old]
