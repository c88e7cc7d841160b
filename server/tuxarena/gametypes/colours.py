"""The colours of teams and players. The earlier ones differ most, also to the colour-blind."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

COLOURS = {
    "red": "#f0502d",
    "blue": "#3c96ff",
    "yellow": "#f5e642",
    "white": "#f5f5f5",
    "green": "#009e73",
    "pink": "#f596c8",
    "purple": "#7846dc",
    "cyan": "#6ef0eb",
    "orange": "#f0a000",
    "brown": "#8c5532",
    "lime": "#a0e664",
    "grey": "#878c96",
}


def least_used(taken: Iterable[str]) -> str:
    return min(COLOURS.values(), key=Counter(taken).__getitem__)


def team_colours(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A team that is named after a colour has that one."""
    taken = [COLOURS[name.lower()] for name in names if name.lower() in COLOURS]
    for name in names:
        taken.append(COLOURS.get(name.lower()) or least_used(taken))
        yield name, taken[-1]
