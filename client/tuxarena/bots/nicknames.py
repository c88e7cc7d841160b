"""Names and looks for built-in bots on a server, so that people can tell them apart."""

from collections.abc import Iterator
from itertools import cycle
from random import sample

from tuxarena.bots.loading import player_name
from tuxarena.names import BOT_NICKNAMES

CHARACTERS = ("PUFFIN", "FOX", "WALRUS", "TUX")
"""Those of the bundled data. A game that has no such character gives its own default."""


def names_and_characters(kind: str) -> Iterator[tuple[str, str]]:
    """Endless pairs of a name, which tells the kind of bot, and a character."""
    nicknames = sample(BOT_NICKNAMES, len(BOT_NICKNAMES))
    names = (player_name(f"{name} ({kind})") for name in nicknames)
    return zip(cycle(names), cycle(CHARACTERS))
