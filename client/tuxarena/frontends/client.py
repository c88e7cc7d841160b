"""The client from start to finish: the start menu, private games and visits."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass

from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import PrivateGame, Visit
from tuxarena.frontends.menus import Menu
from tuxarena.frontends.session import Session
from tuxarena.frontends.settings import Settings
from tuxarena.frontends.sources import Server
from tuxarena.frontends.start import StartPage
from tuxarena.frontends.waiting import BLANK, GaveUpError, Pace, patiently
from tuxarena.link import Address, Connection, join, make_hello
from tuxarena.scene import Scene
from tuxarena.scene.display import Display

PRIVATE_PATIENCE_SECONDS = 1

Launcher = Callable[[Sequence[str]], AbstractAsyncContextManager[str]]
"""Runs a server with some options of `serve`, and gives its URL."""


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
        self._adjust()
        async with AsyncExitStack() as stack:
            with suppress(GaveUpError):
                connection = await patiently(self.display, _title(wish), self._enter(wish, stack))
                await Session(Server(connection), self.display, self.settings).run(most_frames)

    async def _enter(self, wish: PrivateGame | Visit, stack: AsyncExitStack) -> Connection:
        name, character = self.settings.name, self.settings.chosen.character or None
        if isinstance(wish, Visit):
            hello = make_hello(name, character, wish.password, wish.spectate)
            return await stack.enter_async_context(join(wish.url, hello))
        hello = make_hello(name, wish.character or character, spectate=wish.spectate)
        url = await stack.enter_async_context(self.launch(wish.options))
        return await stack.enter_async_context(join(url, hello, PRIVATE_PATIENCE_SECONDS))

    async def _choose(self, menu: Menu) -> PrivateGame | Visit:
        display, pace = self.display, Pace()
        while True:
            for event in display.events():
                if isinstance(outcome := menu.handle(event), PrivateGame | Visit):
                    return outcome
            if display.ready:
                self._adjust()
                behind = menu.preview(display.screen) or BLANK
                world = behind.camera, behind.things, behind.background
                display.show(Scene(*world, panels=[menu.panel()], sounds=menu.take_sounds()))
            await pace.next_frame()

    def _adjust(self) -> None:
        self.display.adjust(fullscreen=self.settings.chosen.fullscreen, volume=self.settings.volume)


def _title(wish: PrivateGame | Visit) -> str:
    if isinstance(wish, Visit):
        return f"Joining {Address.parse(wish.url).server}"
    return "Starting a game"
