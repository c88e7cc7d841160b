"""The protocol pages stay in step with the declarations."""

import re

import pytest
from msgspec import inspect

from tests.running import ROOT
from tuxarena.catalog import GAMES
from tuxarena.protocol.codec import FROM_CLIENT, FROM_SERVER, client_messages, server_messages
from tuxarena.protocol.messages import HeldInput, Hello, LevelStart, State

COMMON = (Hello, HeldInput, LevelStart, State, *FROM_CLIENT, *FROM_SERVER)


def sections(page):
    """The text under each heading that names a message type, sub-headings included."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    found = {}
    for heading in re.finditer(r"^(#+) .*$", text, re.MULTILINE):
        rest = text[heading.end() :]
        body = re.split(rf"^#{{1,{len(heading[1])}}} ", rest, maxsplit=1, flags=re.MULTILINE)[0]
        for kind in re.findall(r"`(\w+)`", heading[0]):
            found[kind] = found.get(kind, "") + body
    return found


def fields_within(info):
    """The names of all the fields in a type, however deep."""
    for field in getattr(info, "fields", ()):
        yield field.encode_name
        yield from fields_within(field.type)
    inner = (getattr(info, name, None) for name in ("item_type", "value_type"))
    for each in (
        *filter(None, inner),
        *getattr(info, "types", ()),
        *getattr(info, "item_types", ()),
    ):
        yield from fields_within(each)


def undocumented(message, *pages):
    kind = message.__struct_config__.tag
    text = "".join(sections(page).get(kind, "") for page in pages)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    return set(fields_within(inspect.type_info(message))) - named if text else {kind}


@pytest.mark.parametrize("message", COMMON)
def test_every_field_of_a_common_message_is_documented(message):
    assert not undocumented(message, "protocol.md")


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_has_all_its_fields_and_no_message_that_does_not_exist(game):
    page = f"protocol-{game}.md"
    own = {*client_messages(game).values(), *server_messages(game).values()} - set(COMMON)
    missing = {message: undocumented(message, "protocol.md", page) for message in own}
    assert {message: fields for message, fields in missing.items() if fields} == {}
    declared = {message.__struct_config__.tag for message in own}
    declared.update(*(fields_within(inspect.type_info(message)) for message in own))
    assert set(sections(page)) <= declared


def test_the_common_page_has_no_message_that_does_not_exist():
    assert set(sections("protocol.md")) == {message.__struct_config__.tag for message in COMMON}
