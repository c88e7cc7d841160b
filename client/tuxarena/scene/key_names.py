"""The names of keys, which are the same for every display."""

FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))
MOUSE_KEYS = ("mouse-left", "mouse-middle", "mouse-right", "wheel-up", "wheel-down")
KEY_NAMES = frozenset(
    (
        *("space", "enter", "tab", "escape", "backspace", "delete", "insert"),
        *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
        *("shift", "ctrl", "alt", *FUNCTION_KEYS),
        *MOUSE_KEYS,
        *("pad-a", "pad-b", "pad-x", "pad-y", "pad-up", "pad-down", "pad-left", "pad-right"),
        *("pad-lb", "pad-rb", "pad-lt", "pad-rt", "pad-start", "pad-back"),
    )
)
"""Besides these, any one character in lower case names its key."""
REPEATING_KEYS = frozenset(("up", "down", "left", "right", "backspace"))
"""These go down again and again while they are held."""
QUESTION_MARK = "?"
"""Counts as a key of its own, though keyboards make it with shift and some other."""
