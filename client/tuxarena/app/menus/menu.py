"""Working a stack of pages with keys, a mouse or a gamepad."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Back, Button, ChosenGame, Field, Page, Picker, TextBox
from tuxarena.frontends.navigation import cycled
from tuxarena.scene import Choice, Colour, Item, Label, Panel, Scene, Screen, Sound, theme
from tuxarena.scene.display import Clicked, Event, Hovered, KeyDown, Typed
from tuxarena.scene.panels import BACKWARDS
from tuxarena.text import UNPRINTABLE, as_sentence

Outcome = ChosenGame | Back
"""Back is from the first page."""
Control = Button | Picker | TextBox
STEPS = {
    "up": -1,
    "pad-up": -1,
    "wheel-up": -1,
    "down": 1,
    "pad-down": 1,
    "wheel-down": 1,
    "tab": 1,
}
TURNS = {"left": -1, "pad-left": -1, "right": 1, "pad-right": 1}
CONFIRM = ("enter", "pad-a")
CANCEL = ("escape", "pad-b", "pad-start")
ROW = "menu row "
NO_NOTE = Label("")


def edited(text: str, event: Event, longest: int) -> str:
    """A line of text after a key."""
    if isinstance(event, Typed):
        return (text + UNPRINTABLE.sub("", event.text))[:longest]
    return text[:-1] if event == KeyDown("backspace") else text


@dataclass(slots=True)
class OpenedPage:
    page: Page
    focus: int = 0
    anchor: int = 0
    """The row that it is scrolled to. The pointer leaves this alone, or rows would flee from it."""
    typing: bool = False
    """A text box was clicked, and keeps the focus wherever the pointer goes."""


class Menu:
    """A stack of pages: takes the player's events, and gives the panel to show."""

    def __init__(self, first: Page, place: Literal["menu", "centre"]) -> None:
        self._note = NO_NOTE
        self._place = place
        self._stack = [OpenedPage(first)]
        self._sounds: list[Sound] = []

    @property
    def at_first_page(self) -> bool:
        return len(self._stack) == 1

    def open(self, page: Page) -> None:
        self._stack.append(OpenedPage(page))

    def go_to_first_page(self) -> None:
        del self._stack[1:]

    def show_note(self, text: str, colour: Colour = theme.ICE) -> None:
        """Above the page, however far that is scrolled, until the next choice."""
        self._note = Label(text, colour=colour, pinned=True)

    def show_error(self, error: Exception) -> None:
        self.show_note(as_sentence(str(error)), theme.RED)
        self._sounds = [Sound("refuse")]

    def handle(self, event: Event) -> Outcome | None:
        try:
            return self._handle(event)
        except (TuxarenaError, OSError) as error:
            self.show_error(error)
            return None

    def panel(self) -> Panel:
        items: list[Item] = [self._note] if self._note.text else []
        fields, opened, row = self._fields(), self._stack[-1], 0
        for field in fields:
            if isinstance(field, Label):
                items.append(field)
            else:
                choice = _choice(field, f"{ROW}{row}", row == opened.focus)
                items.append(replace(choice, anchor=row == opened.anchor))
                row += 1
        return Panel(opened.page.title, items, self._place)

    def preview(self, screen: Screen) -> Scene | None:
        """That of the latest page to have one."""
        previews = (opened.page.preview(screen) for opened in reversed(self._stack))
        return next(filter(None, previews), None)

    def take_sounds(self) -> list[Sound]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def _fields(self) -> Sequence[Field]:
        """Also keeps the focus on the page, which may have become shorter."""
        opened = self._stack[-1]
        fields = opened.page.fields()
        if not self.at_first_page:
            fields = [*fields, Label(""), Button("Back", Back)]
        last = len(_controls(fields)) - 1
        opened.focus, opened.anchor = min(opened.focus, last), min(opened.anchor, last)
        return fields

    def _handle(self, event: Event) -> Outcome | None:
        controls, opened = _controls(self._fields()), self._stack[-1]
        control = controls[opened.focus]
        match event:
            case Hovered() if opened.typing:
                pass
            case Hovered(action) | Clicked(action) if action.startswith(ROW):
                row = int(action.removeprefix(ROW).removesuffix(BACKWARDS))
                opened.focus = row = min(row, len(controls) - 1)
                if isinstance(event, Clicked):
                    opened.typing = isinstance(controls[row], TextBox)
                    return self._work(controls[row], -1 if action.endswith(BACKWARDS) else 1)
            case KeyDown(key) if key in CANCEL:
                return self._go(Back)
            case KeyDown(key) if key in STEPS or (key in CONFIRM and isinstance(control, TextBox)):
                row = opened.anchor if key.startswith("wheel") else opened.focus
                step = -1 if key == "tab" and event.shift else STEPS.get(key, 1)
                opened.focus = opened.anchor = (row + step) % len(controls)
                opened.typing = False
                self._sounds = [Sound("step")]
            case _ if isinstance(control, TextBox):
                if (text := edited(control.value, event, control.longest)) != control.value:
                    control.change(text)
            case KeyDown(key) if key in TURNS and isinstance(control, Picker):
                return self._work(control, TURNS[key])
            case KeyDown(key) if key in (*CONFIRM, "space"):
                return self._work(control, 1)
        return None

    def _work(self, control: Control, turn: int) -> Outcome | None:
        if isinstance(control, Button):
            return self._go(control.act)
        if isinstance(control, Picker) and control.options:
            self._note, self._sounds = NO_NOTE, [Sound("click")]
            control.choose(cycled(control.value, control.options, turn))
        return None

    def _go(self, act: Callable[[], Page | Outcome | None]) -> Outcome | None:
        self._note, self._sounds = NO_NOTE, [Sound("click")]
        where = act()
        if isinstance(where, Page):
            self.open(where)
        elif isinstance(where, Back) and not self.at_first_page:
            self._stack.pop()
        else:
            return where
        return None


def _controls(fields: Sequence[Field]) -> list[Control]:
    return [field for field in fields if not isinstance(field, Label)]


def _choice(control: Control, action: str, focused: bool) -> Choice:
    match control:
        case Picker():
            return Choice(
                control.text, action, control.value, control.icon, focused, adjustable=True
            )
        case TextBox():
            shown = "*" * len(control.value) if control.secret else control.value
            return Choice(control.text, action, shown + "_" * focused, selected=focused)
        case Button():
            return Choice(control.text, action, control.value, selected=focused)
