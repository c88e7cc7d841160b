"""Mending what pasting and typing do to XML, where only one thing can have been meant.

Every line keeps its number.
"""

import html
import re
from html.entities import name2codepoint

MOST_REPAIRED_BYTES = 2**20
"""Nobody pastes more, and a repair takes about a second for each MiB at worst."""
ESCAPED = re.compile(r"\ufeff?\s*+&lt;")
LATE_DECLARATION = re.compile(r"\A(\ufeff?)(\s++)(<\?xml[^>]*+>)")
LITERAL = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
TAG_WITH_ATTRIBUTES = re.compile(r"<\??\w[^<>=]*+=[^<>]*+>")
DOUBLE_QUOTES = "\u201c\u201d\u201e\u2033"
SINGLE_QUOTES = "\u2018\u2019\u2032"
VALUE = re.compile(
    rf"""=\s*+(?:
        ("[^"]*+"|'[^']*+')
        |[{DOUBLE_QUOTES}]([^"{DOUBLE_QUOTES}]*+)["{DOUBLE_QUOTES}]
        |[{SINGLE_QUOTES}]([^"{SINGLE_QUOTES}]*+)[{SINGLE_QUOTES}]
    )""",
    re.VERBOSE,
)
BARE_AMPERSAND = re.compile(r"&(?!#?\w++;)")
NAMED_CHARACTER = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w++);")


def repaired(content: bytes) -> bytes:
    """Use it only on what does not parse. Bytes that are not UTF-8 pass through."""
    is_utf16 = b"\0" in content
    if is_utf16 or len(content) > MOST_REPAIRED_BYTES:
        return content
    text = content.decode(errors="surrogateescape")
    if ESCAPED.match(text):
        text = html.unescape(text)
    parts = LITERAL.split(LATE_DECLARATION.sub(r"\1\3\2", text))
    parts[::2] = map(_repaired_markup, parts[::2])
    return "".join(parts).encode(errors="surrogateescape")


def is_escaped(content: bytes) -> bool:
    """Whether it begins as the source of a web page that shows XML does."""
    return bool(ESCAPED.match(content[:1024].decode(errors="replace")))


def _repaired_markup(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    text = TAG_WITH_ATTRIBUTES.sub(lambda tag: VALUE.sub(_plain_value, tag[0]), text)
    return NAMED_CHARACTER.sub(_by_number, BARE_AMPERSAND.sub("&amp;", text))


def _plain_value(value: re.Match[str]) -> str:
    """In straight quotes, and apart from the next attribute."""
    whole, straight = value[0], value[1]
    plain = whole if straight else f'="{value[2] or value[3] or ""}"'
    return f"{plain} " if value.string[value.end()].isalpha() else plain


def _by_number(name: re.Match[str]) -> str:
    return f"&#{name2codepoint[name[1]]};" if name[1] in name2codepoint else f"&amp;{name[1]};"
