"""Comparing the names that people type, which can be spelt in many ways and still look alike."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from unicodedata import category, normalize

INVISIBLE = re.compile(
    "["
    "\u034f\u17b4\u17b5"  # joiners that are classed as marks
    "\u115f\u1160\u2800\u3164\uffa0"  # fillers and blanks that are classed as letters or symbols
    "\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"  # variation selectors
    "]"
)
"""Besides the format characters, such as the zero-width space."""
LONGEST_NAME = 24
REMEMBERED_NAMES = 8192
BOT_NICKNAMES = (
    *("Auk", "Berg", "Brine", "Drift", "Eider", "Fjord", "Floe", "Fulmar", "Gale", "Kelp"),
    *("Krill", "Petrel", "Pip", "Rime", "Skua", "Sleet", "Slush", "Sprat", "Tern", "Thaw"),
    *("Cod", "Cove", "Flurry", "Frost", "Gannet", "Hail", "Inlet", "Murre", "Orca", "Prion"),
    *("Reef", "Seal", "Shoal", "Smelt", "Squall", "Squid", "Surf", "Swell", "Tide", "Tundra"),
)


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing, hidden marks or look-alike letters."""
    return not name_keys(one).isdisjoint(name_keys(other))


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that somebody means. An exact match wins over one that is merely the same."""
    same = [name for name in names if same_name(typed, name)]
    return typed if typed in same else next(iter(same), None)


def first_free_name(candidates: Iterable[str], taken: Iterable[str]) -> str | None:
    """The first candidate that is not the same as any name that is taken."""
    keys = {key for name in taken for key in name_keys(name)}
    return next((name for name in candidates if keys.isdisjoint(name_keys(name))), None)


def numbered_names(name: str) -> Iterator[str]:
    """A name, and then without end what it becomes when it is taken: "Ann 2", "Ann 3"."""
    yield name
    for suffix in map(" {}".format, count(2)):
        yield name[: LONGEST_NAME - len(suffix)] + suffix


@lru_cache(REMEMBERED_NAMES)
def name_keys(name: str) -> frozenset[str]:
    """How a name is spelt and how it looks. Names that share a key are the same.

    It takes two, since letters that look alike as capitals may not do so in lower case.
    """
    plain = plainly_spelt(name)
    looks = plain if plain.isascii() else "".join(map(_latin_look_alike, plain))
    return frozenset((plain.casefold(), looks.replace("I", "l").casefold()))


def plainly_spelt(text: str) -> str:
    """With no hidden characters, single spaces, and wide or joined letters as ordinary ones."""
    seen = (each for each in normalize("NFKD", text) if category(each) != "Cf")
    return " ".join(INVISIBLE.sub("", "".join(seen)).split())


def _latin_look_alike(character: str) -> str:
    # Its tables take a tenth of a second to load, and most servers never need them.
    from confusable_homoglyphs.confusables import confusables_data

    twins = () if character.isascii() else confusables_data.get(character, ())
    return next((twin["c"] for twin in twins if twin["c"].isascii()), character)
