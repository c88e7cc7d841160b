"""tuxarena bot"""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import islice, repeat
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.children import BOT_TOKEN_VARIABLE, WithParent, end_with_parent
from tuxarena.cli.output import warn
from tuxarena.errors import TuxarenaError
from tuxarena.protocol.messages import Hello, Welcome

if TYPE_CHECKING:
    from tuxarena.bots.loading import BotClass, BotSpec

MAX_COUNT = 1024
SEATED_BOTS = {"xtux": "normal"}
"""What a server seats if its host names no bot, where the best would crush a newcomer."""


def bot(
    url: options.Url,
    spec: Annotated[str, typer.Option("--bot", metavar="SPEC", help=options.BOT_HELP)] = "",
    count: Annotated[
        int, typer.Option(min=1, max=MAX_COUNT, metavar="N", help="Copies to run.")
    ] = 1,
    name: options.Name = None,
    character: options.Character = None,
    password: options.Password = None,
    with_parent: WithParent = False,
) -> None:
    """Connect bots to a server. With no --bot, the game's default built-in one plays."""
    import asyncio

    from tuxarena.bots.live import play_live
    from tuxarena.bots.loading import BotClass, BotSpec, require_game
    from tuxarena.bots.nicknames import names_and_characters
    from tuxarena.cli.signals import unless_stopped
    from tuxarena.link import LinkError, make_hello

    def bot_for(welcome: Welcome) -> BotClass | BotSpec:
        seated = token and not spec and SEATED_BOTS.get(welcome.game)
        named = BotSpec.parse(seated) if seated else chosen
        player = require_game(own, welcome.game) if own else _player(named, welcome.game)
        if not with_parent:
            warn(f"{welcome.name} joined the room {welcome.room}.")
        return player

    async def play_one(hello: Hello) -> TuxarenaError:
        try:
            return await play_live(url, hello, bot_for, named=bool(name) and count == 1)
        except LinkError as refusal:
            # A person may have taken its seat while it started, which is no matter for the others.
            if refusal.code == "dismissed":
                return refusal
            raise

    async def play(hellos: list[Hello]) -> None:
        try:
            # However one bot ends, the group waits for each of the others to give up its seat.
            async with asyncio.TaskGroup() as group:
                games = [group.create_task(play_one(hello)) for hello in hellos]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        if not with_parent:
            warn(str(games[0].result()))

    if with_parent:
        end_with_parent()
    with redirect_stdout(sys.stderr), suppress(KeyboardInterrupt):
        chosen = BotSpec.parse(spec)
        if chosen.folder:
            os.chdir(chosen.folder)
        own = chosen.load_file() if chosen.file else None
        looks: Iterator[tuple[str, str | None]]
        if own or chosen.command or name or "=" in spec:
            looks = repeat((chosen.name, own.character if own else chosen.character))
        else:
            looks = names_and_characters(chosen.name)
        token = os.environ.get(BOT_TOKEN_VARIABLE)
        hellos = [
            make_hello(name or usual_name, character or usual_character, password, False, token)
            for usual_name, usual_character in islice(looks, count)
        ]
        asyncio.run(unless_stopped(play(hellos)))


def _player(spec: "BotSpec", game: str) -> "BotClass | BotSpec":
    if not spec.command:
        return spec.load(game)
    spec.find_program()
    return spec
