"""Wording for messages, and keeping other people's text harmless in them."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

UNPRINTABLE = re.compile(
    "["
    "\x00-\x1f\x7f-\x9f"  # controls
    "\u2028\u2029"  # line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # direction overrides and isolates
    "\ud800-\udfff"  # lone surrogates, which stand for undecodable bytes in a file name
    "]"
)
LONGEST_QUOTATION = 60
SWITCH_WORDS = {"yes": True, "on": True, "no": False, "off": False}


def printable(text: str) -> str:
    """The text with whatever could steer a terminal or split a log line written as an escape."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str) -> str:
    """A value from a file or a client, fit to stand in a message. A long one loses its middle."""
    if len(text) > LONGEST_QUOTATION:
        half = LONGEST_QUOTATION // 2
        text = f"{text[:half]}...{text[-half:]}"
    return f"'{printable(text)}'"


def suggestion(wrong: str, valid: Iterable[str]) -> str:
    """The tail of a message that offers the nearest valid name, or nothing if none is near."""
    return offer(nearest(wrong, valid))


def suggestion_or_list(wrong: str, valid: Collection[str]) -> str:
    """As `suggestion`, but if no name is near, it offers them all."""
    return suggestion(wrong, valid) or f"; choose from {', '.join(valid)}"


def nearest(wrong: str, valid: Iterable[str]) -> str | None:
    by_folded = {name.casefold(): name for name in valid}
    close = get_close_matches(wrong[:LONGEST_QUOTATION].casefold(), by_folded, n=1)
    return by_folded[close[0]] if close else None


def offer(name: str | None) -> str:
    return "" if name is None else f"; did you mean {quoted(name)}?"


def key_meant(typed: str, keys: Collection[str]) -> str:
    """The key of a setting, whatever the letter case and dashes with which it was typed."""
    return typed if typed in keys else typed.strip().lower().replace("-", "_")


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 door", "3 doors"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def as_clock(seconds: int) -> str:
    """Minutes and seconds: "2:05"."""
    return f"{seconds // 60}:{seconds % 60:02}"


def as_duration(seconds: float) -> str:
    """Roughly, in one unit: "90 minutes", "3 days"."""
    units = ("day", 86400), ("hour", 3600), ("minute", 60)
    fitting = (
        (name, size) for name, size in units if seconds > 1.5 * size or abs(seconds - size) < 2
    )
    name, size = next(fitting, ("second", 1))
    return counted(max(1, round(seconds / size)), name)


def as_sentence(text: str) -> str:
    """With a capital, unless it starts with a path or an address."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
