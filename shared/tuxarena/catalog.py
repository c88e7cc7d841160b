"""The table of games, and the way to each one's parts.

A game has a module of its own name in each of `formats`, `protocol`, `games`, `views`, `frontends`,
`browser`, `bots`, `checks` and `training`. They are imported on first use, so nobody pays for a
game they do not play.
"""

from importlib import import_module
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.text import quoted

GAMES = ("xtux", "tactics", "mice")


def part(package: str, game: str, name: str) -> Any:
    """What `tuxarena.<package>.<game>` calls `name`."""
    if game not in GAMES:
        raise TuxarenaError(f"there is no game called {quoted(game)}; upgrade tuxarena to play it")
    return getattr(import_module(f"tuxarena.{package}.{game}"), name)
