"""Any gamepad that SDL knows, as keys and two sticks."""

from collections.abc import Iterator
from math import hypot

import pygame
from pygame._sdl2 import controller

from tuxarena.scene import Point
from tuxarena.scene.display import Event, KeyDown, KeyUp

FULL_TILT = 2**15
DEAD_ZONE = 0.25
TRIGGER_PULL = 0.4
BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad-a",
    pygame.CONTROLLER_BUTTON_B: "pad-b",
    pygame.CONTROLLER_BUTTON_X: "pad-x",
    pygame.CONTROLLER_BUTTON_Y: "pad-y",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad-up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad-down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad-left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad-right",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad-lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad-rb",
    pygame.CONTROLLER_BUTTON_START: "pad-start",
    pygame.CONTROLLER_BUTTON_BACK: "pad-back",
}
TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad-lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad-rt",
}


class Gamepad:
    def __init__(self) -> None:
        controller.init()
        self._open: list[controller.Controller] = []
        self._axes: dict[int, float] = {}

    @property
    def left_stick(self) -> Point:
        return self._stick(pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)

    @property
    def right_stick(self) -> Point:
        return self._stick(pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY)

    def centre(self) -> None:
        self._axes.clear()

    def translate(self, event: pygame.Event) -> Iterator[Event]:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                # SDL reports a gamepad only for as long as somebody holds it open.
                self._open.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERDEVICEREMOVED:
                self._open = [each for each in self._open if each.attached()]
                self.centre()
                yield from map(KeyUp, (*BUTTONS.values(), *TRIGGERS.values()))
            case pygame.CONTROLLERBUTTONDOWN if event.button in BUTTONS:
                yield KeyDown(BUTTONS[event.button])
            case pygame.CONTROLLERBUTTONUP if event.button in BUTTONS:
                yield KeyUp(BUTTONS[event.button])
            case pygame.CONTROLLERAXISMOTION:
                was_pulled = self._axes.get(event.axis, 0) > TRIGGER_PULL
                self._axes[event.axis] = event.value / FULL_TILT
                is_pulled = self._axes[event.axis] > TRIGGER_PULL
                if event.axis in TRIGGERS and is_pulled != was_pulled:
                    yield (KeyDown if is_pulled else KeyUp)(TRIGGERS[event.axis])

    def _stick(self, across: int, down: int) -> Point:
        x, y = self._axes.get(across, 0), self._axes.get(down, 0)
        return (x, y) if hypot(x, y) > DEAD_ZONE else (0, 0)
