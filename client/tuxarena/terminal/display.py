"""The terminal itself: taking it over, and always giving it back."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from math import inf
from pathlib import Path
from time import monotonic

import blessed
from blessed.keyboard import Keystroke

from tuxarena.errors import TuxarenaError
from tuxarena.scene import Point, Scene, Screen
from tuxarena.scene.display import Display, DisplayClosed, Event, KeyUp, LostFocus, tapped
from tuxarena.scene.layout import Layout
from tuxarena.terminal import keyboard, palettes
from tuxarena.terminal.frame_writer import ANSWER_SECONDS, FrameWriter
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.grid import CharacterGrid

FRAME_SECONDS = 1 / 35
THRIFTY_FRAME_SECONDS = 1 / 16
THRIFTY_BYTES_PER_SECOND = 90_000
ESCAPE_SECONDS = 0.03
"""How long the rest of a control sequence may take, before its start counts as the escape key."""
ALL_AT_ONCE = "\x1b[?2026h{}\x1b[?2026l"
"""A terminal that knows this mode shows no half-drawn frame. The others ignore it."""
SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH")
MOUSE_BUTTONS = ("left", "middle", "right")


@contextmanager
def open_terminal(*, thrifty: bool = False) -> Iterator["Terminal"]:
    """Raises TuxarenaError if there is none."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise TuxarenaError("--terminal needs a real terminal for both its input and its output")
    # blessed would take NO_COLOR to forbid moving the cursor too.
    plain = bool(os.environ.pop("NO_COLOR", None))
    warnings = io.StringIO()
    try:
        with redirect_stderr(warnings), ExitStack() as stack:
            terminal = Terminal(blessed.Terminal(), plain=plain, thrifty=thrifty)
            for number in (getattr(signal, name) for name in SIGNALS if hasattr(signal, name)):
                stack.callback(signal.signal, number, signal.signal(number, terminal.note_signal))
            stack.callback(terminal.give_back)
            terminal.take_over()
            yield terminal
    finally:
        sys.stderr.write(warnings.getvalue())


class Terminal(Display):
    """The display in a terminal, which writes only the characters that have changed."""

    def __init__(self, tty: blessed.Terminal, *, plain: bool, thrifty: bool) -> None:
        self._tty = tty
        self._modes = ExitStack()
        self._signals: list[str] = []
        self._shown: CharacterGrid | None = None
        self._layout: Layout | None = None
        self._mouse: Point | None = None
        self._composer = FrameComposer(_palette(tty, plain, thrifty), thrifty=thrifty)
        self._frame_writer = FrameWriter(
            sys.stdout.buffer,
            THRIFTY_FRAME_SECONDS if thrifty else FRAME_SECONDS,
            THRIFTY_BYTES_PER_SECOND if thrifty else inf,
            asks=tty.get_location() != (-1, -1),
        )
        self.reports_release = tty.get_kitty_keyboard_state() is not None
        self.has_mouse = tty.does_mouse(report_motion=True)

    @property
    def screen(self) -> Screen:
        return Screen(self._tty.width, 2 * self._tty.height, coarse=True)

    @property
    def pointer(self) -> Point | None:
        return self._layout.to_world(self._mouse) if self._layout and self._mouse else None

    @property
    def ready(self) -> bool:
        return self._frame_writer.ready

    def take_over(self) -> None:
        tty, enter = self._tty, self._modes.enter_context
        for mode in (tty.cbreak, tty.fullscreen, tty.hidden_cursor, tty.no_line_wrap):
            enter(mode())
        enter(tty.focus_events())
        enter(tty.mouse_enabled(report_motion=True))
        if self.reports_release:
            enter(
                tty.enable_kitty_keyboard(
                    report_events=True, report_all_keys=True, report_text=True
                )
            )
        self._modes.callback(self._finish_writing)
        self._shown = None

    def give_back(self) -> None:
        self._modes.close()

    def note_signal(self, number: int, _frame: object) -> None:
        self._signals.append(signal.Signals(number).name)

    def events(self) -> list[Event]:
        events: list[Event] = []
        while self._signals:
            events += self._handle_signal(self._signals.pop(0))
        try:
            while stroke := self._read(0):
                events += self._translate(stroke)
        except EOFError:
            raise DisplayClosed from None
        return events

    def show(self, scene: Scene) -> None:
        grid, self._layout = self._composer.compose(scene, (self._tty.width, self._tty.height))
        changes = grid.changes_since(self._shown)
        frame = changes and ALL_AT_ONCE.format(changes)
        self._frame_writer.send(frame.encode(sys.stdout.encoding, "replace"))
        self._shown = grid

    def save_screenshot(self, stem: Path) -> Path:
        """As text with colour codes, for `cat`."""
        path = stem.with_suffix(".ans")
        picture = self._shown.changes_since(None) if self._shown else ""
        path.write_text(f"\x1b[2J{picture}\x1b[m\n", encoding="utf-8")
        return path

    def _read(self, seconds: float) -> Keystroke:
        while (stroke := self._tty.inkey(seconds, ESCAPE_SECONDS)).name == "CPR_RESPONSE":
            self._frame_writer.answered()
            seconds = 0
        return stroke

    def _finish_writing(self) -> None:
        """Answers still on their way would otherwise be typed into the player's shell."""
        self._frame_writer.drain()
        deadline = monotonic() + ANSWER_SECONDS
        with suppress(EOFError):
            while self._frame_writer.unanswered and monotonic() < deadline:
                self._read(ESCAPE_SECONDS)
        print(self._tty.normal, end="", flush=True)

    def _handle_signal(self, name: str) -> Iterator[Event]:
        match name:
            case "SIGWINCH":
                self._shown = None
            case "SIGTSTP":
                self._suspend()
            case "SIGCONT":
                self._shown = None
                yield LostFocus()
            case _:
                raise DisplayClosed

    def _suspend(self) -> None:
        """Windows cannot suspend a process, so Ctrl-Z does nothing there."""
        if sys.platform != "win32":
            self.give_back()
            signal.raise_signal(signal.SIGSTOP)
            self.take_over()

    def _translate(self, stroke: Keystroke) -> Iterator[Event]:
        match stroke.key_name or "":
            # A terminal that reports every key leaves these to us.
            case "KEY_CTRL_C":
                signal.raise_signal(signal.SIGINT)
            case "KEY_CTRL_Z" if stroke.pressed:
                self._signals.append("SIGTSTP")
            case "KEY_CTRL_L":
                self._shown = None
            case "FOCUS_OUT":
                yield LostFocus()
            case name if name.startswith("MOUSE_"):
                self._mouse = stroke.mouse_xy
                yield from self._point(stroke.mouse_xy, *keyboard.bare_name(stroke).split("_"))
            case _:
                yield from keyboard.translate(stroke, self.reports_release)

    def _point(self, place: Point, button: str = "", change: str = "", *_: str) -> Iterator[Event]:
        if button == "scroll":
            yield from tapped(f"wheel-{change}")
        elif change == "released":
            yield KeyUp(f"mouse-{button}")
        elif self._layout:
            pressed = button in MOUSE_BUTTONS and not change
            yield from self._layout.point(place, f"mouse-{button}" if pressed else None)


def _palette(tty: blessed.Terminal, plain: bool, thrifty: bool) -> palettes.Palette:
    if plain or tty.number_of_colors < 256 or sys.stdout.encoding.lower() != "utf-8":
        return palettes.NO_COLOUR
    if thrifty or tty.number_of_colors == 256:
        return palettes.COLOURS_256
    return palettes.TRUE_COLOUR
