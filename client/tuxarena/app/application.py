"""The client from start to finish: the start menu, private games and visits."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass

from tuxarena.app.keys import COMMON
from tuxarena.app.menus.menu import Menu
from tuxarena.app.menus.start import StartPage
from tuxarena.app.session.session import Session
from tuxarena.app.session.sources import Launched, Server
from tuxarena.app.settings import SWITCHES, Settings
from tuxarena.app.waiting import BLANK, GaveUpError, Pace, patiently
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import PrivateGame, Visit
from tuxarena.link import Address, join, make_hello
from tuxarena.scene import Scene
from tuxarena.scene.display import Display, KeyDown

PRIVATE_PATIENCE_SECONDS = 1
FUNCTION_KEY = re.compile(r"f\d+")


Launcher = Callable[[Sequence[str]], AbstractAsyncContextManager[Launched]]
"""Runs a server with some options of `serve`."""


@dataclass(frozen=True, slots=True)
class Client:
    display: Display
    settings: Settings
    launch: Launcher

    async def run_menu(self) -> None:
        """Game after game, until DisplayClosed is raised."""
        menu = Menu(StartPage(self.settings, self.display), "menu")
        while True:
            wish = await self._choose(menu)
            try:
                await self.play(wish)
            except TuxarenaError as error:
                menu.note = str(error)
            else:
                menu.go_to_first_page()

    async def play(self, wish: PrivateGame | Visit, most_frames: int | None = None) -> None:
        """Until the player leaves. Raises a TuxarenaError, or DisplayClosed."""
        self.settings.apply_to(self.display)
        async with AsyncExitStack() as stack:
            with suppress(GaveUpError):
                server = await patiently(self.display, _title(wish), self._enter(wish, stack))
                await Session(server, self.display, self.settings).run(most_frames)

    async def _enter(self, wish: PrivateGame | Visit, stack: AsyncExitStack) -> Server:
        name, character = self.settings.name, self.settings.chosen.character or None
        if isinstance(wish, Visit):
            hello = make_hello(name, character, wish.password, wish.spectate)
            return Server(await stack.enter_async_context(join(wish.url, hello)))
        hello = make_hello(name, character, spectate=wish.spectate)
        own = await stack.enter_async_context(self.launch(wish.options))
        connection = await stack.enter_async_context(join(own.url, hello, PRIVATE_PATIENCE_SECONDS))
        return Server(connection, own)

    async def _choose(self, menu: Menu) -> PrivateGame | Visit:
        display, pace = self.display, Pace()
        while True:
            for event in display.events():
                if isinstance(event, KeyDown):
                    self._switch(event.key)
                if isinstance(outcome := menu.handle(event), PrivateGame | Visit):
                    return outcome
            if display.ready:
                self.settings.apply_to(self.display)
                behind = menu.preview(display.screen) or BLANK
                world = behind.camera, behind.things, behind.background
                display.show(Scene(*world, panels=[menu.panel()], sounds=menu.take_sounds()))
            await pace.next_frame()

    def _switch(self, key: str) -> None:
        """Full screen and mute work in the menu too, unless their keys are for typing."""
        action = COMMON.rebound(self.settings.bindings("common")).action_of(key)
        if action in SWITCHES and FUNCTION_KEY.fullmatch(key):
            with suppress(TuxarenaError):
                self.settings.flip(action)


def _title(wish: PrivateGame | Visit) -> str:
    if isinstance(wish, Visit):
        return f"Joining {Address.parse(wish.url).server}"
    return "Starting a game"
