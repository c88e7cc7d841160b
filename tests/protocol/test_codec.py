from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuxarena.catalog import GAMES
from tuxarena.protocol.codec import (
    ProtocolError,
    client_messages,
    decode_from_client,
    decode_from_server,
    decode_hello,
    encode,
    encode_state,
)
from tuxarena.protocol.messages import Hello, Notice
from tuxarena.text import UNPRINTABLE

SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()
VALUES = st.recursive(
    SCALARS | st.binary(), lambda inner: st.lists(inner, max_size=3), max_leaves=5
)


def hello(**fields):
    return msgpack.packb({"type": "hello", "protocol": 1, "name": "ann", **fields})


def test_a_hello_keeps_accents_and_ignores_unknown_fields():
    assert decode_hello(hello(name="Zoë", later=[1])) == Hello(1, "Zoë")


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (hello(protocol=2), "bad_protocol", "protocol 1"),
        (hello(type="chat"), "bad_message", "must be a hello"),
        (hello(name="x" * 25), "bad_message", "<= 24"),
        (hello(name="  "), "bad_message", "blank"),
        (hello(name=5), "bad_message", "name"),
        (hello(later=list(range(65))), "bad_message", "64 items"),
        (hello() + b"\x00", "bad_message", "one msgpack map"),
        (msgpack.packb([1]), "bad_message", "msgpack map"),
        (b"\x91" * 4000, "bad_message", "msgpack map"),
        *((hello(name=f"a{c}b"), "bad_message", "control") for c in "\x1b\r\n\0\x9b\u202e\u2028"),
    ],
)
def test_a_bad_hello_is_refused_with_its_cause(data, code, words):
    with pytest.raises(ProtocolError, match=words) as refusal:
        decode_hello(data)
    assert refusal.value.code == code


@given(st.binary(max_size=64))
def test_any_bytes_give_a_message_or_a_protocol_error(data):
    with suppress(ProtocolError):
        assert type(decode_from_client(data, "xtux")) in client_messages("xtux").values()
    with suppress(ProtocolError):
        decode_from_server(data, "xtux")


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_fields_give_a_message_that_survives_the_wire_or_a_printable_refusal(game, data):
    kind, declaration = data.draw(st.sampled_from(list(client_messages(game).items())))
    names = st.sampled_from([*declaration.__struct_encode_fields__, "unknown"])
    sent = msgpack.packb({**data.draw(st.dictionaries(names, VALUES)), "type": kind})
    try:
        message = decode_from_client(sent, game)
    except ProtocolError as error:
        refusal = str(error)
    else:
        refusal = ""
        assert decode_from_client(encode(message), game) == message
    assert not UNPRINTABLE.search(refusal)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"type": "input", "": [0] * 65}, "64 items"),
        ({"seq": 1}, "field called type"),
        ({"type": "input", 1: 2}, "text keys"),
        ({"type": "hello"}, "no message type"),
        ({"type": "input", "seq": -1}, "bad input"),
    ],
)
def test_the_shortest_bad_messages_are_refused_like_long_ones(fields, words):
    with pytest.raises(ProtocolError, match=words):
        decode_from_client(msgpack.packb(fields), "xtux")


def test_a_client_ignores_types_and_fields_from_a_later_release():
    assert decode_from_server(msgpack.packb({"type": "weather"}), "xtux") is None
    notice = msgpack.packb({"type": "notice", "text": "hi", "font": 3})
    assert decode_from_server(notice, "xtux") == Notice("hi")


@pytest.mark.parametrize("count", [0, 15, 16, 1000])
def test_rows_encoded_earlier_join_into_one_message(count):
    rows = [[number, "x"] for number in range(count)]
    state = encode_state({"sky": 1}, [msgpack.packb(row) for row in rows], tick=3, ack=2)
    whole = {"type": "state", "tick": 3, "ack": 2, "sky": 1, "entities": rows}
    assert msgpack.unpackb(state) == whole
