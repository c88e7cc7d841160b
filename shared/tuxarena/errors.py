"""The root of the errors that are meant for people."""


class TuxarenaError(Exception):
    """Something that the user can put right. Its text says what, and needs no traceback."""
