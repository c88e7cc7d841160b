"""Playing in the user's web browser."""

import asyncio
import webbrowser
from collections.abc import Mapping, Sequence
from functools import partial
from threading import Thread
from time import monotonic

from tuxarena.cli.output import say, warn
from tuxarena.cli.private import private_server
from tuxarena.host.config.model import DEFAULT_ROOM
from tuxarena.host.web.links import page_link
from tuxarena.link import Address, list_rooms

LOOK_SECONDS = 0.5
ABSENCE_SECONDS = 15
"""A player who has left the room may only want to come back as somebody else, or to watch."""


Choices = Mapping[str, str | None]
"""What the page's form is to be filled with. None leaves a field alone, and a flag is empty."""


def open_page(address: Address, choices: Choices) -> None:
    link = partial(page_link, address.server_url, address.room, **choices)
    say(f"Opening {link(password=None)}")
    open_link(link())


def open_link(link: str) -> None:
    """With some browsers, this lasts until they are closed."""
    if not webbrowser.open(link):
        warn("No browser could be started, so open that link yourself.")


async def play_privately(options: Sequence[str], choices: Choices) -> None:
    """Serve a game with these options of `serve`, until its player has come and gone."""
    async with private_server(options, exit_when_empty=False) as server:
        address = Address.parse(server.url).of_room(DEFAULT_ROOM)
        say("The game lasts until you have left it, or press Ctrl-C here.")
        Thread(target=open_page, args=(address, {**choices, "private": ""}), daemon=True).start()
        last_seen = None
        while last_seen is None or monotonic() - last_seen < ABSENCE_SECONDS:
            rooms = await list_rooms(address)
            if any(room.players + room.spectators > room.bots for room in rooms):
                last_seen = monotonic()
            await asyncio.sleep(LOOK_SECONDS)
