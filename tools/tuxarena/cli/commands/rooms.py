"""tuxarena rooms"""

from typing import Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import say, say_json, say_table


def rooms(
    url: options.Url,
    unopened: Annotated[
        bool, typer.Option("--all", help="In a cluster, also list rooms that no node has opened.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the rooms of a server, or of its whole cluster."""
    import asyncio

    from tuxarena.link import Address, list_rooms

    listed = asyncio.run(list_rooms(Address.parse(url), unopened))
    if as_json:
        say_json(listed)
    elif not listed:
        say("No room is open.")
    else:
        say_table(
            ("Room", "Game", "Map", "Mode", "Players", "URL"),
            (
                (
                    room.name + " (password)" * room.locked,
                    room.game,
                    room.map,
                    room.gametype or room.mode,
                    f"{room.players}/{room.capacity}",
                    room.url,
                )
                for room in listed
            ),
        )
