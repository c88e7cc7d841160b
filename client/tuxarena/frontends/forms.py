"""What a page of a menu is made of. The menu looks after focus, keys, the mouse and drawing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Surface

from tuxarena.protocol.messages import DEFAULT_PORT
from tuxarena.scene import Label, Scene, Screen, theme

AUDIENCES = {"only me": (), "my network": ("--host=0.0.0.0", f"--port={DEFAULT_PORT}")}
"""Whom a private game may be open to, and the options for `tuxarena serve` that say so."""
ASKING = Label("Asking the server...", colour=theme.DIM)


@dataclass(frozen=True, slots=True)
class PrivateGame:
    """Start a server for this player, and join it."""

    options: tuple[str, ...] = ()
    """For `tuxarena serve`, such as ("--map", "arena", "--bots", "3")."""
    spectate: bool = False


@dataclass(frozen=True, slots=True)
class RemoteGame:
    """Join a room on somebody's server."""

    url: str
    password: str | None = None
    spectate: bool = False


ChosenGame = PrivateGame | RemoteGame


@dataclass(frozen=True, slots=True)
class Back:
    """Return to the page before."""


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    act: Callable[[], "Page | ChosenGame | Back | None"]
    """Gives where to go, or None to stay. The text of a TuxarenaError or OSError is shown."""
    value: str = ""


@dataclass(frozen=True, slots=True)
class Picker:
    """One of several options, stepped through with left and right."""

    text: str
    options: Sequence[str]
    value: str
    choose: Callable[[str], None]
    icon: Surface | None = None


@dataclass(frozen=True, slots=True)
class TextBox:
    text: str
    value: str
    change: Callable[[str], None]
    longest: int = 200
    secret: bool = False


Field = Button | Picker | TextBox | Label


class PickerValues(dict[str, str]):
    """What is chosen in each of several pickers, by its text."""

    def __init__(self, options: Mapping[str, Sequence[str]], usual: Mapping[str, str]) -> None:
        """A picker with no usual choice starts on its first."""
        super().__init__({text: usual.get(text, each[0]) for text, each in options.items()})
        self._options = options

    def pickers(self) -> list[Picker]:
        return [
            Picker(text, options, self[text], partial(self.__setitem__, text))
            for text, options in self._options.items()
        ]


class Page(ABC):
    """A page keeps its own state, and is asked for its fields before every frame."""

    title: str

    @abstractmethod
    def fields(self) -> Sequence[Field]:
        """From top to bottom. The menu adds a Back button."""

    def preview(self, screen: Screen) -> Scene | None:
        """What to show beside the fields: only its camera, things and background are used."""
        return None
