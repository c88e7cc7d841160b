"""Passing time: between frames, and while something slow is under way."""

import asyncio
from collections.abc import Coroutine
from time import monotonic
from typing import Any, TypeVar

from tuxarena.app.menus.menu import CANCEL
from tuxarena.scene import Box, Camera, Item, Label, Panel, Scene, theme
from tuxarena.scene.display import Display, KeyDown

FRAME_SECONDS = 1 / 60
BLANK = Scene(Camera.on(Box(0, 0, 1, 1)), background=theme.NIGHT)

T = TypeVar("T")


class WaitCancelledError(Exception):
    """The player chose not to wait."""


class FrameLimiter:
    """Keeps a loop to the frame rate. However late it runs, the network gets its turn."""

    def __init__(self) -> None:
        self._due = self._began = monotonic()

    async def next_frame(self) -> float:
        """Gives the seconds since the last frame began."""
        self._due = max(self._due + FRAME_SECONDS, monotonic() + FRAME_SECONDS / 10)
        await asyncio.sleep(self._due - monotonic())
        before, self._began = self._began, monotonic()
        return self._began - before


def waiting_scene(title: str, item: Item) -> Scene:
    return Scene(BLANK.camera, (), BLANK.background, panels=[Panel(title, [item], "centre")])


async def show_while(display: Display, title: str, work: Coroutine[Any, Any, T]) -> T:
    """Await something while the display stays alive. Raises WaitCancelledError."""
    task = asyncio.create_task(work)
    scene = waiting_scene(title, Label("Press Escape to cancel.", colour=theme.DIM))
    try:
        while not task.done():
            if any(isinstance(each, KeyDown) and each.key in CANCEL for each in display.events()):
                raise WaitCancelledError
            if display.ready:
                display.show(scene)
            await asyncio.wait([task], timeout=FRAME_SECONDS)
        return task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
