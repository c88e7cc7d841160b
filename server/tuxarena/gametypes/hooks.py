"""Calling a game type's hooks, and holding what they return to its form and its limits."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import PurePath
from typing import Any

from tuxarena.games.interface import GameTypeError
from tuxarena.gametypes import display
from tuxarena.gametypes.base import GameType
from tuxarena.gametypes.display import Goal, Marker, Zone
from tuxarena.gametypes.entities import point_of
from tuxarena.gametypes.faults import fault
from tuxarena.rules.xtux.geometry import Point

MAX_STATUS_LINES = 4
MAX_MARKERS = 32
MAX_GOALS = 8
_MARKS = (Marker, Zone)
_SINGLE_ANSWERS = (str, Marker, Zone, Goal)


def call(hook: Callable[..., Any], *arguments: object, then: Callable[[Any], Any] = bool) -> Any:
    """What `then` makes of a hook's answer. Raises GameTypeError for a mistake in either."""
    try:
        return then(hook(*arguments))
    except GameTypeError:
        raise
    except (Exception, SystemExit) as error:
        # A wrong answer has no line of its own, so the first line of the hook stands for it.
        code = getattr(hook, "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else (repr(hook), 1)
        # Players may be shown this, so it leaves out the host's folders.
        raise fault(error, file, PurePath(file).name, line) from error


def overrides(gametype: GameType, hook: str) -> bool:
    """The engine spends nothing on a hook that a type leaves alone."""
    return getattr(type(gametype), hook) is not getattr(GameType, hook)


def as_points(places: Iterable[Any] | None) -> list[Point]:
    return [point_of(place) for place in places or ()]


def as_status(lines: Iterable[object] | None) -> dict[str, object]:
    some = _some(lines, object, MAX_STATUS_LINES)
    return {"status": list(map(display.line_of, some))} if some else {}


def as_markers(shown: Iterable[object] | None) -> dict[str, object]:
    some = _some(shown, _MARKS, MAX_MARKERS)
    return _present(
        markers=[display.marker_info(each) for each in some if isinstance(each, Marker)],
        zones=[display.zone_info(each) for each in some if isinstance(each, Zone)],
    )


def as_goals(goals: Iterable[object] | None) -> dict[str, object]:
    some = _some(goals, Goal, MAX_GOALS)
    infos = [display.goal_info(goal, goal.at) for goal in some if goal.at]
    return {"goals": infos} if infos else {}


def _some(answer: Any, wanted: Any, most: int) -> list[Any]:
    """The first few of what a hook returned or yielded. One alone needs no list."""
    if isinstance(answer, _SINGLE_ANSWERS):
        answer = [answer]
    some = list(islice(answer or (), most))
    for each in some:
        if not isinstance(each, wanted):
            raise TypeError(f"this hook cannot return {each!r}")
    return some


def _present(**fields: Sequence[object]) -> dict[str, object]:
    return {name: values for name, values in fields.items() if values}
