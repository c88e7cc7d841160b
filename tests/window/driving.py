"""The real window, worked by key presses, with a look at each scene that it shows."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import pygame

from tests.waiting import until
from tuxarena.app.application import Application
from tuxarena.app.settings import UserSettings
from tuxarena.cli.private import private_server
from tuxarena.scene import Choice
from tuxarena.window.display import SMALLEST_SIZE, open_window


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))


def post_key(kind, key, *, scancode=0, mod=0, unicode=""):
    post(kind, key=pygame.key.key_code(key), scancode=scancode, mod=mod, unicode=unicode)


def hold(*keys, **details):
    for key in keys:
        post_key(pygame.KEYDOWN, key, **details)


def release(*keys):
    for key in keys:
        post_key(pygame.KEYUP, key)


def tap(*keys):
    for key in keys:
        hold(key)
        release(key)


def write(text):
    post(pygame.TEXTINPUT, text=text)


class WindowDriver:
    def __init__(self, window):
        self.window = window
        self.scene = self.task = None
        self.frames = 0
        self.sounds = []
        self._show, window.show = window.show, self.show

    def show(self, scene):
        self._show(scene)
        self.scene, self.frames = scene, self.frames + 1
        self.sounds += scene.sounds

    async def until(self, condition):
        """As it waits, an error in the client is raised here."""

        def check():
            if self.task.done():
                self.task.result()
            return self.scene and condition()

        try:
            return await until(check)
        except TimeoutError:
            raise AssertionError(f"it never happened; the screen has:\n{self.words}") from None

    async def pass_frames(self, count):
        last = self.frames + count
        await self.until(lambda: self.frames >= last)

    async def sees(self, text):
        await self.until(lambda: text in self.words)

    async def choose(self, text):
        """Move down a menu to a choice, and press enter."""
        await self.pass_frames(2)
        await self.until(lambda: any(choice.text == text for choice in self.choices))
        choices = self.choices
        now = next(at for at, choice in enumerate(choices) if choice.selected)
        wanted = next(at for at, choice in enumerate(choices) if choice.text == text)
        tap(*["down"] * ((wanted - now) % len(choices)), "return")
        await self.pass_frames(2)

    async def leave(self):
        tap("f10")
        await self.choose("Leave")

    @property
    def choices(self):
        items = (item for panel in self.scene.panels[-1:] for item in panel.items)
        return [item for item in items if isinstance(item, Choice)]

    @property
    def words(self):
        scene = self.scene
        items = [*scene.status, *(item for panel in scene.panels for item in panel.items)]
        return "\n".join(
            (
                *(panel.title for panel in scene.panels),
                *(f"{item.text} {item.value}" for item in items),
                *(f"{remark.speaker}: {remark.text}" for remark in scene.remarks),
                *(scene.objective, scene.banner, scene.footnote),
            )
        )


@asynccontextmanager
async def in_window(game=None):
    """A client that plays the game given, or else shows its menu."""
    with patch("tuxarena.window.display.USUAL_SIZE", SMALLEST_SIZE), open_window() as window:
        driver = WindowDriver(window)
        settings = UserSettings()
        settings.override(name="Zoë")
        client = Application(window, settings, private_server)
        driver.task = asyncio.create_task(client.play(game) if game else client.run_menu())
        try:
            yield driver
        finally:
            driver.task.cancel()
            await asyncio.wait([driver.task])
