"""Kept apart from the codec: compiled there, this exception would corrupt the interpreter."""

from tuxarena.errors import TuxarenaError
from tuxarena.text import printable


class ProtocolError(TuxarenaError):
    """A message that breaks the protocol, with the code by which its sender is told."""

    def __init__(self, message: str, code: str = "bad_message") -> None:
        super().__init__(printable(message))
        self.code = code
