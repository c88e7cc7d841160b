"""The actions that work on every screen: in a game, in a menu and in the chat box."""

from datetime import datetime
from pathlib import Path

from tuxarena.app.keys import COMMON
from tuxarena.app.settings import TOGGLES, UserSettings
from tuxarena.errors import TuxarenaError
from tuxarena.scene.display import Display, Event, KeyDown
from tuxarena.scene.key_names import FUNCTION_KEYS

SHORTCUTS = ("screenshot", *TOGGLES)


def function_key_action(event: Event, settings: UserSettings) -> str:
    """The common action of a function key, if it has one. Menus and text boxes need the others."""
    if isinstance(event, KeyDown) and event.key in FUNCTION_KEYS:
        return COMMON.rebound(settings.bindings("common")).action_of(event.key) or ""
    return ""


def run_shortcut(action: str, display: Display, settings: UserSettings) -> str:
    """Gives what to tell the player, if anything. Raises a TuxarenaError."""
    if action in TOGGLES:
        settings.toggle(action)
        return ""
    moment = f"{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3]
    try:
        return f"Saved {display.save_screenshot(Path(f'tuxarena-{moment}'))}"
    except OSError as error:
        raise TuxarenaError(f"cannot save a screenshot in this folder: {error.strerror}") from error
