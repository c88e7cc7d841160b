"""Telling a command in a line of chat from what follows it."""

from tuxarena.names import plainly_spelt


def split_command(line: str) -> tuple[str, str]:
    """The first word, spelt as commands are listed, and the rest as it was typed."""
    command = plainly_spelt(line).partition(" ")[0].casefold()
    return command, "".join(line.split(maxsplit=1)[1:]).strip()
