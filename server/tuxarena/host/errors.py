"""Saying no to a client."""

from tuxarena.errors import TuxarenaError


class RefusalError(TuxarenaError):
    """Something that a client may not do, with the code by which it is told."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
