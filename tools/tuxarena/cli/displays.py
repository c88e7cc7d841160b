"""Opening the window or the terminal, for the commands that show a game."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress

from tuxarena.app.settings import UserSettings
from tuxarena.scene.display import Display, DisplayClosed


def run_on_display(
    work: Callable[[Display], Awaitable[None]], settings: UserSettings, *, in_terminal: bool
) -> None:
    """Until the work is done or the player closes the display, which is then put back."""

    async def run() -> None:
        with suppress(DisplayClosed), _open(settings, in_terminal) as display:
            await work(display)

    asyncio.run(run())


def _open(settings: UserSettings, in_terminal: bool) -> AbstractContextManager[Display]:
    if in_terminal:
        from tuxarena.terminal.display import open_terminal

        thrifty = settings.chosen.thrifty
        return open_terminal(thrifty="SSH_CONNECTION" in os.environ if thrifty is None else thrifty)
    from tuxarena.window.display import open_window

    return open_window()
