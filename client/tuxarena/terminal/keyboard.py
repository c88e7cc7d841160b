"""blessed's keystrokes, by the names that schemes use."""

from collections.abc import Iterator

from blessed.keyboard import Keystroke, KittyModifierBits

from tuxarena.scene.display import Event, KeyDown, KeyUp, Typed, tapped
from tuxarena.scene.key_names import KEY_NAMES, QUESTION_MARK, REPEATING_KEYS

MODIFIERS = ("ctrl", "alt", "shift", "meta", "super", "hyper")
RENAMED = {
    " ": "space",
    "btab": "tab",
    "pgup": "pageup",
    "pgdown": "pagedown",
    "left_shift": "shift",
    "right_shift": "shift",
    "left_control": "ctrl",
    "right_control": "ctrl",
    "left_alt": "alt",
    "right_alt": "alt",
}


def bare_name(stroke: Keystroke) -> str:
    """Such as "up" for KEY_SHIFT_UP, or "left_motion" for MOUSE_CTRL_LEFT_MOTION."""
    words = (stroke.key_name or "").lower().split("_")[1:]
    while len(words) > 1 and words[0] in (*MODIFIERS, "kp"):
        del words[0]
    return "_".join(words)


def translate(stroke: Keystroke, reports_release: bool) -> Iterator[Event]:
    name = bare_name(stroke)
    key = RENAMED.get(name, name)
    if key not in KEY_NAMES and len(key) != 1:
        character = stroke.key_value.lower()
        key = RENAMED.get(character, character)
    if stroke.released:
        yield KeyUp(key)
        return
    # To blessed, Enter is also Ctrl-J, with the value "j", and Backspace is Ctrl-?.
    text = "" if stroke.modifiers_bits & KittyModifierBits.ctrl else stroke.value
    if text and text.isprintable():
        yield Typed(text)
    if not key or (stroke.repeated and key not in REPEATING_KEYS):
        return
    if text == QUESTION_MARK:
        yield from tapped(QUESTION_MARK)
        return
    shift = name == "btab" or bool(stroke.modifiers_bits & KittyModifierBits.shift)
    yield KeyDown(key, shift)
    if not reports_release:
        yield KeyUp(key)
