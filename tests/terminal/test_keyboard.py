from io import StringIO

import blessed
import pytest

from tuxarena.scene.display import KeyDown, Typed
from tuxarena.terminal.keyboard import translate


@pytest.fixture(scope="module")
def tty():
    return blessed.Terminal("xterm-256color", StringIO(), force_styling=True)


@pytest.mark.parametrize(
    ("sent", "key", "text"),
    [
        ("\r", "enter", ""),
        ("\n", "enter", ""),
        ("\t", "tab", ""),
        ("\x7f", "backspace", ""),
        ("\x08", "backspace", ""),
        ("\x1b", "escape", ""),
        ("\x17", "w", ""),
        ("\x00", "space", ""),
        ("A", "a", "A"),
        ("é", "é", "é"),
        ("?", "?", "?"),
        (" ", "space", " "),
        # From a terminal that reports every key.
        ("\x1b[13u", "enter", ""),
        ("\x1b[127u", "backspace", ""),
        ("\x1b[97;5u", "a", ""),
        ("\x1b[97;2;65u", "a", "A"),
        ("\x1b[97;3;229u", "a", "å"),
    ],
    ids=ascii,
)
def test_a_key_types_its_own_text_and_a_control_key_none(tty, sent, key, text):
    tty.ungetch(sent)
    events = list(translate(tty.inkey(0, esc_delay=0), reports_release=True))
    assert [event.key for event in events if isinstance(event, KeyDown)] == [key]
    assert "".join(event.text for event in events if isinstance(event, Typed)) == text


@pytest.mark.parametrize(
    ("sent", "shift"), [("\t", False), ("\x1b[Z", True), ("\x1b[9;2u", True)], ids=ascii
)
def test_tab_tells_whether_shift_is_held(tty, sent, shift):
    tty.ungetch(sent)
    (event,) = translate(tty.inkey(0, esc_delay=0), reports_release=True)
    assert (event.key, event.shift) == ("tab", shift)
