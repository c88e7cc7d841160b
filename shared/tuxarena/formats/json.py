"""Saying where a JSON file is malformed."""

import re

BYTE = re.compile(r" \(byte (\d+)\)$")


def json_fault(error: Exception, text: str) -> tuple[int | None, str]:
    """The line, if there is one, and the reason. msgspec counts bytes, and editors do not."""
    if (place := BYTE.search(str(error))) is None:
        return None, str(error)
    return text.encode().count(b"\n", 0, int(place[1])) + 1, str(error).removesuffix(place[0])
