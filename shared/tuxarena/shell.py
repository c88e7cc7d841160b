"""What differs between the shells of Windows and those of other systems."""

import re
import shlex
import sys
from glob import glob
from os.path import lexists

PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")
BEFORE_A_QUOTE = re.compile(r'(\\*)("|\Z)')


def command_line(*words: object) -> str:
    """The words as one line, to be pasted into this system's shell."""
    quote = _quoted_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quoted_for_windows(word: str) -> str:
    """cmd.exe knows no single quotes, and `subprocess.list2cmdline` leaves & and | bare."""
    if PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    inner = BEFORE_A_QUOTE.sub(lambda found: found[1] * 2 + found[2] * 2, word)
    return f'"{inner}"'


def matching_paths(pattern: str) -> list[str]:
    """Windows leaves * and ? to the program. What matches nothing is kept, for its error."""
    if lexists(pattern):
        return [pattern]
    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]  # noqa: PTH207
