"""The names that a server gives out, so that nobody can pass for a bot or for somebody's id."""

import re
from collections.abc import Collection

from tuxarena.names import BOT_NICKNAMES, first_free_name, name_keys

RESERVED = re.compile(r"[(\[{] ?bot ?[)\]}]")
ID = re.compile(r"[il]d: ?\d+|#\d+")
"""As an order names a seat or a player. In a name's key, a capital I may have become an l."""
NAMELESS = "player"


def name_for_person(asked: str) -> str:
    """The name itself, or else its words without the punctuation that makes it a reserved one."""
    words = " ".join(re.findall(r"[^\W_]+", asked))
    return next((name for name in (asked, words) if not _is_reserved(name)), NAMELESS)


def name_for_bot(asked: str, taken: Collection[str]) -> str:
    """Each process of bots picks its own nicknames, so one may have to be changed for another."""
    nickname, space, kind = asked.partition(" ")
    others = [other + space + kind for other in BOT_NICKNAMES if nickname in BOT_NICKNAMES]
    return first_free_name([asked, *others], taken) or asked


def _is_reserved(name: str) -> bool:
    return any(not key or RESERVED.search(key) or ID.fullmatch(key) for key in name_keys(name))
