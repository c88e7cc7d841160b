"""The outline of a WebSocket frame (RFC 6455, section 5.2), for the messages that come every tick.

websockets handles any frame, at several times the cost. It gets all but whole binary messages.
"""

from collections.abc import Iterable
from struct import Struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_BINARY = 0x82
MASKED = 0x80
MASK_BYTES = 4
LONGEST_HEADER_BYTES = 14
TWO_BYTE_LENGTH = 126
EIGHT_BYTE_LENGTH = 127

_short_header = Struct("!BB").pack
_medium_header = Struct("!BBH").pack
_long_header = Struct("!BBQ").pack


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


def short_message(data: bytes, start: int, end: int) -> bytes | None:
    """The message in a client's frame, if it is a whole binary one of under 126 bytes."""
    if data[start] != WHOLE_BINARY or not MASKED <= data[start + 1] < MASKED + TWO_BYTE_LENGTH:
        return None
    payload = start + 2 + MASK_BYTES
    return apply_mask(data[payload:end], data[start + 2 : payload])


def framed(messages: Iterable[bytes]) -> bytes:
    """The server's frames for binary messages, ready for one write."""
    parts = []
    for message in messages:
        length = len(message)
        if length < TWO_BYTE_LENGTH:
            parts.append(_short_header(WHOLE_BINARY, length))
        elif length < 2**16:
            parts.append(_medium_header(WHOLE_BINARY, TWO_BYTE_LENGTH, length))
        else:
            parts.append(_long_header(WHOLE_BINARY, EIGHT_BYTE_LENGTH, length))
        parts.append(message)
    return b"".join(parts)
