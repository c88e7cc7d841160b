"""Telling an author where a game type went wrong."""

from traceback import walk_tb

from tuxarena.errors import TuxarenaError
from tuxarena.formats.problems import Problem
from tuxarena.games.interface import GameTypeError


def fault(error: BaseException, file: str, shown_as: str, line: int = 1) -> GameTypeError:
    """At the last line of the file that ran, or else at the line given."""
    ran = [at for frame, at in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    line, text = ran[-1] if ran else line, str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        line, text = error.lineno or 1, error.msg
    message = text if isinstance(error, TuxarenaError) else f"{type(error).__name__}: {text}"
    return GameTypeError([Problem("error", shown_as, line, message)])
