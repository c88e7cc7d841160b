"""The panels of scores, during a game and after it."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from tuxarena.protocol.messages import Result, Score, TeamScore
from tuxarena.scene import Label, Panel, theme
from tuxarena.scene.badges import player_badges, team_badges

COLUMNS = ("Score", "Kills", "Deaths")


def scores_panel(scores: Sequence[Score], teams: Sequence[TeamScore], you: int) -> Panel:
    rows = list(_standings(scores, teams, you))
    return Panel("Scores", rows or [Label("Nobody is playing.")], "centre")


def result_panel(result: Result, you: int, *, can_vote: bool) -> Panel:
    best = sorted(team.score for team in result.teams)[-2:]
    title = "A draw" if len(best) == 2 and best[0] == best[1] else "Game over"
    title = f"{result.winner} wins" if result.winner else title
    if any(team.name == result.winner for team in result.teams):
        title = f"Team {title}"
    rows = [Label(result.reason, colour=theme.DIM), Label("")]
    rows += _standings(result.scores, result.teams, you)
    if result.next_map:
        rows += Label(""), Label("Next map", PurePath(result.next_map).stem)
        if can_vote:
            rows.append(Label("To play another map, choose Vote in the menu.", colour=theme.DIM))
    return Panel(title, rows, "centre")


def _standings(scores: Sequence[Score], teams: Sequence[TeamScore], you: int) -> Iterator[Label]:
    """Team by team, the best first. Kills and deaths are shown if the game counts them."""
    badges, of_team = player_badges(tuple(scores), tuple(teams)), team_badges(teams)
    counts_kills = any(each.kills is not None for each in scores)

    def rows(players: Sequence[Score]) -> Iterator[Label]:
        for place, each in enumerate(players, 1):
            text, colour = f"{place}.  {each.name}", theme.GOLD if each.id == you else None
            if counts_kills:
                cells = tuple(str(n or 0) for n in (each.score, each.kills, each.deaths))
                yield Label(text, colour=colour, badge=badges.get(each.id), cells=cells)
            else:
                yield Label(text, str(each.score), colour)

    if counts_kills:
        yield Label("", colour=theme.DIM, cells=COLUMNS)
    for at, team in enumerate(sorted(teams, key=lambda each: -each.score)):
        yield from [Label("")] if at else []
        cells = (str(team.score), "", "")
        yield Label(f"Team {team.name}", colour=of_team[team.name].ink, cells=cells)
        yield from rows([each for each in scores if each.team == team.name])
    yield from rows([each for each in scores if each.team not in of_team])
