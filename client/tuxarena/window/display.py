"""The window itself."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import Surface

from tuxarena.errors import TuxarenaError
from tuxarena.scene import Point, Scene, Screen, Size, theme
from tuxarena.scene.colours import Rgb
from tuxarena.scene.display import (
    Display,
    DisplayClosed,
    Event,
    KeyDown,
    KeyUp,
    LayoutChanged,
    LostFocus,
    Typed,
    tapped,
)
from tuxarena.scene.drawing import Renderer
from tuxarena.scene.layout import Layout
from tuxarena.window.frames import draw_frame
from tuxarena.window.gamepad import Gamepad
from tuxarena.window.keyboard import Keyboard, key_layout
from tuxarena.window.sound_player import SoundPlayer

USUAL_SIZE = (1280, 720)
SMALLEST_SIZE = (480, 320)
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
MOUSE_BUTTONS = {
    pygame.BUTTON_LEFT: "mouse-left",
    pygame.BUTTON_MIDDLE: "mouse-middle",
    pygame.BUTTON_RIGHT: "mouse-right",
}


class Offscreen(Display):
    """Draws what a window would, and shows it to nobody."""

    def __init__(self, size: Size = USUAL_SIZE) -> None:
        self._picture = Surface(size)
        self._renderer = Renderer()

    @property
    def picture(self) -> Surface:
        return self._picture

    @property
    def screen(self) -> Screen:
        return Screen(*self.picture.size)

    def events(self) -> list[Event]:
        return []

    def show(self, scene: Scene) -> None:
        draw_frame(scene, self.picture, self._renderer)

    def save_screenshot(self, stem: Path) -> Path:
        path = stem.with_suffix(".png")
        self.save(path)
        return path

    def save(self, path: Path) -> None:
        """As PNG, whatever the name."""
        with path.open("wb") as file:
            pygame.image.save(self.picture, file, "png")


@contextmanager
def open_window() -> Iterator["Window"]:
    """Raises TuxarenaError if there is no display."""
    try:
        pygame.display.init()
        # With no display, SDL falls back on a driver that shows nothing.
        if pygame.display.get_driver() in UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("there is no display")
        window = Window()
    except pygame.error as error:
        raise TuxarenaError(
            f"cannot open a window: {error}; add --terminal to play in this terminal"
        ) from error
    try:
        yield window
    finally:
        window.close()


class Window(Offscreen):
    """The display in a pygame window, with sound and gamepads."""

    def __init__(self) -> None:
        super().__init__((1, 1))
        desktop = pygame.display.get_desktop_sizes()[0]
        size = (min(USUAL_SIZE[0], desktop[0]), min(USUAL_SIZE[1], desktop[1]))
        self._window = pygame.Window("tuxarena", size, resizable=True)
        self._window.minimum_size = SMALLEST_SIZE
        self._window.set_icon(_crosshair(theme.GOLD))
        self._fullscreen = False
        self._aiming = False
        self._mouse: Point | None = None
        self._layout: Layout | None = None
        self._keyboard = Keyboard()
        self.key_layout = key_layout()
        self._gamepad = Gamepad()
        self._sound_player = SoundPlayer()

    @property
    def picture(self) -> Surface:
        return self._window.get_surface()

    @property
    def pointer(self) -> Point | None:
        return self._layout.to_world(self._mouse) if self._layout and self._mouse else None

    def events(self) -> list[Event]:
        events: list[Event] = []
        for event in pygame.event.get():
            if event.type == pygame.TEXTINPUT:
                follows_its_key = bool(events) and isinstance(events[-1], KeyDown)
                events.insert(len(events) - follows_its_key, Typed(event.text))
            else:
                events += self._translate(event)
        self.left_stick, self.right_stick = self._gamepad.left_stick, self._gamepad.right_stick
        if any(self.left_stick + self.right_stick):
            self._mouse = None
        return [*events, *self._keyboard.repeats()]

    def show(self, scene: Scene) -> None:
        picture = self.picture
        self._layout = draw_frame(scene, picture, self._renderer, self._mouse)
        aiming = scene.crosshair and not (self._mouse and self._layout.covers(self._mouse))
        if aiming != self._aiming:
            self._aiming = aiming
            pygame.mouse.set_cursor(_aiming_cursor() if aiming else pygame.cursors.arrow)
        self._window.flip()
        self._sound_player.play(scene.sounds)

    def adjust(self, *, fullscreen: bool, volume: float) -> None:
        self._sound_player.volume = volume
        if fullscreen and not self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        elif self._fullscreen and not fullscreen:
            self._window.set_windowed()
        self._fullscreen = fullscreen

    def close(self) -> None:
        self._sound_player.close()
        self._window.destroy()
        pygame.display.quit()

    def _translate(self, event: pygame.Event) -> Iterator[Event]:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                raise DisplayClosed
            case pygame.KEYDOWN | pygame.KEYUP:
                yield from self._keyboard.translate(event)
            case pygame.KEYMAPCHANGED if (layout := key_layout()) != self.key_layout:
                self.key_layout = layout
                yield LayoutChanged()
            case pygame.WINDOWFOCUSLOST:
                self._keyboard.release()
                self._gamepad.centre()
                self._mouse = None
                yield LostFocus()
            case pygame.MOUSEMOTION:
                yield from self._point(event.pos, None)
            case pygame.MOUSEBUTTONDOWN if event.button in MOUSE_BUTTONS:
                yield from self._point(event.pos, MOUSE_BUTTONS[event.button])
            case pygame.MOUSEBUTTONUP if event.button in MOUSE_BUTTONS:
                yield KeyUp(MOUSE_BUTTONS[event.button])
            case pygame.MOUSEWHEEL if event.y:
                yield from tapped("wheel-up" if event.y > 0 else "wheel-down")
            case _:
                yield from self._gamepad.translate(event)

    def _point(self, place: Point, button: str | None) -> Iterator[Event]:
        self._mouse = place
        if self._layout:
            yield from self._layout.point(place, button)


def _aiming_cursor() -> pygame.Cursor:
    crosshair = _crosshair(theme.INK)
    return pygame.Cursor(crosshair.get_rect().center, crosshair)


def _crosshair(colour: Rgb) -> Surface:
    picture = Surface((33, 33), pygame.SRCALPHA)
    centre = pygame.Vector2(16, 16)
    for ink, width in ((theme.NIGHT, 5), (colour, 3)):
        pygame.draw.aacircle(picture, ink, centre, 9 + width // 2, width - 1)
        for quarter in range(4):
            outwards = pygame.Vector2(1, 0).rotate(90 * quarter)
            pygame.draw.line(picture, ink, centre + 6 * outwards, centre + 15 * outwards, width)
    return picture
