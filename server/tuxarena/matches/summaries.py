"""What players are told about each level of a campaign, and about all of them at its end."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tuxarena.protocol.messages import Notice, Score
from tuxarena.text import as_clock, counted

MOST_PLAYERS_NAMED = 6


class PlayedLevel(NamedTuple):
    seconds: int
    scores: Sequence[Score]


class Summaries:
    """They are `server` notices, since clients keep those on screen when a new level starts."""

    def __init__(self) -> None:
        self._completed: dict[str, PlayedLevel] = {}

    def of_level(self, map: str, title: str, played: PlayedLevel, completed: bool) -> Notice:
        if completed:
            self._completed[map] = played
        return _summary(f"{title}: {'complete in' if completed else 'left after'}", [played])

    def of_campaign(self) -> Notice | None:
        """The levels completed since the match began or was last decided, if there are several."""
        levels, self._completed = self._completed.values(), {}
        return _summary(f"In all: {len(levels)} levels in", levels) if len(levels) > 1 else None


def _summary(opening: str, levels: Collection[PlayedLevel]) -> Notice:
    kills, deaths = Counter[str](), Counter[str]()
    for level in levels:
        for score in level.scores:
            kills[score.name] += score.kills or 0
            deaths[score.name] += score.deaths or 0
    sentences = [f"{opening} {as_clock(sum(level.seconds for level in levels))}."]
    for name, count in kills.most_common(MOST_PLAYERS_NAMED):
        sentences.append(f"{name}: {counted(count, 'kill')}, {counted(deaths[name], 'death')}.")
    if len(kills) > MOST_PLAYERS_NAMED:
        sentences.append(f"And {counted(len(kills) - MOST_PLAYERS_NAMED, 'more player')}.")
    return Notice(" ".join(sentences), "server")
