"""What the window and the terminal have in common: they show scenes and report the player."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tuxarena.scene import Point, Scene, Screen


@dataclass(frozen=True, slots=True)
class KeyDown:
    """A key or a button has been pressed, by the name that the settings give it."""

    key: str
    shift: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class KeyUp:
    """A terminal that cannot tell sends this straight after the KeyDown."""

    key: str


@dataclass(frozen=True, slots=True)
class Typed:
    """Comes before its key's KeyDown, so the key that opens a text box is not typed into it."""

    text: str


@dataclass(frozen=True, slots=True)
class Clicked:
    """A click on a Choice, which is then no KeyDown."""

    action: str


@dataclass(frozen=True, slots=True)
class Hovered:
    """The pointer moved over a Choice."""

    action: str


@dataclass(frozen=True, slots=True)
class LostFocus:
    """No key that is down will be reported as released."""


@dataclass(frozen=True, slots=True)
class LayoutChanged:
    """The player has switched to another keyboard layout."""


Event = KeyDown | KeyUp | Typed | Clicked | Hovered | LostFocus | LayoutChanged


def tapped(key: str) -> tuple[KeyDown, KeyUp]:
    """For a key whose release will not be reported, such as a notch of the wheel."""
    return KeyDown(key), KeyUp(key)


class DisplayClosed(BaseException):
    """The player closed the window, or the process was told to end."""


class Display(ABC):
    """A window or a terminal: shows scenes, and reports keys and the pointer as events."""

    reports_release = True
    has_mouse = True
    key_layout: Mapping[str, str] = {}
    """For each letter of QWERTY, the name of the key in its place, as far as that is known."""
    left_stick: Point = (0, 0)
    right_stick: Point = (0, 0)

    @property
    @abstractmethod
    def screen(self) -> Screen: ...

    @property
    def pointer(self) -> Point | None:
        """In the world of the scene last shown."""
        return None

    @property
    def ready(self) -> bool:
        """Whether another frame is wanted yet."""
        return True

    @abstractmethod
    def events(self) -> list[Event]:
        """All since the last call. Raises DisplayClosed."""

    @abstractmethod
    def show(self, scene: Scene) -> None: ...

    @abstractmethod
    def save_screenshot(self, stem: Path) -> Path:
        """Save what is showing, under this name with a fitting suffix. Raises OSError."""

    def adjust(self, *, fullscreen: bool, volume: float) -> None:  # noqa: B027
        """Follow the player's settings, as far as they mean anything here."""
