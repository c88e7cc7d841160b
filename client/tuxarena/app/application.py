"""The client from start to finish: the start menu, private games and remote ones."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, field

from tuxarena.app.menus.menu import Menu
from tuxarena.app.menus.start import StartPage
from tuxarena.app.session.session import Session
from tuxarena.app.session.sources import LiveSource, PrivateServer
from tuxarena.app.settings import UserSettings
from tuxarena.app.shortcuts import SHORTCUTS, function_key_action, run_shortcut
from tuxarena.app.waiting import BLANK, FrameLimiter, WaitCancelledError, show_while
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import ChosenGame, RemoteGame
from tuxarena.link import Address, Keyring, join, make_hello
from tuxarena.scene import Scene
from tuxarena.scene.display import Display

PRIVATE_RETRY_SECONDS = 1
REMOTE_RETRY_SECONDS = 300


Launcher = Callable[[Sequence[str]], AbstractAsyncContextManager[PrivateServer]]
"""Runs a server with some options of `serve`."""


@dataclass(frozen=True, slots=True)
class Application:
    """Shows the start menu, joins or starts the chosen game, and runs a Session in it."""

    display: Display
    settings: UserSettings
    launch: Launcher
    keyring: Keyring = field(default_factory=Keyring)

    async def run_menu(self) -> None:
        """Game after game, until DisplayClosed is raised."""
        menu = Menu(StartPage(self.settings, self.display), "menu")
        while True:
            game = await self._choose(menu)
            try:
                await self.play(game)
            except TuxarenaError as error:
                menu.show_error(error)
            else:
                menu.go_to_first_page()

    async def play(self, game: ChosenGame, most_frames: int | None = None) -> None:
        """Until the player leaves. Raises a TuxarenaError, or DisplayClosed."""
        self.settings.apply_to(self.display)
        async with AsyncExitStack() as stack:
            with suppress(WaitCancelledError):
                source = await show_while(self.display, _title(game), self._enter(game, stack))
                await Session(source, self.display, self.settings).run(most_frames)

    async def _enter(self, game: ChosenGame, stack: AsyncExitStack) -> LiveSource:
        name, character = self.settings.name, self.settings.chosen.character or None
        if isinstance(game, RemoteGame):
            hello = make_hello(name, character, game.password, game.spectate)
            joining = join(
                game.url, hello, REMOTE_RETRY_SECONDS, through_restarts=True, keyring=self.keyring
            )
            return LiveSource(await stack.enter_async_context(joining))
        hello = make_hello(name, character, spectate=game.spectate)
        own = await stack.enter_async_context(self.launch(game.options))
        connection = await stack.enter_async_context(join(own.url, hello, PRIVATE_RETRY_SECONDS))
        return LiveSource(connection, own)

    async def _choose(self, menu: Menu) -> ChosenGame:
        display, limiter = self.display, FrameLimiter()
        while True:
            for event in display.events():
                if (action := function_key_action(event, self.settings)) in SHORTCUTS:
                    self._run_shortcut(action, menu)
                elif isinstance(outcome := menu.handle(event), ChosenGame):
                    return outcome
            if display.ready:
                self.settings.apply_to(self.display)
                behind = menu.preview(display.screen) or BLANK
                world = behind.camera, behind.things, behind.background
                display.show(Scene(*world, panels=[menu.panel()], sounds=menu.take_sounds()))
            await limiter.next_frame()

    def _run_shortcut(self, action: str, menu: Menu) -> None:
        try:
            menu.show_note(run_shortcut(action, self.display, self.settings))
        except TuxarenaError as error:
            menu.show_error(error)


def _title(game: ChosenGame) -> str:
    if isinstance(game, RemoteGame):
        return f"Joining {Address.parse(game.url).server}"
    return "Starting a game"
