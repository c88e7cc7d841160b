"""What passes between us and an `exec:` bot: the wire protocol's messages, one a line, in JSON."""

from collections.abc import Iterable
from typing import Any

import msgspec

from tuxarena.bots.drawing import drawing_of
from tuxarena.bots.program import ProgramError
from tuxarena.protocol.codec import encode
from tuxarena.protocol.drawings import SHAPE_TYPES, Drawing
from tuxarena.text import quoted

ACT = b'{"type":"act"}\n'
MAX_MESSAGES = 1024

_unpack, _lines_of = msgspec.msgpack.Decoder().decode, msgspec.json.Encoder().encode_lines
_decode_answer = msgspec.json.Decoder(list[dict[str, Any]]).decode


def question_of(messages: Iterable[bytes]) -> bytes:
    return _lines_of(map(_unpack, messages)) + ACT


def read_answer(line: bytes) -> tuple[list[bytes], Drawing]:
    """Its messages, which have yet to be checked, and its drawing. Raises ProgramError."""
    try:
        answer = _decode_answer(line)
        sent = [encode(each) for each in answer if each.get("type") not in SHAPE_TYPES]
    except (msgspec.DecodeError, UnicodeError, OverflowError, RecursionError) as error:
        raise ProgramError(
            f"answered {quoted(line.decode(errors='replace').strip())}, which is not a JSON array "
            "of messages; print anything else to standard error"
        ) from error
    if len(sent) > MAX_MESSAGES:
        raise ProgramError(f"sent over {MAX_MESSAGES:,} messages in one step")
    if len(sent) == len(answer):
        return sent, ()
    return sent, drawing_of(each for each in answer if each.get("type") in SHAPE_TYPES)
