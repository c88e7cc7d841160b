from functools import partial

import pytest

from tuxarena.app.menus.menu import Menu
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Back, Button, Page, Picker, RemoteGame, TextBox
from tuxarena.scene import Label
from tuxarena.scene.display import Clicked, Hovered, KeyDown, Typed
from tuxarena.scene.layout import columns_of, rows_of
from tuxarena.scene.panels import BACKWARDS


class Sample(Page):
    title = "Sample"
    size, word = "small", ""

    def fields(self):
        return [
            Label("Heading"),
            Picker("Size", ("small", "medium", "large"), self.size, partial(setattr, self, "size")),
            TextBox("Word", self.word, partial(setattr, self, "word"), longest=4, secret=True),
            Button("Deeper", Sample),
            Button("Fail", self.fail),
            Button("Go", lambda: RemoteGame("there")),
        ]

    def fail(self):
        raise TuxarenaError("no good")


@pytest.fixture
def page():
    return Sample()


@pytest.fixture
def menu(page):
    return Menu(page, "menu")


def press(menu, *keys):
    return [menu.handle(KeyDown(key)) for key in keys][-1]


def test_a_picker_turns_both_ways_by_key_and_by_click(menu, page):
    press(menu, "left")
    assert page.size == "large"
    menu.handle(Clicked(menu.panel().items[1].action + BACKWARDS))
    assert page.size == "medium"
    press(menu, "pad-right")
    assert page.size == "large"


def test_a_text_box_takes_only_printable_text_up_to_its_length(menu, page):
    menu.handle(Hovered(menu.panel().items[2].action))
    menu.handle(Typed("Z\x1boë xyz"))
    press(menu, "space", "backspace")
    assert (page.word, menu.panel().items[2].value) == ("Zoë", "***_")


def test_pages_stack_and_the_first_gives_its_outcome(menu):
    assert press(menu, "down", "down", "enter") is None
    assert menu.panel().items[-1].text == "Back"
    assert press(menu, "escape") is None
    assert press(menu, "down", "down", "enter") == RemoteGame("there")
    assert press(menu, "escape") == Back()


def test_a_failure_is_shown_on_the_page(menu):
    press(menu, "up", "up", "enter")
    assert menu.panel().items[0].text == "No good"


def test_a_long_list_stays_still_under_the_pointer_and_scrolls_on_by_the_wheel():
    class Long(Page):
        title = "Long"

        def fields(self):
            return [Button(letter, Back) for letter in "abcdefghij"]

    def shown():
        (rows,) = columns_of(menu.panel().items, lambda _: 1, 4)
        return "".join(row.text.upper() if row.selected else row.text for row in rows)

    menu = Menu(Long(), "menu")
    press(menu, *["down"] * 6)
    assert shown() == "efGh"
    for row, expected in ((4, "Efgh"), (7, "efgH"), (4, "Efgh")):
        menu.handle(Hovered(menu.panel().items[row].action))
        assert shown() == expected
    press(menu, "wheel-down")
    assert shown() == "fgHi"


def test_a_text_box_that_was_clicked_keeps_the_focus_when_the_pointer_leaves(menu, page):
    word, deeper = (item.action for item in menu.panel().items[2:4])
    for event in (Clicked(word), Hovered(deeper), Typed("Ann")):
        menu.handle(event)
    assert page.word == "Ann"
    press(menu, "up")
    menu.handle(Hovered(deeper))
    assert menu.panel().items[3].selected


def test_tab_goes_down_and_shift_tab_up(menu):
    press(menu, "tab", "tab")
    menu.handle(KeyDown("tab", shift=True))
    assert [item.text for item in menu.panel().items[1:] if item.selected] == ["Word"]


def test_a_failure_stays_in_view_on_a_page_that_has_scrolled(menu):
    def shown(width):
        rows = rows_of(menu.panel().items, lambda _: width, len)
        return [row.text for row in columns_of(rows, lambda _: 1, 4)[0]]

    press(menu, "up", "up", "enter")
    assert shown(20) == ["No good", "Deeper", "Fail", "Go"]
    assert shown(2) == ["No", "go", "Fail", "Go"]
