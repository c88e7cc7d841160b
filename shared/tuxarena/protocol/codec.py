"""Messages to bytes and back. Code behind the decoder sees only checked, typed values."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Final

import msgpack
import msgspec

from tuxarena.catalog import part
from tuxarena.protocol import community, messages
from tuxarena.protocol.errors import ProtocolError as ProtocolError
from tuxarena.protocol.messages import PROTOCOL, Dialect, Hello, Message
from tuxarena.text import quoted

MAX_MESSAGE_BYTES: Final = 4096
MAX_ITEMS: Final = 64
_TOO_SHORT_FOR_MAX_ITEMS: Final = 72
"""A message of up to this many bytes has no room for both a type and too long an array."""

FROM_CLIENT = (
    messages.Say,
    messages.Watch,
    messages.Vote,
    messages.Ping,
    messages.ListMaps,
    community.ListStandings,
    community.ListModeration,
)
FROM_SERVER = (
    messages.Welcome,
    messages.Notice,
    messages.Chat,
    messages.Kill,
    messages.Scores,
    messages.Result,
    messages.Pong,
    messages.MapList,
    messages.Redirect,
    messages.Error,
    community.Standings,
    community.Role,
    community.Moderation,
)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, which is what a policy gives."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be sent in a message")
    return value.tolist()


encode: Final = msgspec.msgpack.Encoder(enc_hook=_plain).encode
encode_json: Final = msgspec.json.Encoder(enc_hook=_plain).encode
_array_header: Final = cache(msgpack.Packer().pack_array_header)


@cache
def dialect_of(game: str) -> Dialect:
    dialect: Dialect = part("protocol", game, "DIALECT")
    return dialect


def by_type(classes: Iterable[type[Message]]) -> dict[str, type[Message]]:
    return {str(message.__struct_config__.tag): message for message in classes}


@cache
def client_messages(game: str) -> Mapping[str, type[Message]]:
    """What a client may send after its `hello`, by type."""
    dialect = dialect_of(game)
    held = () if dialect.idle is None else (type(dialect.idle),)
    return by_type((*FROM_CLIENT, *held, *dialect.commands))


@cache
def server_messages(game: str | None) -> Mapping[str, type[Message]]:
    """What a server may send, by type. Until its `welcome`, the game is not known."""
    if game is None:
        return by_type(FROM_SERVER)
    dialect = dialect_of(game)
    return by_type((*FROM_SERVER, dialect.level, dialect.state, *dialect.news))


def encode_state(
    fields: Mapping[str, object], rows: Sequence[bytes] | None, tick: int = 0, ack: int = 0
) -> bytes:
    """A `state` whose `entities`, if it has any, are rows that were encoded earlier."""
    if rows is None:
        return encode({"type": "state", "tick": tick, "ack": ack, **fields})
    state = encode({"type": "state", "tick": tick, "ack": ack, **fields, "entities": None})
    # The rows take the place of that None, which is the last byte.
    return b"".join([state[:-1], _array_header(len(rows)), *rows])


def decode_hello(data: bytes) -> Hello:
    """A client's first message. Raises ProtocolError."""
    fields = unpack(data)
    if fields["type"] != "hello":
        raise ProtocolError("the first message must be a hello")
    if fields.get("protocol") != PROTOCOL:
        raise ProtocolError(f"this server speaks protocol {PROTOCOL}", "bad_protocol")
    hello = convert(fields, {"hello": Hello})
    assert isinstance(hello, Hello)
    return hello


def decode_from_client(data: bytes, game: str) -> Message:
    """Any later message from a client. Raises ProtocolError."""
    try:
        message: Message = _client_decoder(game).decode(data)
        # That skips unknown fields, so a long message must show that it had none of any size.
        if len(data) <= _TOO_SHORT_FOR_MAX_ITEMS or len(data) <= len(encode(message)):
            return message
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass  # The slow way words the refusal.
    return convert(unpack(data), client_messages(game))


@cache
def _client_decoder(game: str) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(reduce(or_, client_messages(game).values()))


def unpack(data: bytes) -> dict[str, Any]:
    """The fields of a client's message, of which only `type` has been checked."""
    try:
        fields = msgpack.unpackb(data, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS)
    except ValueError as error:
        raise ProtocolError(
            f"a message must be one msgpack map or JSON object, with text keys "
            f"and at most {MAX_ITEMS} items in any array or map"
        ) from error
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise ProtocolError(
            "a message must be a msgpack map or JSON object with a text field called type"
        )
    return fields


def convert(fields: dict[str, Any], allowed: Mapping[str, type[Message]]) -> Message:
    """Check a message's fields against the declaration of its type."""
    kind = fields["type"]
    if kind not in allowed:
        raise ProtocolError(f"no message type {quoted(kind)} here; send {', '.join(allowed)}")
    try:
        return msgspec.convert(fields, allowed[kind])
    except msgspec.ValidationError as error:
        raise ProtocolError(f"bad {kind}: {error}") from error


# In a compiled module, a class statement would lose the annotations that msgspec reads.
_ENVELOPE = msgspec.defstruct("Envelope", [("type", str)])


@cache
def _decoder(declaration: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(declaration)


def _decode(data: bytes, declaration: Any) -> Any:
    try:
        return _decoder(declaration).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ProtocolError(f"the server sent a message that makes no sense: {error}") from error


def type_of(data: bytes) -> str:
    """The type of a server's message, at a fraction of the cost of decoding it."""
    kind: str = _decode(data, _ENVELOPE).type
    return kind


def decode_from_server(data: bytes, game: str | None, kind: str | None = None) -> Message | None:
    """A server's message, or None for a type that a later release added. Raises ProtocolError."""
    declaration = server_messages(game).get(kind or type_of(data))
    message: Message | None = None if declaration is None else _decode(data, declaration)
    return message
