"""tuxarena bot"""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import islice, repeat
from typing import Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.children import WithParent, end_with_parent
from tuxarena.cli.output import warn

MAX_COUNT = 1024


def bot(
    url: options.Url,
    spec: Annotated[str, typer.Option("--bot", metavar="SPEC", help=options.BOT_HELP)] = "",
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, metavar="N", help="How many.")] = 1,
    name: options.Name = None,
    character: options.Character = None,
    password: options.Password = None,
    with_parent: WithParent = False,
) -> None:
    """Connect bots to a server. With no --bot, the game's best built-in one plays."""
    import asyncio

    from tuxarena.bots.guises import guises
    from tuxarena.bots.live import play_live
    from tuxarena.bots.loading import BotSpec, require_game
    from tuxarena.link import make_hello

    async def play(chosen: BotSpec) -> None:
        own = chosen.load_file() if chosen.file else None
        looks: Iterator[tuple[str, str | None]]
        if own or name or "=" in spec:
            looks = repeat((chosen.name, own.character if own else None))
        else:
            looks = guises(chosen.name)
        token = os.environ.get("TUXARENA_BOT_TOKEN")
        hellos = [
            make_hello(name or usual_name, character or usual_character, password, False, token)
            for usual_name, usual_character in islice(looks, count)
        ]
        load = partial(require_game, own) if own else chosen.load
        reasons = await asyncio.gather(*(play_live(url, hello, load) for hello in hellos))
        if not with_parent:
            warn(str(reasons[0]))

    if with_parent:
        end_with_parent()
    with redirect_stdout(sys.stderr), suppress(KeyboardInterrupt):
        asyncio.run(play(BotSpec.parse(spec)))
