"""What an xtux player knows, built from the messages alone."""

from collections.abc import Callable
from functools import partial

from tuxarena.protocol.xtux import XtuxLevel, XtuxState
from tuxarena.views.feed import Feed
from tuxarena.views.xtux.board import XtuxBoard
from tuxarena.views.xtux.view import View


def viewer(feed: Feed) -> Callable[[XtuxState], View]:
    """For one level: what turns each of its frames into a view."""
    assert isinstance(feed.level, XtuxLevel)
    assert feed.welcome is not None
    return partial(_look, feed, XtuxBoard(feed.level, feed.welcome.tick_rate))


def _look(feed: Feed, board: XtuxBoard, state: XtuxState) -> View:
    board.update(state)
    return View(board, state, feed.scores, feed.teams)
