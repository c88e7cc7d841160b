"""The outline of a WebSocket frame (RFC 6455, section 5.2), for the messages that come every tick.

websockets handles any frame, at several times the cost. It gets all but whole messages.
"""

from struct import pack
from typing import Final

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_TEXT: Final = 0x81
WHOLE_BINARY: Final = 0x82
"""These two are the first byte of a frame that holds a whole message: its `kind`."""
MASKED: Final = 0x80
MASK_BYTES: Final = 4
LONGEST_HEADER_BYTES: Final = 14
TWO_BYTE_LENGTH: Final = 126
EIGHT_BYTE_LENGTH: Final = 127
USUAL_BYTES: Final = 2048
"""Few frames are longer."""


def frame_end(data: bytes, start: int) -> int:
    """Where the client's frame at `start` ends. Past the data, if not all of it has come."""
    if len(data) < start + 2:
        return start + 2
    length = data[start + 1] & ~MASKED
    payload = start + 2
    if length >= TWO_BYTE_LENGTH:
        payload += 2 if length == TWO_BYTE_LENGTH else 8
        length = int.from_bytes(data[start + 2 : payload])
    return payload + (MASK_BYTES if data[start + 1] & MASKED else 0) + length


def whole_message(data: bytes, start: int, end: int, kind: int = WHOLE_BINARY) -> bytes | None:
    """The message in a client's frame, if it is a whole one of that kind, of a usual length."""
    length = data[start + 1] - MASKED
    if (
        data[start] != kind
        or length < 0
        or length == EIGHT_BYTE_LENGTH
        or end - start > USUAL_BYTES
    ):
        return None
    mask = start + (4 if length == TWO_BYTE_LENGTH else 2)
    return apply_mask(data[mask + MASK_BYTES : end], data[mask : mask + MASK_BYTES])


def _header(length: int, kind: int) -> bytes:
    if length < TWO_BYTE_LENGTH:
        return pack("!BB", kind, length)
    if length < 2**16:
        return pack("!BBH", kind, TWO_BYTE_LENGTH, length)
    return pack("!BBQ", kind, EIGHT_BYTE_LENGTH, length)


_BINARY_HEADERS: Final = [_header(length, WHOLE_BINARY) for length in range(USUAL_BYTES)]
_TEXT_HEADERS: Final = [_header(length, WHOLE_TEXT) for length in range(USUAL_BYTES)]


def framed(messages: list[bytes], kind: int = WHOLE_BINARY) -> bytes:
    """The server's frames for these messages, ready for one write."""
    if len(messages) == 1 and len(messages[0]) < USUAL_BYTES:
        headers = _TEXT_HEADERS if kind == WHOLE_TEXT else _BINARY_HEADERS
        return headers[len(messages[0])] + messages[0]
    return b"".join([_header(len(message), kind) + message for message in messages])
