"""Between msgpack and JSON, for the clients that speak JSON."""

from functools import lru_cache

import msgspec

from tuxarena.protocol.codec import encode_json
from tuxarena.protocol.errors import ProtocolError
from tuxarena.text import quoted

MESSAGES_REMEMBERED = 64
"""Enough that one which goes to a whole room is transcoded once."""


def from_json(text: bytes) -> bytes:
    """A client's message as msgpack, which has yet to be checked. Raises ProtocolError."""
    try:
        return msgspec.msgpack.encode(msgspec.json.decode(text))
    except (msgspec.DecodeError, UnicodeDecodeError, OverflowError, RecursionError) as error:
        raise ProtocolError(
            f"a text message must be one JSON object: {quoted(str(error))}"
        ) from error


@lru_cache(MESSAGES_REMEMBERED)
def to_json(message: bytes) -> bytes:
    """Bytes become base64, a key that is a number becomes text, and NaN becomes null."""
    return encode_json(msgspec.msgpack.decode(message))
