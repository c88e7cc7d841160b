"""The panels of scores, during a game and after it."""

from collections.abc import Sequence

from tuxarena.protocol.messages import Result, Score
from tuxarena.scene import Label, Panel, theme


def scores_panel(scores: Sequence[Score], you: int) -> Panel:
    return Panel("Scores", _standings(scores, you) or [Label("Nobody is playing.")], "centre")


def result_panel(result: Result, you: int) -> Panel:
    title = f"{result.winner} wins" if result.winner else "Game over"
    reason = Label(result.reason, colour=theme.DIM)
    return Panel(title, [reason, Label(""), *_standings(result.scores, you)], "centre")


def _standings(scores: Sequence[Score], you: int) -> list[Label]:
    return [
        Label(f"{place}.  {each.name}", str(each.score), theme.GOLD if each.id == you else None)
        for place, each in enumerate(scores, 1)
    ]
